#pragma once

#include <optional>
#include <string>
#include <variant>

#include "runner/process/shared_memory.hpp"
#include "runner/sandbox/supervisor.hpp"
#include "runner/warm/batch_queue.hpp"
#include "runner/warm/driver.hpp"

namespace gauntlet {

/// The files that a driver is started with, and that outlast it.
struct DriverFiles {
  explicit DriverFiles(Bytes shared_size) : shared(shared_size) {}

  /// Makes the streams what a run starts with.
  void stage(const Content& next_input) const;

  Descriptor input = memory_file();
  Descriptor output = memory_file();
  Descriptor errors = memory_file();
  SharedMemory shared;
  BatchQueue queue;
};

/// One life of a driver. See driver.hpp for what it is told and what it says.
class DriverProcess {
 public:
  /// The line that the driver said, or else how it ended.
  using Answer = std::variant<std::string, Run>;

  DriverProcess(const Sandbox& sandbox, const Driver& driver, const CommandLine& command,
                const DriverFiles& files, Limits limits);

  void request_run(std::string_view request);
  bool has_run() const { return has_run_; }
  /// Waits for as long as the time limit allows.
  Answer await();

  Supervisor& supervisor() { return supervisor_; }

 private:
  /// A negative `patience` has no end.
  std::optional<Answer> await_for(std::chrono::milliseconds patience);

  // We hold both ends of each, so the end of a driver shows only through the supervisor.
  Pipe requests_;
  Pipe replies_;
  std::string heard_;
  bool has_run_ = false;
  Supervisor supervisor_;
};

}  // namespace gauntlet
