#include "runner/load/validator_flags.hpp"

#include <fmt/format.h>

#include "runner/process/yaml.hpp"

namespace gauntlet {

Comparison comparison_from(const Flags& flags, std::string_view place) {
  Comparison how{.mode = CompareMode::tokens, .ignore_case = true};
  for (auto next = flags.begin(); next != flags.end();) {
    const std::string& flag = *next++;
    Yaml{std::string(place), "validator flags", flag}.one_of(
        {"case_sensitive", "space_change_sensitive", "float_tolerance", "float_absolute_tolerance",
         "float_relative_tolerance"});
    if (flag == "case_sensitive") {
      how.ignore_case = false;
    } else if (flag == "space_change_sensitive") {
      how.mode = CompareMode::exact;
    } else {
      const Yaml value{std::string(place), flag, next == flags.end() ? "" : *next++};
      if (flag != "float_relative_tolerance") how.absolute_tolerance = value.number(0, 1e18);
      if (flag != "float_absolute_tolerance") how.relative_tolerance = value.number(0, 1e18);
    }
  }
  return how;
}

Flags flags_for(const Comparison& how) {
  Flags flags;
  if (!how.ignore_case) flags.emplace_back("case_sensitive");
  if (how.mode == CompareMode::exact) flags.emplace_back("space_change_sensitive");
  if (how.absolute_tolerance) {
    flags.insert(flags.end(),
                 {"float_absolute_tolerance", fmt::to_string(*how.absolute_tolerance)});
  }
  if (how.relative_tolerance) {
    flags.insert(flags.end(),
                 {"float_relative_tolerance", fmt::to_string(*how.relative_tolerance)});
  }
  return flags;
}

}  // namespace gauntlet
