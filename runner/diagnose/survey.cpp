#include "runner/diagnose/survey.hpp"

#include <algorithm>
#include <utility>

namespace gauntlet {
namespace {

constexpr Bytes largest_further_case = mebibytes(1);
constexpr std::chrono::seconds survey_time{4};

bool can_make_cases(const Problem& problem) {
  return problem.generator.explore && problem.reference.solve;
}

CaseStream made_cases(const Problem& problem, std::uint64_t seed) {
  return [&problem, seed, inputs = InputStream()]() mutable -> std::optional<TestCase> {
    if (!can_make_cases(problem)) return std::nullopt;
    if (!inputs) inputs = problem.generator.explore(seed, "");
    GeneratedInput input = inputs();
    return solved_case(problem, std::move(input.scenario), std::move(input.text));
  };
}

CaseStream shuffled_cases(const Problem& problem, std::uint64_t seed) {
  using Cases = std::optional<std::vector<TestCase>>;
  return [&problem, seed, left = Cases()]() mutable -> std::optional<TestCase> {
    if (!left) {
      left = problem.load_cases ? problem.load_cases() : std::vector<TestCase>();
      std::erase_if(*left, [](const TestCase& test) {
        return std::max(test.input.size(), test.answer.size()) > largest_further_case;
      });
      Random(seed).shuffle(*left);
    }
    if (left->empty()) return std::nullopt;
    TestCase test = std::move(left->back());
    left->pop_back();
    return test;
  };
}

}  // namespace

CaseStream further_cases(const Problem& problem, std::uint64_t seed) {
  return [due = made_cases(problem, seed), other = shuffled_cases(problem, seed)]() mutable {
    std::swap(due, other);
    std::optional<TestCase> test = due();
    return test ? test : other();
  };
}

Survey::Survey(const Problem& problem, const Contestant& contestant, std::uint64_t seed)
    : judge_(problem, contestant),
      // Loading a test set may run the reference on all of it, which a few inputs are not worth.
      cases_(can_make_cases(problem) ? made_cases(problem, seed) : shuffled_cases(problem, seed)) {}

std::span<const Judgement> Survey::runs(std::size_t count) {
  while (runs_.size() < count && !ended_) {
    const auto asked = std::chrono::steady_clock::now();
    const std::optional<TestCase> test = cases_();
    if (!test) break;
    spent_ += std::chrono::steady_clock::now() - asked;
    const Judgement& last = runs_.emplace_back(judge_.judge_once(*test));
    spent_ += last.run.usage.cpu;
    ended_ = spent_ >= survey_time || last.verdict == Verdict::time_limit ||
             last.verdict == Verdict::output_limit;
  }
  return std::span(runs_).first(std::min(count, runs_.size()));
}

}  // namespace gauntlet
