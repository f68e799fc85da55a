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

/// With no ruling, the way in which the run ended decides.
Judgement judgement_of(TestCase test, Run run, const std::optional<Compared>& ruling,
                       const Limits& limits) {
  Judgement judgement{.test = std::move(test), .run = std::move(run)};
  if (!ruling) {
    judgement.verdict = verdict_of_ending(judgement.run);
    judgement.detail = describe_ending(judgement.run, limits);
    return judgement;
  }
  judgement.verdict = verdict_of_match(ruling->match);
  if (ruling->match != Match::same) judgement.detail = ruling->difference;
  judgement.points = ruling->points;
  judgement.share = ruling->share;
  return judgement;
}

Judgement judgement_of(const TestCase& test, Refereed outcome, const Limits& limits) {
  Judgement judgement = judgement_of(test, std::move(outcome.run), outcome.ruling, limits);
  if (outcome.deadlocked && !outcome.ruling)
    judgement.detail = "waited for the interactor, which waited for it";
  judgement.transcript = std::move(outcome.transcript);
  return judgement;
}

/// The first and the last lines of a long dialogue.
std::string shortened(const std::string& transcript) {
  const std::size_t half = kept_output.count / 2;
  if (transcript.size() <= 2 * half) return transcript;
  return transcript.substr(0, transcript.rfind('\n', half) + 1) + "..." +
         transcript.substr(transcript.find('\n', transcript.size() - half));
}

}  // namespace

Contestant contestant_for(const Toolchain& toolchain, const Program& program, const Limits& limits,
                          bool warm) {
  Contestant contestant{.limits = limits};
  contestant.origin =
      std::make_shared<const Contestant::Origin>(Contestant::Origin{toolchain, program});
  contestant.start_cold = [sandbox = toolchain.sandbox(), program](const Limits& given) {
    return cold_launcher(sandbox, program, given);
  };
  if (warm && program.dialect().host != Host::none) {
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
  std::optional<Compared> ruling;
  if (verdict_of_ending(run) == Verdict::accepted) ruling = check_output(problem, test, run.output);
  return judgement_of(std::move(test), std::move(run), ruling, limits);
}

Judge::Judge(const Problem& problem, Contestant contestant)
    : problem_(problem), contestant_(std::move(contestant)) {}

Judgement Judge::run_once(const TestCase& test) {
  const Limits& limits = contestant_.limits;
  if (!problem_.start_referee) {
    if (!launcher_) launcher_ = contestant_.start_cold(limits);
    return assess(problem_, limits, test, launcher_->run(request_for(test)));
  }
  if (!referee_) referee_ = problem_.start_referee(contestant_.origin->program, limits);
  Judgement judgement = judgement_of(test, referee_->conduct(test, keeps_transcripts_), limits);
  if (judgement.verdict == Verdict::accepted || !judgement.transcript.empty() ||
      std::exchange(keeps_transcripts_, true)) {
    return judgement;
  }
  Judgement overheard = judgement_of(test, referee_->conduct(test, true), limits);
  return overheard.verdict == judgement.verdict ? overheard : judgement;
}

Judgement Judge::judge(const TestCase& test) {
  Judgement judgement = judge_once(test);
  if (judgement.verdict != Verdict::time_limit || !load_could_explain(judgement.run))
    return judgement;
  const std::lock_guard first_in_line(machine_queue);
  const std::lock_guard alone(machine);
  // The slower dialogue that keeps a transcript must not cost a verdict.
  if (referee_ && judgement.run.ending == Ending::time_limit) keeps_transcripts_ = false;
  return run_once(test);
}

Judgement Judge::judge(std::string input) {
  return judge(solved_case(problem_, "", std::move(input)));
}

Judgement Judge::judge_once(const TestCase& test) {
  const auto share = share_machine();
  return run_once(test);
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
  return {judgement.test.name, judgement.verdict, judgement.detail,
          judgement.run.usage, judgement.points,  judgement.share};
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
  found.transcript = shortened(failure.transcript);
  if (found.transcript.empty()) keep_excerpts(test.answer, failure.run.output, found);
  return found;
}

}  // namespace gauntlet
