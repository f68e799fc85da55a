#include "runner/judge/judge.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "runner/judge/long_output.hpp"

namespace gauntlet {
namespace {

constexpr Bytes kept_output = kibibytes(16);

std::shared_mutex machine;
// Whoever waits to be alone holds this, or a steady flow of other runs would keep it waiting.
std::mutex machine_queue;

Verdict verdict_of_ending(const Run& run) {
  switch (run.ending) {
    case Ending::exited: return run.code == 0 ? Verdict::accepted : Verdict::runtime_error;
    case Ending::signalled: return Verdict::runtime_error;
    case Ending::time_limit:
    case Ending::idle: return Verdict::time_limit;
    case Ending::memory_limit: return Verdict::memory_limit;
    case Ending::output_limit: return Verdict::output_limit;
  }
  return Verdict::judge_error;
}

Verdict verdict_of_match(Match match) {
  if (match == Match::same) return Verdict::accepted;
  return match == Match::spacing_differs ? Verdict::presentation_error : Verdict::wrong_answer;
}

/// A program is killed only well past its limit, so one that ended by itself was close to it.
bool load_could_explain(const Run& run) {
  return run.ending == Ending::idle || (run.ending == Ending::time_limit && !run.killed);
}

}  // namespace

Contestant contestant_for(const Toolchain& toolchain, const Program& program, const Limits& limits,
                          bool warm) {
  Contestant contestant{.limits = limits};
  contestant.start_cold = [sandbox = toolchain.sandbox(), program](const Limits& given) {
    return cold_launcher(sandbox, program, given);
  };
  if (warm) {
    contestant.start_warm = [toolchain, program](const Limits& given) {
      return warm_launcher(toolchain, program, given);
    };
  }
  return contestant;
}

Contestant in_a_hurry(Contestant contestant) {
  using std::chrono::milliseconds;
  milliseconds& limit = contestant.limits.time;
  limit = std::min(limit, std::clamp(limit / 8, milliseconds(100), milliseconds(400)));
  return contestant;
}

TestCase solved_case(const Problem& problem, std::string name, std::string input) {
  Content answer(problem.reference.solve(input));
  return {std::move(name), Content(std::move(input)), std::move(answer)};
}

Judgement assess(const Problem& problem, const Limits& limits, TestCase test, Run run) {
  Judgement judgement{verdict_of_ending(run), "", std::move(test), std::move(run)};
  if (judgement.verdict != Verdict::accepted) {
    judgement.detail = describe_ending(judgement.run, limits);
    return judgement;
  }
  Compared compared = check_output(problem, judgement.test, judgement.run.output);
  judgement.verdict = verdict_of_match(compared.match);
  if (compared.match != Match::same) judgement.detail = std::move(compared.difference);
  judgement.points = compared.points;
  judgement.share = compared.share;
  return judgement;
}

Judge::Judge(const Problem& problem, Contestant contestant)
    : problem_(problem), contestant_(std::move(contestant)) {}

Run Judge::launch(const TestCase& test) {
  const auto share = share_machine();
  if (!launcher_) launcher_ = contestant_.start_cold(contestant_.limits);
  return launcher_->run(test.input);
}

Judgement Judge::judge(const TestCase& test) {
  Run run = launch(test);
  if (load_could_explain(run)) {
    const std::lock_guard first_in_line(machine_queue);
    const std::lock_guard alone(machine);
    run = launcher_->run(test.input);
  }
  return assess(problem_, contestant_.limits, test, std::move(run));
}

Judgement Judge::judge(std::string input) {
  return judge(solved_case(problem_, "", std::move(input)));
}

Judgement Judge::judge_once(const TestCase& test) {
  return assess(problem_, contestant_.limits, test, launch(test));
}

std::shared_lock<std::shared_mutex> share_machine() {
  const std::lock_guard in_line(machine_queue);
  return std::shared_lock(machine);
}

bool same_kind(const Judgement& one, const Judgement& other) {
  if (one.verdict != other.verdict) return false;
  return one.verdict != Verdict::runtime_error ||
         (one.run.ending == other.run.ending && one.run.code == other.run.code);
}

CaseResult case_result_from(const Judgement& judgement) {
  return {judgement.test.name, judgement.verdict, judgement.detail, judgement.run.usage};
}

Counterexample counterexample_from(const Judgement& failure, Bytes keep) {
  const TestCase& test = failure.test;
  Counterexample found{.verdict = failure.verdict,
                       .detail = failure.detail,
                       .input = test.input.head(keep.count),
                       .expected = test.answer.head(keep.count),
                       .actual = failure.run.output.head(kept_output.count),
                       .errors = failure.run.errors,
                       .truncated = test.input.size() > keep || test.answer.size() > keep,
                       .origin = test.name,
                       .original_bytes = test.input.size().count};
  keep_excerpts(test.answer, failure.run.output, found);
  return found;
}

}  // namespace gauntlet
