#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "checker/compare.hpp"
#include "runner/load/listing.hpp"
#include "runner/process/yaml.hpp"

namespace gauntlet {

/// How a validator or checker is called, and what its exit status means.
enum class Protocol : std::uint8_t { icpc, testlib, cms };

inline constexpr int icpc_accepts = 42;
inline constexpr int icpc_rejects = 43;

/// Limits as a file gives them, each of which it may leave out.
struct StatedLimits {
  std::optional<std::chrono::milliseconds> time;
  std::optional<Bytes> memory;
  std::optional<Bytes> output;
};

/// The parts of a comparison that a file gives.
struct StatedComparison {
  std::optional<CompareMode> mode;
  std::optional<bool> ignore_case;
  std::optional<double> tolerance;

  /// `how` with these parts in place of its own. A stated `exact` leaves nothing of it.
  Comparison laid_over(Comparison how) const;
};

/// What a `gauntlet.yaml` says. Paths are relative to its folder.
struct Settings {
  std::optional<std::string> title;
  StatedLimits limits;
  std::optional<bool> language_allowances;
  std::optional<StatedComparison> comparison;

  std::optional<std::filesystem::path> reference;
  std::chrono::milliseconds reference_time_limit{10'000};
  std::optional<std::filesystem::path> generator;
  std::optional<std::filesystem::path> input_validator;
  std::optional<Protocol> input_validator_protocol;
  std::optional<std::filesystem::path> checker;
  std::optional<Protocol> checker_protocol;
  std::optional<std::filesystem::path> interactor;
  std::optional<Protocol> interactor_protocol;

  /// Verdict codes, by a submission's path below `submissions/`.
  std::map<std::string, std::string> verdicts;
};

/// UsageError names the line of an unknown key, a bad value or a later version.
Settings settings_from(const Yaml& document);

}  // namespace gauntlet
