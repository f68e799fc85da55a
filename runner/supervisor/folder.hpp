#pragma once

#include "runner/process/descriptor.hpp"
#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

/// What some files take up.
struct Footprint {
  std::int64_t bytes = 0;
  std::int64_t files = 0;
};

/// The working folder of the supervisor, and so of its programs.
class Folder {
 public:
  explicit Folder(const Setup& setup);
  ~Folder();

  /// Takes note of what is there before a run.
  void begin_run();
  /// Whether the run has added too much, counting `unnamed` files that it holds open.
  bool is_overfull(Bytes limit, Footprint unnamed) const;
  /// Makes the folder ready for the next run, and says whether this one had added too much.
  bool end_run(Bytes limit);

  dev_t device() const { return device_; }

 private:
  void measure(int folder, int depth, Footprint& sum) const;
  Descriptor enter(int folder, const char* name) const;
  void unlock(int folder, const char* name) const;
  void set_mode(int folder, const char* name, mode_t mode) const;
  bool is_fresh() const;
  void empty();
  void refresh();

  const Setup& setup_;
  Descriptor top_;
  dev_t device_ = 0;
  Footprint before_;
};

}  // namespace gauntlet::supervisor
