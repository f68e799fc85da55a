#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <vector>

namespace gauntlet {

/// A seccomp filter, compiled.
using Filter = std::vector<sock_filter>;

struct FilterOptions {
  bool confines = true;  ///< Otherwise it only watches.
  bool may_start_processes = false;
  bool may_link = false;
  /// The user's own files are within reach by name, and Landlock guards neither their modes nor
  /// what `stat` says of them.
  bool guard_status = false;
  /// Nor, before its version 3, their length.
  bool guard_length = false;
  /// These hand the calls for memory, or for a thread, to the supervisor's mediator.
  bool watch_memory = false;
  bool watch_threads = false;

  bool needs_mediator() const { return guard_status || watch_memory || watch_threads; }
  auto operator<=>(const FilterOptions&) const = default;
};

/// Allows the calls that ordinary programs need, and makes every other call fail.
const Filter& box_filter(const FilterOptions& options);

/// Lets the supervisor make a few more calls under `box_filter`. See supervisor::Setup.
std::uint64_t supervisor_pass();

/// For a child of a fork server: threads, but no more processes.
Filter no_fork_filter();

}  // namespace gauntlet
