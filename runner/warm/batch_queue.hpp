#pragma once

#include <span>
#include <string>
#include <vector>

#include "runner/process/run.hpp"
#include "runner/process/shared_memory.hpp"

struct RunQueue;

namespace gauntlet {

/// What a driver is told of a run's arguments and environment. Throws CannotKeepWarm if that is
/// too long.
std::string request_line(const RunRequest& request);

/// Whether two requests have as many arguments, and set the same variables.
bool same_shape(const RunRequest& one, const RunRequest& other);

/// gauntlet's side of runner/sandbox/fork_server/queue.h.
class BatchQueue {
 public:
  BatchQueue();

  int descriptor() const { return memory_.descriptor(); }
  /// Holds for the drivers that start from now on.
  void allow_reuse_of_process(bool allowed);

  /// Queues the first of the requests that follow `requests[0]`, as far as they can go with it.
  void fill(std::span<const RunRequest> requests);
  /// The runs that the driver recorded, each with `shared` bytes of shared memory.
  std::vector<Run> results(std::size_t shared);

 private:
  RunQueue& queue() const;

  SharedMemory memory_;
  std::size_t queued_ = 0;
  /// Queueing far more than the driver gets through would copy the same inputs again and again.
  std::size_t worth_queueing_ = 64;
};

}  // namespace gauntlet
