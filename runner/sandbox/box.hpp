#pragma once

#include "runner/sandbox/supervisor.hpp"

namespace gauntlet {

/// The most stack that any program can be given, where gauntlet was started under such a limit.
std::optional<Bytes> stack_ceiling();

/// Gives a supervisor's programs their input, and collects what they print.
class SupervisedBox : public Box {
 public:
  SupervisedBox(const Sandbox& sandbox, const Policy& policy) : supervisor_(sandbox, policy) {}
  Run run(const CommandLine& command, const Content& input, const Limits& limits) override;

 private:
  Descriptor open_large_input(const Content& input);
  std::string collect_errors(const Descriptor& pipe) const;

  Supervisor supervisor_;
  Descriptor large_input_;
};

}  // namespace gauntlet
