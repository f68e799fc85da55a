#include "runner/load/stated.hpp"

namespace gauntlet {
namespace {

/// The time is DOMjudge's, for a package that neither states one nor has a solution to time.
constexpr Limits package_limits{.time = std::chrono::seconds(10), .memory = mebibytes(2048)};
/// An answer in a user's own folder is as large as they made it.
constexpr Limits folder_limits{.output = mebibytes(64)};

Limits with_stated(Limits limits, const StatedLimits& stated) {
  limits.time = stated.time.value_or(limits.time);
  limits.memory = stated.memory.value_or(limits.memory);
  limits.output = stated.output.value_or(limits.output);
  return limits;
}

}  // namespace

Problem stated_problem(const std::string& name, const Metadata& metadata, const Settings& settings,
                       bool is_package) {
  Limits defaults = is_package ? package_limits : folder_limits;
  defaults.output_counts_all = !metadata.legacy;
  return {.name = name,
          .title = settings.title.value_or(metadata.title.empty() ? name : metadata.title),
          .limits = with_stated(with_stated(defaults, metadata.limits), settings.limits),
          .language_allowances = settings.language_allowances.value_or(!is_package),
          .comparison = settings.comparison.value_or(StatedComparison{}).laid_over({})};
}

}  // namespace gauntlet
