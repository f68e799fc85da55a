#include <set>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/cli/options.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/report/layout.hpp"

namespace gauntlet {
namespace {

nlohmann::ordered_json violation_as_json(const Violation& violation) {
  nlohmann::ordered_json json = {{"line", nullptr}, {"message", violation.message}};
  if (violation.line > 0) json["line"] = violation.line;
  return json;
}

/// The rule that an input breaks, followed with `--strict` by what would otherwise be forgiven.
std::vector<Violation> faults_of(const Validation& validation, bool strict) {
  std::vector<Violation> faults;
  if (validation.violation) faults.push_back(*validation.violation);
  if (strict) faults.insert(faults.end(), validation.quirks.begin(), validation.quirks.end());
  return faults;
}

std::string describe_faults(const std::string& file, const std::vector<Violation>& faults) {
  const std::string name = name_of_input(file);
  if (faults.empty()) return fmt::format("{}: {}\n", name, inked("legal", Ink::good, use_colour()));
  std::string text;
  for (const Violation& fault : faults) {
    text += fmt::format("{}: {}: {}\n", name, inked("illegal", Ink::bad, use_colour()),
                        describe(fault));
  }
  return text;
}

/// Refuses a wrong name before any input is read, so that no verdict is mistaken for the last.
std::vector<std::string> inputs_named(std::span<const std::string> paths) {
  namespace fs = std::filesystem;
  if (paths.empty()) return {"-"};
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (path != "-" && !fs::exists(path, error)) {
      throw UsageError(fmt::format("there is no file or folder named {}", shell_word(path)));
    }
    if (!fs::is_directory(path, error)) {
      files.push_back(path);
      continue;
    }
    std::set<std::string> below;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path, error)) {
      if (entry.path().extension() == ".in" && entry.is_regular_file()) below.insert(entry.path());
    }
    if (below.empty()) throw UsageError(fmt::format("{} holds no .in file", shell_word(path)));
    files.insert(files.end(), below.begin(), below.end());
  }
  return files;
}

ExitStatus run_validate(const Arguments& arguments) {
  const Context context(arguments);
  const Problem& problem = context.problem();
  const std::vector<std::string> files = inputs_named(std::span(arguments.operands()).subspan(1));

  ExitStatus status = ExitStatus::passed;
  auto inputs = nlohmann::ordered_json::array();
  for (const std::string& file : files) {
    throw_if_interrupted();
    const std::vector<Violation> faults =
        faults_of(problem.checker.validate(read_input(file)), arguments.has("strict"));
    if (!faults.empty()) status = ExitStatus::failed;
    auto listed = nlohmann::ordered_json::array();
    for (const Violation& fault : faults) listed.push_back(violation_as_json(fault));
    inputs.push_back({{"path", file}, {"legal", faults.empty()}, {"violations", listed}});
    if (!arguments.has("json")) print(describe_faults(file, faults));
  }
  if (!problem.validation_gap.empty()) {
    complain(fmt::format("an illegal input may have passed: {}", problem.validation_gap));
  }
  if (arguments.has("json")) print_json("validate", problem.name, {{"inputs", inputs}});
  return status;
}

}  // namespace

Command validate_command() {
  return {
      .name = "validate",
      .operands = "PROBLEM [INPUT...]",
      .least_operands = 1,
      .most_operands = any_number,
      .summary = "Say whether inputs are legal, or which line breaks which rule",
      .example = "gauntlet validate robots tests/*.in",
      .options = {{"strict", "", "also refuse CRLF, stray spaces and the like"}, sandbox_option},
      .run = run_validate};
}

}  // namespace gauntlet
