#include "runner/diagnose/known_mistakes.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runner/diagnose/other_runs.hpp"
#include "runner/search/oracle.hpp"
#include "runner/search/prober.hpp"

namespace gauntlet {
namespace {

constexpr int confirmations_needed = 4;
constexpr int most_inputs_weighed = 600;
constexpr int most_timeouts = 2;

/// What a run on an input can tell about the candidates.
enum class Use : std::uint8_t {
  tells_apart,  ///< They predict different outputs.
  confirms,     ///< They predict one wrong output.
  clears,       ///< They predict the right output, so a wrong one comes from some other mistake.
};
constexpr int runs_for_each_use = 48;

struct Prediction {
  const Variation* by = nullptr;
  std::string output;
};

std::vector<Prediction> predictions_of(const std::vector<const Variation*>& candidates,
                                       const std::string& input) {
  std::vector<Prediction> predictions;
  for (const Variation* candidate : candidates) {
    if (auto output = candidate->predict(input)) predictions.push_back({candidate, *output});
  }
  return predictions;
}

Use use_of(const std::vector<Prediction>& predictions, const std::string& answer) {
  const std::string& first = predictions.front().output;
  const auto differs = [&](const Prediction& one) { return one.output != first; };
  if (std::ranges::any_of(predictions, differs)) return Use::tells_apart;
  return first == answer ? Use::clears : Use::confirms;
}

/// Follows each case with its counterparts under `candidates`. `problem` must outlive the stream.
CaseStream with_counterparts(const Problem& problem, CaseStream cases,
                             std::vector<const Variation*> candidates) {
  std::erase_if(candidates, [](const Variation* one) { return !one->counterpart; });
  return [&problem, cases = std::move(cases), candidates = std::move(candidates),
          waiting = std::vector<TestCase>()]() mutable -> std::optional<Trial> {
    if (!waiting.empty()) {
      Trial next = trial_of(std::move(waiting.back()));
      waiting.pop_back();
      return next;
    }
    std::optional<Trial> trial = cases();
    if (!trial) return std::nullopt;
    for (const Variation* candidate : candidates) {
      waiting.push_back(solved_case(problem, "", candidate->counterpart(trial->test.input.text())));
    }
    return trial;
  };
}

bool predicts(const Problem& problem, const Variation& variation, const Judgement& failure) {
  std::optional<std::string> output = variation.predict(failure.test.input.text());
  if (!gave_answer(failure.verdict)) return !output;
  return output && attempt_from(problem, failure).accepts(*output, failure.run.output.text());
}

}  // namespace

MistakeMatcher::MistakeMatcher(const Problem& problem, Contestant contestant, std::uint64_t seed)
    : problem_(problem), contestant_(std::move(contestant)), seed_(seed) {}

const Mistake* MistakeMatcher::identify(const Judgement& failure) {
  std::vector<std::pair<const Mistake*, const Variation*>> fitting;
  std::vector<const Variation*> unprobed;
  for (const Mistake& mistake : problem_.checker.mistakes) {
    for (const Variation& variation : mistake.variations) {
      if (!predicts(problem_, variation, failure)) continue;
      fitting.emplace_back(&mistake, &variation);
      if (!std::exchange(records_[&variation].probed, true)) unprobed.push_back(&variation);
    }
  }
  if (!unprobed.empty()) probe(std::move(unprobed), failure.test.input.text());

  std::erase_if(fitting, [&](const auto& fit) { return records_[fit.second].refuted; });
  const Mistake* named = nullptr;
  for (const auto& [mistake, variation] : fitting) {
    if (mistake != fitting.front().first) return nullptr;
    if (records_[variation].confirmations >= confirmations_needed) named = mistake;
  }
  return named;
}

void MistakeMatcher::probe(std::vector<const Variation*> candidates,
                           const std::string& known_input) {
  const CaseStream cases = with_counterparts(problem_, further_cases(problem_, seed_), candidates);
  std::set<std::string> seen{known_input};
  std::map<Use, int> runs;
  std::vector<Prediction> predictions;
  std::string answer;
  int weighed = 0;
  const auto next = [&]() -> std::optional<Trial> {
    for (std::optional<Trial> trial; weighed++ < most_inputs_weighed && (trial = cases());) {
      const std::string input = trial->test.input.text();
      if (!seen.insert(input).second) continue;
      predictions = predictions_of(candidates, input);
      answer = trial->test.answer.text();
      if (predictions.empty() || runs[use_of(predictions, answer)] == runs_for_each_use) continue;
      ++runs[use_of(predictions, answer)];
      // Only a failure is run again cold, so a program that does as predicted stays warm.
      return trial_of({"", trial->test.input, Content(predictions.front().output)});
    }
    return std::nullopt;
  };
  int timeouts = 0;
  const auto weigh = [&](const Trial& trial) {
    timeouts += trial.verdict == Verdict::time_limit ? 1 : 0;
    if (!gave_answer(trial.verdict)) predictions.clear();
    const Attempt attempt = attempt_from(problem_, trial);
    for (const auto& [candidate, output] : predictions) {
      Record& record = records_[candidate];
      record.refuted = !attempt.accepts(output, attempt.output);
      record.confirmations += !record.refuted && output != answer ? 1 : 0;
    }
    std::erase_if(candidates, [&](const Variation* one) { return records_[one].refuted; });
    const bool settled = runs[Use::confirms] == runs_for_each_use &&
                         runs[Use::clears] == runs_for_each_use && candidates.size() == 1;
    const bool over = candidates.empty() || settled || timeouts == most_timeouts;
    return over ? Progression::stop : Progression::go_on;
  };
  WarmTrust trust;  // Not reported: its reason would speak of verdicts against a prediction.
  run_search({*source_from(next, 1), probers_of(problem_, contestant_, trust),
              reference_oracle(problem_), weigh},
             {});
}

}  // namespace gauntlet
