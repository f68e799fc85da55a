#pragma once

#include <map>
#include <string>

#include "runner/process/descriptor.hpp"
#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

/// What some files take up.
struct Footprint {
  std::int64_t bytes = 0;
  std::int64_t files = 0;

  bool exceeds(Bytes limit) const {
    return bytes > static_cast<std::int64_t>(limit.count) || files > max_scratch_files;
  }
};

/// The working folder of the supervisor, and so of its programs.
class Folder {
 public:
  explicit Folder(const Setup& setup);
  ~Folder();

  /// Takes note of what is there before a run.
  void begin_run(bool keeps_files);
  /// What has been added since, counting `unnamed` files that a program holds open.
  Footprint added(Footprint unnamed) const;
  /// Makes the folder ready for the next run, and says what had been added.
  Footprint tidy();

  int descriptor() const { return top_.get(); }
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
  std::map<std::string, std::string> links_;  ///< All that a fresh scratch folder holds.
};

}  // namespace gauntlet::supervisor
