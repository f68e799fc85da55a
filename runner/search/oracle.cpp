#include "runner/search/oracle.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace gauntlet {
namespace {

void hint_in_one_batch(const Problem& problem, std::span<Trial> trials) {
  std::vector<Trial*> pending;
  std::vector<Content> inputs;
  for (Trial& trial : trials) {
    if (trial.answering != Answering::pending) continue;
    pending.push_back(&trial);
    inputs.push_back(trial.test.input);
  }
  auto trial = pending.begin();
  problem.solve_each(inputs, [&](Content answer) {
    (*trial)->test.answer = std::move(answer);
    (*trial++)->answering = Answering::hint;
  });
}

}  // namespace

bool wants_answer(const Trial& trial, Certainty certainty) {
  return trial.answering == Answering::pending ||
         (trial.answering == Answering::hint && certainty == Certainty::sure);
}

std::span<Trial> with_hints(std::span<Trial> trials, const Oracle& oracle) {
  const auto is_pending = [](const Trial& trial) { return trial.answering == Answering::pending; };
  try {
    oracle(trials, Certainty::hint);
  } catch (const std::exception&) {
    if (is_pending(trials.front())) throw;
  }
  return {trials.begin(), std::ranges::find_if(trials, is_pending)};
}

Oracle reference_oracle(const Problem& problem) {
  return [&problem](std::span<Trial> trials, Certainty certainty) {
    const bool hints = certainty == Certainty::hint && problem.solve_warm;
    if (hints && problem.solve_each && trials.size() > 1) hint_in_one_batch(problem, trials);
    for (Trial& trial : trials) {
      if (!wants_answer(trial, certainty)) continue;
      const std::string input = trial.test.input.text();
      trial.test.answer =
          Content(hints ? problem.solve_warm(input) : problem.reference.solve(input));
      trial.answering = hints ? Answering::hint : Answering::sure;
    }
  };
}

Oracle no_oracle() {
  return [](std::span<Trial> trials, Certainty) {
    for (Trial& trial : trials) {
      if (trial.answering == Answering::pending) trial.answering = Answering::unknown;
    }
  };
}

Problem without_answers(Problem problem) {
  problem.solve_warm = nullptr;
  problem.reference.solve = [](std::string_view) { return ""; };
  problem.output_validator = [](const TestCase&, const Content&) { return Compared{}; };
  return problem;
}

}  // namespace gauntlet
