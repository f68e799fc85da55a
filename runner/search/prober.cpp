#include "runner/search/prober.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gauntlet {
namespace {

/// Often at first, where a program that behaves otherwise when warm mostly shows it, then seldom.
bool is_spot_check(std::uint64_t turn) {
  return turn == 0 || turn == 3 || turn == 15 || turn == 63 || turn % 256 == 255;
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
    : problem_(problem), contestant_(contestant), trust_(trust), cold_(problem, contestant) {}

Judgement Prober::judge(TestCase test, std::uint64_t turn) {
  const std::string input = test.input.text();
  const bool hinted = problem_.solve_warm && contestant_.start_warm && !is_spot_check(turn);
  test.answer = Content(hinted ? problem_.solve_warm(input) : problem_.reference.solve(input));
  Judgement judgement = is_spot_check(turn) ? judge_both_ways(test) : judge_warm_first(test);
  if (!hinted || judgement.verdict == Verdict::accepted) return judgement;
  test.answer = Content(problem_.reference.solve(input));
  return assess(problem_, contestant_.limits, std::move(test), std::move(judgement.run));
}

Judgement Prober::judge_both_ways(const TestCase& test) {
  Judgement cold = cold_.judge(test);
  // A search that fails at once need not pay for warming up.
  if (cold.verdict != Verdict::accepted && !warm_) return cold;
  if (const auto warm = judge_warm(test)) compare(*warm, cold);
  return cold;
}

Judgement Prober::judge_warm_first(const TestCase& test) {
  std::optional<Judgement> warm = judge_warm(test);
  if (warm && warm->verdict == Verdict::accepted) return std::move(*warm);
  Judgement cold = cold_.judge(test);
  if (warm) compare(*warm, cold);
  return cold;
}

std::optional<Judgement> Prober::judge_warm(const TestCase& test) {
  if (!contestant_.start_warm || !trust_.holds()) {
    warm_.reset();
    return std::nullopt;
  }
  try {
    auto share = share_machine();
    if (!warm_) warm_ = contestant_.start_warm(contestant_.limits);
    Run run = warm_->run(test.input);
    share.unlock();
    return assess(problem_, contestant_.limits, test, std::move(run));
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

}  // namespace gauntlet
