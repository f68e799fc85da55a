#pragma once

#include <filesystem>
#include <optional>

#include "runner/load/loose_samples.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// The parts of a problem that has no folder, wherever the user keeps them.
struct LooseFiles {
  std::filesystem::path trusted;
  std::optional<std::filesystem::path> format;
  std::optional<std::filesystem::path> generator;
  std::optional<std::filesystem::path> validator;
  std::optional<std::filesystem::path> checker;
  std::optional<std::filesystem::path> interactor;
};

/// The problem that these files would be in a folder. `samples` give it its name and limits, but
/// are not among its cases.
Problem loose_problem(const LooseFiles& files, const LooseSamples& samples,
                      const Toolchain& toolchain, const Warn& warn);

/// UsageError unless `folder` is new or empty.
void require_room_for_problem(const std::filesystem::path& folder);

/// Writes a problem folder. `format` may be empty; `problem` gives the limits and the comparison.
void save_loose_problem(const LooseFiles& files, const std::vector<LooseSample>& samples,
                        std::string_view format, const Problem& problem,
                        const std::filesystem::path& folder);

}  // namespace gauntlet
