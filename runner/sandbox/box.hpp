#pragma once

#include "runner/process/shared_memory.hpp"
#include "runner/sandbox/supervisor.hpp"

namespace gauntlet {

/// The start and the end of a stream of any length.
class Excerpt {
 public:
  void add(std::string_view bytes);
  /// Adds what a pipe holds, which must be something.
  void read_from(const Descriptor& pipe);
  Bytes size() const { return {kept_.size() + dropped_}; }
  std::string text() const;

 private:
  std::string kept_;
  std::uint64_t dropped_ = 0;
};

/// Gives a supervisor's programs what a request holds, and collects what they leave.
class SupervisedBox : public Box {
 public:
  SupervisedBox(const Sandbox& sandbox, const Policy& policy, Bytes shared = {})
      : supervisor_(sandbox, policy), shared_(shared) {}

  Run run(const CommandLine& command, const Content& input, const Limits& limits) override;
  Run run(const CommandLine& command, const RunRequest& request, const Limits& limits);

  // The steps of a run, for a caller that has its own input and output and waits for itself.

  void start(CommandLine command, const RunRequest& request, const Limits& limits,
             std::array<int, 2> input_and_output, bool in_dialogue);
  Supervisor& supervisor() { return supervisor_; }
  /// For `poll`. Call `read_errors` when it is readable.
  int errors_descriptor() const { return errors_pipe_.reader.get(); }
  void read_errors() { errors_.read_from(errors_pipe_.reader); }
  /// Once the supervisor's descriptor is readable: all of the run but its output.
  Run finish(const RunRequest& request, const Limits& limits, Bytes printed = {});

 private:
  Descriptor open_large_input(const Content& input);
  void await_end(const Limits& limits);

  Supervisor supervisor_;
  SharedMemory shared_;
  Descriptor large_input_;
  Pipe errors_pipe_;
  Excerpt errors_;
};

}  // namespace gauntlet
