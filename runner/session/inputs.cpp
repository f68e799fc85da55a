#include "runner/session/inputs.hpp"

#include <set>
#include <span>

#include <fmt/format.h>

#include "runner/process/interrupt.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {
namespace {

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

}  // namespace

Solved solve_input(const SolveRequest& request, Listener& listener) {
  const Context context({"solve"}, request, listener);
  context.require_reference();
  const Problem& problem = context.problem();
  if (problem.start_referee) {
    throw UsageError(
        "this problem is a dialogue, so an input has no one answer. `gauntlet try` shows a "
        "program's.");
  }
  return {problem.name, problem.reference.solve(context.legal_input(request.input))};
}

Validated validate_inputs(const ValidateRequest& request, Listener& listener) {
  const Context context({"validate"}, request, listener);
  const Problem& problem = context.problem();
  Validated validated{problem.name};
  for (const std::string& file : inputs_named(request.inputs)) {
    throw_if_interrupted();
    const Validation validation = problem.checker.validate(context.read_input(file));
    Validated::Input& input = validated.inputs.emplace_back(Validated::Input{file});
    const auto add = [&](const Violation& fault) {
      input.legal = false;
      input.violations.push_back(
          {fault.line > 0 ? std::optional(fault.line) : std::nullopt, fault.message});
    };
    if (validation.violation) add(*validation.violation);
    if (request.strict) std::ranges::for_each(validation.quirks, add);
  }
  if (!problem.validation_gap.empty()) {
    listener.warn(fmt::format("an illegal input may have passed: {}", problem.validation_gap));
  }
  return validated;
}

}  // namespace gauntlet
