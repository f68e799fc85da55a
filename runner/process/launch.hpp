#pragma once

#include <sys/types.h>

#include <span>
#include <string>
#include <vector>

namespace gauntlet {

/// A trusted helper of ours, in a session of its own and with no environment.
class ChildProcess {
 public:
  /// `descriptors` become its 0, 1, 2 and so on, and it inherits no others. Throws JudgeError.
  ChildProcess(const std::vector<std::string>& words, std::span<const int> descriptors);
  /// Waits for it, so it must have been told to end.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

 private:
  pid_t id_ = 0;
};

}  // namespace gauntlet
