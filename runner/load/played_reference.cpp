#include "runner/load/played_reference.hpp"

#include <fmt/format.h>

#include "runner/problem/referee.hpp"
#include "runner/process/digest.hpp"

namespace gauntlet {
namespace {

/// What the interactor reported. Throws unless the reference is accepted.
Content win(Referee& referee, const JuryProgram& reference, const TestCase& test) {
  const Refereed outcome = referee.conduct(test, false);
  if (outcome.ruling && (outcome.ruling->match == Match::same || outcome.ruling->points))
    return outcome.report;
  const std::string more =
      shown_input(test.input) +
      (outcome.deadlocked ? "\nIt and the interactor each waited for the other. Does each flush?"
                          : "\nMend the reference, or the program that judges it.");
  if (outcome.ruling) {
    throw ReferenceCrashed(
        fmt::format("{} is rejected: {}\n{}", reference.title(), outcome.ruling->difference, more));
  }
  if (outcome.run.ending == Ending::time_limit)
    throw ReferenceTooSlow(reference.failure(outcome.run, more));
  throw ReferenceCrashed(reference.failure(outcome.run, more));
}

}  // namespace

void add_played_answers(const std::optional<JuryProgram>& reference, Problem& problem) {
  problem.reference.solve = [](std::string_view) { return std::string(); };
  if (!reference) return;
  const Pool<Referee> referees([start = problem.start_referee, program = *reference] {
    return start(program.program(), program.limits());
  });
  problem.reference.solve = [referees, program = *reference](std::string_view input) {
    const TestCase test{.input = Content(std::string(input))};
    try {
      return referees.lend([&](Referee& referee) { return win(referee, program, test).text(); });
    } catch (const CheckerFailed& error) {
      throw ReferenceCrashed(fmt::format(
          "{}\nThat was against {}, and with an empty answer file, as a new input has no other.",
          error.what(), program.title()));
    }
  };
}

void confirm_wins(const std::vector<ReadCase>& cases, const JuryProgram& reference,
                  const Problem& problem) {
  const Lazy<std::unique_ptr<Referee>> referee(
      [&] { return problem.start_referee(reference.program(), reference.limits()); });
  for (const ReadCase& read : cases) {
    const TestCase& test = read.test;
    if (!read.stored.answer) continue;
    problem.remember(
        Digest().add(test.input).add(test.answer).add(text_of(read.stored.setup)).hex(), [&] {
          win(*referee(), reference, test);
          return "won";
        });
  }
}

}  // namespace gauntlet
