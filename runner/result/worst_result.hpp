#pragma once

#include <optional>
#include <string>

#include "runner/process/limits.hpp"

namespace gauntlet {

/// The legal input that was found to cost a program most.
struct WorstResult {
  std::string saved_as;
  std::uint64_t bytes = 0;
  Usage usage;                        ///< Of a cold run.
  std::optional<std::string> growth;  ///< How the work grows on inputs like it: "about N^2".
  std::optional<int> line;            ///< The hottest.

  void fields(auto& field) {
    field("saved_as", saved_as);
    field("bytes", bytes);
    field("cpu_ms", usage.cpu);
    field("memory_kib", usage.memory);
    field("growth", growth);
    field("line", line);
  }
};

}  // namespace gauntlet
