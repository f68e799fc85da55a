#include "runner/search/prober.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

/// Often at first, where a program that behaves otherwise when warm mostly shows it, then seldom.
bool is_spot_check(std::uint64_t turn) {
  return turn == 0 || turn == 3 || turn == 15 || turn == 63 || turn % 256 == 255;
}

bool has_answer(const Trial& trial) {
  return trial.answering == Answering::hint || trial.answering == Answering::sure;
}

const Problem& any_output_will_do() {
  static const Problem problem{
      .output_validator = [](const TestCase&, const Content&) { return Compared{}; }};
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
      cold_alone_(any_output_will_do(), contestant) {}

std::size_t Prober::evaluate(std::span<Trial> trials, const Oracle& oracle) {
  Trial& trial = trials.front();
  Judgement& judgement = trial;
  const bool checked = is_spot_check(trial.turn);
  oracle(trials.first(1), contestant_.start_warm && !checked ? Certainty::hint : Certainty::sure);
  if (trial.answering == Answering::crashed) return 1;
  judgement = checked ? judge_both_ways(trial) : judge_warm_first(trial);
  if (trial.answering != Answering::hint || !trial.failed()) return 1;
  oracle(trials.first(1), Certainty::sure);
  judgement = trial.answering == Answering::crashed
                  ? Judgement{.test = trial.test}
                  : assess(problem_for(trial), contestant_.limits, trial.test, trial.run);
  return 1;
}

Judgement Prober::judge(TestCase test, std::uint64_t turn) {
  Trial trial;
  trial.test = std::move(test);
  trial.turn = turn;
  evaluate({&trial, 1}, reference_oracle(problem_));
  return std::move(static_cast<Judgement&>(trial));
}

const Problem& Prober::problem_for(const Trial& trial) const {
  return has_answer(trial) ? problem_ : any_output_will_do();
}

Judgement Prober::judge_cold(const Trial& trial) {
  return (has_answer(trial) ? cold_ : cold_alone_).judge(trial.test);
}

Judgement Prober::judge_both_ways(const Trial& trial) {
  Judgement cold = judge_cold(trial);
  // A search that fails at once need not pay for warming up.
  if (cold.verdict != Verdict::accepted && !warm_) return cold;
  if (const auto warm = judge_warm(trial)) compare(*warm, cold);
  return cold;
}

Judgement Prober::judge_warm_first(const Trial& trial) {
  std::optional<Judgement> warm = judge_warm(trial);
  if (warm && warm->verdict == Verdict::accepted) return std::move(*warm);
  Judgement cold = judge_cold(trial);
  if (warm) compare(*warm, cold);
  return cold;
}

std::optional<Judgement> Prober::judge_warm(const Trial& trial) {
  if (!contestant_.start_warm || !trust_.holds()) {
    warm_.reset();
    return std::nullopt;
  }
  try {
    auto share = share_machine();
    if (!warm_) warm_ = contestant_.start_warm(contestant_.limits);
    Run run = warm_->run(trial.test.input);
    share.unlock();
    return assess(problem_for(trial), contestant_.limits, trial.test, std::move(run));
  } catch (const CannotKeepWarm& obstacle) {
    trust_.withdraw(obstacle.what());
    return std::nullopt;
  }
}

void Prober::compare(const Judgement& warm, const Judgement& cold) {
  if (warm.verdict == cold.verdict) return;
  trust_.withdraw(fmt::format("one input got {} from a warm run and {} from a cold one",
                              code_of(warm.verdict), code_of(cold.verdict)));
}

std::function<std::unique_ptr<Evaluator>()> probers_of(const Problem& problem,
                                                       const Contestant& contestant,
                                                       WarmTrust& trust) {
  return [&] { return std::make_unique<Prober>(problem, contestant, trust); };
}

}  // namespace gauntlet
