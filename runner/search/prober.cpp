#include "runner/search/prober.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/language/fault.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

/// Often at first, where a program that behaves otherwise when warm mostly shows it, then seldom.
bool is_spot_check(std::uint64_t turn) {
  return turn == 0 || turn == 15 || turn == 63 || turn == 255 || turn % 2048 == 2047;
}

/// A batch that turns out slow ends early, so that the search can look at its clock.
constexpr std::chrono::milliseconds longest_batch{100};

const Problem& any_output_will_do() {
  static const Problem problem = without_answers({});
  return problem;
}

}  // namespace

void WarmTrust::withdraw(const std::string& reason) {
  if (holds_.exchange(false)) reason_ = reason;
}

void WarmTrust::report_to(std::vector<std::string>& warnings) const {
  if (holds_) return;
  const std::string warning = fmt::format("Fell back to cold runs, which are slower: {}.", reason_);
  if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end()) {
    warnings.push_back(warning);
  }
}

Prober::Prober(const Problem& problem, const Contestant& contestant, WarmTrust& trust)
    : problem_(problem),
      contestant_(contestant),
      trust_(trust),
      cold_(problem, contestant),
      cold_alone_(problem.start_referee ? problem : any_output_will_do(), contestant) {}

std::size_t Prober::evaluate(std::span<Trial> trials, const Oracle& oracle) {
  if (is_spot_check(trials.front().turn) || !contestant_.start_warm) {
    spot_check(trials.front(), oracle);
    return 1;
  }
  const auto up_to = [&](const auto& is_end) {
    trials = {trials.begin(), std::ranges::find_if(trials, is_end)};
  };
  up_to([](const Trial& trial) { return is_spot_check(trial.turn); });
  trials = with_hints(trials, oracle);
  up_to([](const Trial& trial) { return trial.answering == Answering::crashed; });
  if (trials.empty()) return 1;

  std::vector<Run> runs = run_warm(trials);
  if (runs.empty()) confirm(trials.front(), std::nullopt, oracle);
  for (std::size_t at = 0; at < runs.size(); ++at) {
    Judgement warm = assessed(trials[at], std::move(runs[at]));
    if (warm.verdict != Verdict::accepted) {
      confirm(trials[at], warm, oracle);
      return at + 1;
    }
    static_cast<Judgement&>(trials[at]) = std::move(warm);
  }
  return std::max<std::size_t>(runs.size(), 1);
}

Judgement Prober::judge(TestCase test, std::uint64_t turn) {
  Trial trial;
  trial.test = std::move(test);
  trial.turn = turn;
  evaluate({&trial, 1}, reference_oracle(problem_));
  return std::move(static_cast<Judgement&>(trial));
}

void Prober::spot_check(Trial& trial, const Oracle& oracle) {
  oracle({&trial, 1}, Certainty::sure);
  if (trial.answering == Answering::crashed) return;
  static_cast<Judgement&>(trial) = judge_cold(trial);
  // A search that fails at once need not pay for warming up.
  if (trial.failed() && !warm_) return;
  for (Run& run : run_warm({&trial, 1})) compare(assessed(trial, std::move(run)), trial);
}

void Prober::confirm(Trial& trial, const std::optional<Judgement>& warm, const Oracle& oracle) {
  Judgement& judgement = trial;
  judgement = judge_cold(trial);
  if (warm) compare(*warm, judgement);
  if (trial.answering != Answering::hint || !trial.failed()) return;
  oracle({&trial, 1}, Certainty::sure);
  judgement = trial.answering == Answering::crashed ? Judgement{.test = trial.test}
                                                    : assessed(trial, trial.run);
}

std::vector<Run> Prober::run_warm(std::span<const Trial> trials) {
  std::vector<Run> runs;
  if (!contestant_.start_warm || !trust_.holds()) {
    warm_.reset();
    return runs;
  }
  std::vector<RunRequest> requests;
  requests.reserve(trials.size());
  for (const Trial& trial : trials) requests.push_back({.input = trial.test.input});
  try {
    const auto share = share_machine();
    if (!warm_) warm_ = contestant_.start_warm(contestant_.limits);
    const auto end = std::chrono::steady_clock::now() + longest_batch;
    warm_->run_each(requests, [&](Run run) {
      return ended_well(runs.emplace_back(std::move(run))) &&
             std::chrono::steady_clock::now() < end;
    });
  } catch (const CannotKeepWarm& obstacle) {
    trust_.withdraw(obstacle.what());
  }
  return runs;
}

Judgement Prober::assessed(const Trial& trial, Run run) const {
  return assess(trial.has_answer() ? problem_ : any_output_will_do(), contestant_.limits,
                trial.test, std::move(run));
}

Judgement Prober::judge_cold(const Trial& trial) {
  return (trial.has_answer() ? cold_ : cold_alone_).judge(trial.test);
}

void Prober::compare(const Judgement& warm, const Judgement& cold) {
  if (warm.verdict == cold.verdict || (warm_ && warm_->step_down())) return;
  trust_.withdraw(fmt::format("one input got {} from a warm run and {} from a cold one",
                              code_of(warm.verdict), code_of(cold.verdict)));
}

std::function<std::unique_ptr<Evaluator>()> probers_of(const Problem& problem,
                                                       const Contestant& contestant,
                                                       WarmTrust& trust) {
  return [&] { return std::make_unique<Prober>(problem, contestant, trust); };
}

}  // namespace gauntlet
