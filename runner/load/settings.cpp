#include "runner/load/settings.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

std::optional<StatedComparison> stated_comparison(const Yaml& document) {
  const Yaml* mode = document.find("compare");
  const Yaml* ignore_case = document.find("ignore_case");
  const Yaml* tolerance = document.find("tolerance");
  if (!mode && !ignore_case && !tolerance) return std::nullopt;

  StatedComparison how;
  if (mode) how.mode = static_cast<CompareMode>(mode->one_of({"lines", "tokens", "exact"}));
  if (ignore_case) how.ignore_case = ignore_case->boolean();
  if (tolerance) how.tolerance = tolerance->number(0, 1e9);
  if (how.tolerance >= 1) {
    tolerance->refuse("at 1 or more, 0 would pass for every number. Write a millionth as 1e-6");
  }
  if (how.mode == CompareMode::exact && (tolerance || how.ignore_case.value_or(false))) {
    mode->refuse("'exact' leaves no room for a tolerance or ignore_case. Use 'lines' or 'tokens'");
  }
  return how;
}

std::optional<std::filesystem::path> stated_program(const Yaml* value) {
  if (!value) return std::nullopt;
  return value->inner_path();
}

std::optional<Protocol> stated_protocol(const Yaml* value, const std::vector<std::string>& names) {
  if (!value) return std::nullopt;
  return static_cast<Protocol>(value->one_of(names));
}

}  // namespace

Comparison StatedComparison::laid_over(Comparison how) const {
  if (mode == CompareMode::exact) return {.mode = CompareMode::exact};
  how.mode = mode.value_or(how.mode);
  how.ignore_case = ignore_case.value_or(how.ignore_case);
  if (tolerance) how.absolute_tolerance = how.relative_tolerance = tolerance;
  return how;
}

Settings settings_from(const Yaml& document) {
  if (const Yaml* version = document.find("version"); version && version->text() != "1") {
    version->refuse(fmt::format("this gauntlet reads version 1, not {}. Upgrade gauntlet",
                                printable_line(version->text())));
  }
  document.allow_only({"version",
                       "title",
                       "entry",
                       "provided_files",
                       "data_files",
                       "time_limit",
                       "memory_limit",
                       "output_limit",
                       "language_allowances",
                       "compare",
                       "ignore_case",
                       "tolerance",
                       "reference",
                       "reference_time_limit",
                       "generator",
                       "input_validator",
                       "input_validator_protocol",
                       "checker",
                       "checker_protocol",
                       "interactor",
                       "interactor_protocol",
                       "verdicts",
                       "points"});
  Settings settings{.comparison = stated_comparison(document),
                    .reference = stated_program(document.find("reference")),
                    .generator = stated_program(document.find("generator")),
                    .input_validator = stated_program(document.find("input_validator")),
                    .input_validator_protocol = stated_protocol(
                        document.find("input_validator_protocol"), {"icpc", "testlib"}),
                    .checker = stated_program(document.find("checker")),
                    .checker_protocol = stated_protocol(document.find("checker_protocol"),
                                                        {"icpc", "testlib", "cms"}),
                    .interactor = stated_program(document.find("interactor")),
                    .interactor_protocol =
                        stated_protocol(document.find("interactor_protocol"), {"icpc", "testlib"})};

  if (const Yaml* value = document.find("title")) settings.title = value->text();
  if (const Yaml* value = document.find("time_limit")) settings.limits.time = value->seconds();
  if (const Yaml* value = document.find("memory_limit")) {
    settings.limits.memory = value->size_in_mebibytes();
  }
  if (const Yaml* value = document.find("output_limit")) {
    settings.limits.output = value->size_in_mebibytes();
  }
  if (const Yaml* value = document.find("language_allowances")) {
    settings.language_allowances = value->boolean();
  }
  if (const Yaml* value = document.find("reference_time_limit")) {
    settings.reference_time_limit = value->seconds();
  }
  if (const Yaml* verdicts = document.find("verdicts")) {
    for (const Yaml& verdict : verdicts->map()) {
      verdict.one_of({"AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE"});
      settings.verdicts[verdict.key] = verdict.text();
    }
  }
  return settings;
}

}  // namespace gauntlet
