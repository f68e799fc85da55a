#include "runner/diagnose/other_runs.hpp"

#include <algorithm>
#include <utility>

#include "checker/range.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_further_case = mebibytes(1);
constexpr Bytes largest_to_read = mebibytes(2);
constexpr std::chrono::seconds time_for_others{4};

bool can_make_cases(const Problem& problem) {
  return problem.generator.explore && problem.reference.solve;
}

CaseStream made_cases(const Problem& problem, std::uint64_t seed) {
  return [&problem, seed, inputs = InputStream()]() mutable -> std::optional<Trial> {
    if (!can_make_cases(problem)) return std::nullopt;
    if (!inputs) inputs = problem.generator.explore(seed, "");
    GeneratedInput input = inputs();
    return trial_of(solved_case(problem, std::move(input.scenario), std::move(input.text)));
  };
}

CaseStream shuffled_cases(const Problem& problem, std::uint64_t seed) {
  using Cases = std::optional<std::vector<TestCase>>;
  return [&problem, seed, left = Cases()]() mutable -> std::optional<Trial> {
    if (!left) {
      left = problem.load_cases ? problem.load_cases() : std::vector<TestCase>();
      std::erase_if(*left, [](const TestCase& test) {
        return std::max(test.input.size(), test.answer.size()) > largest_further_case;
      });
      Random(seed).shuffle(*left);
    }
    if (left->empty()) return std::nullopt;
    Trial test = trial_of(std::move(left->back()));
    left->pop_back();
    return test;
  };
}

}  // namespace

CaseStream further_cases(const Problem& problem, std::uint64_t seed) {
  return [due = made_cases(problem, seed), other = shuffled_cases(problem, seed)]() mutable {
    std::swap(due, other);
    std::optional<Trial> test = due();
    return test ? test : other();
  };
}

Attempt attempt_from(const Problem& problem, const Judgement& judgement) {
  const TestCase& test = judgement.test;
  const Content& output = judgement.run.output;
  const bool whole = std::max(output.size(), test.answer.size()) <= largest_to_read;
  return {test.input.text(), test.answer.head(largest_to_read.count),
          output.head(largest_to_read.count), whole && judgement.verdict == Verdict::wrong_answer,
          [&problem, as = test](std::string answer, std::string printed) mutable {
            as.answer = Content(std::move(answer));
            return check_output(problem, as, Content(std::move(printed))).match == Match::same;
          }};
}

bool is_blank(const Content& content) {
  return content.size() <= kibibytes(64) && words_in(content.text()).empty();
}

OtherRuns::OtherRuns(const Problem& problem, const Contestant& contestant, std::uint64_t seed)
    : problem_(problem),
      judge_(problem, contestant),
      // Loading a test set may run the reference on all of it, which a few inputs are not worth.
      cases_(
          source_from((can_make_cases(problem) ? made_cases : shuffled_cases)(problem, seed), 1)) {}

std::span<const Judgement> OtherRuns::runs(std::size_t count) {
  const auto judge = [&](Trial& trial, const Oracle&) {
    runs_.push_back(judge_.judge_once(trial.test));
  };
  const auto until_a_limit = [&](const Trial&) {
    const Verdict last = runs_.back().verdict;
    const bool costly = last == Verdict::time_limit || last == Verdict::output_limit;
    return costly ? Progression::stop : Progression::go_on;
  };
  if (runs_.size() < count && !ended_) {
    ended_ = run_search({*cases_, [&] { return evaluator_from(judge); }, {}, until_a_limit},
                        {count - runs_.size(), time_for_others}) != SearchEnd::out_of_runs;
  }
  return std::span(runs_).first(std::min(count, runs_.size()));
}

std::vector<Attempt> OtherRuns::attempts(std::size_t count) {
  std::vector<Attempt> all;
  for (const Judgement& run : runs(count)) all.push_back(attempt_from(problem_, run));
  return all;
}

}  // namespace gauntlet
