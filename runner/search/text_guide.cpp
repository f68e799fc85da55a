#include "runner/search/text_guide.hpp"

namespace gauntlet {
namespace {

/// Whether the reference answers `input`, and alike when more follows it. If it does not, it read
/// past the end: something that a count promised is missing.
bool holds_all_that_is_read(const Problem& problem, const std::string& input) {
  const Solver& solve = problem.solve_warm ? problem.solve_warm : problem.reference.solve;
  try {
    return solve(input) == solve(input + "2 3 1\n3 1 2\n1 2 3\n");
  } catch (const ReferenceCrashed&) {
    return false;
  } catch (const ReferenceTooSlow&) {
    return false;
  }
}

}  // namespace

TextGuide text_guide_for(const Problem& problem, const TestCase& failing) {
  if (problem.run_validators) {
    const auto is_legal = [&problem, setup = failing.setup](const std::string& input) {
      try {
        return !problem.run_validators({.input = Content(input), .setup = setup});
      } catch (const ValidatorFailed&) {
        return false;  // Few validators expect lines to be missing.
      }
    };
    return {is_legal, true};
  }
  // A reference that reads to the end of the file answers otherwise whenever more follows.
  if (!holds_all_that_is_read(problem, failing.input.text())) return {};
  return {[&problem](const std::string& input) { return holds_all_that_is_read(problem, input); }};
}

}  // namespace gauntlet
