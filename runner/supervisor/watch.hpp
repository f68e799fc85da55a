#pragma once

#include <optional>

#include "runner/supervisor/folder.hpp"
#include "runner/supervisor/process_tree.hpp"
#include "runner/supervisor/spawn.hpp"

namespace gauntlet::supervisor {

/// One run, held to its limits.
class Watch {
 public:
  /// Starts the program. Outside a dialogue, its standard output must be a file.
  Watch(const Launch& launch, Manner manner, Folder& folder);

  /// Waits until nothing of the run is left. Empty if gauntlet hung up before that.
  std::optional<Reply> finish();

 private:
  using Time = std::chrono::steady_clock::time_point;

  /// The readings from which time counts.
  struct Start {
    Time wall;
    std::chrono::microseconds cpu{};
  };

  struct Breach {
    Ending ending;
    int code = 0;
  };

  std::uint64_t obey(Order order);
  std::optional<Breach> look();
  std::optional<Breach> breach_of_time(const Census& census) const;
  bool printed_too_much() const;
  Reply conclude(std::optional<Breach> killed_for);

  Limits limits_;
  Manner manner_;
  int output_;
  Folder& folder_;
  std::optional<Start> start_;
  ProcessTree tree_;
  Bytes peak_;
  bool stopped_ = false;
};

}  // namespace gauntlet::supervisor
