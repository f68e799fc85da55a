#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "runner/supervisor/folder.hpp"

namespace gauntlet::supervisor {

/// A program and all that it started. The supervisor adopts orphans and runs one program at a
/// time, so these are exactly its descendants.
class ProcessTree {
 public:
  explicit ProcessTree(pid_t head) : head_(head) {}
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree() { end(); }

  /// Collects those that have ended, without waiting.
  void reap();
  /// Kills and collects them all.
  void end();

  /// What `wait` said of the program itself, once it is collected.
  std::optional<int> status() const { return status_; }
  /// The CPU time and the largest peak of memory among those collected.
  const Usage& collected() const { return collected_; }

 private:
  bool collect_one(int options);

  pid_t head_;
  bool anyone_left_ = true;
  std::optional<int> status_;
  Usage collected_;
};

/// The supervisor's living descendants, as /proc shows them at one moment.
class Census {
 public:
  Census();

  std::chrono::microseconds cpu() const { return cpu_; }
  Bytes memory() const { return memory_; }
  std::size_t threads() const { return threads_.size(); }
  /// Whether some thread is running, or waiting only for a processor or the disk.
  bool is_working() const;
  /// The answer to Order::report_wait.
  std::uint64_t stream_wait() const;
  /// The files on `device` that are open for writing but no longer have a name.
  Footprint unnamed_files(dev_t device) const;

 private:
  void count(pid_t process);

  std::vector<pid_t> processes_;
  std::vector<pid_t> threads_;
  std::chrono::microseconds cpu_{};
  Bytes memory_;
};

}  // namespace gauntlet::supervisor
