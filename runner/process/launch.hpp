#pragma once

#include <sys/types.h>

#include <span>
#include <string>
#include <vector>

namespace gauntlet {

/// A trusted program, in a session of its own.
class ChildProcess {
 public:
  enum class Kind : bool {
    helper,      ///< Ours. It gets no environment, and must have been told to end.
    users_tool,  ///< It gets the user's environment, starts in `/`, and is killed in the end.
  };

  /// `descriptors` become its 0, 1, 2 and so on, and it inherits no others. Throws JudgeError.
  ChildProcess(const std::vector<std::string>& words, std::span<const int> descriptors,
               Kind kind = Kind::helper);
  /// Waits for it.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

 private:
  pid_t id_ = 0;
  Kind kind_;
};

}  // namespace gauntlet
