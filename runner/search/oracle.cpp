#include "runner/search/oracle.hpp"

#include <utility>

namespace gauntlet {
namespace {

bool wants_answer(const Trial& trial, Certainty certainty) {
  return trial.answering == Answering::pending ||
         (trial.answering == Answering::hint && certainty == Certainty::sure);
}

}  // namespace

Oracle oracle_from(std::function<std::string(const Trial&)> answer) {
  return [answer = std::move(answer)](std::span<Trial> trials, Certainty certainty) {
    for (Trial& trial : trials) {
      if (!wants_answer(trial, certainty)) continue;
      trial.test.answer = Content(answer(trial));
      trial.answering = Answering::sure;
    }
  };
}

Oracle reference_oracle(const Problem& problem) {
  return [&problem](std::span<Trial> trials, Certainty certainty) {
    const bool hints = certainty == Certainty::hint && problem.solve_warm;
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

}  // namespace gauntlet
