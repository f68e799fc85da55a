#include "runner/diagnose/lineup.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "runner/diagnose/survey.hpp"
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
    if (auto output = candidate->predict(input)) {
      predictions.push_back({candidate, std::move(*output)});
    }
  }
  return predictions;
}

Use use_of(const std::vector<Prediction>& predictions, const std::string& answer) {
  const std::string& first = predictions.front().output;
  const bool agree = std::all_of(predictions.begin(), predictions.end(),
                                 [&](const Prediction& one) { return one.output == first; });
  if (!agree) return Use::tells_apart;
  return first == answer ? Use::clears : Use::confirms;
}

/// Follows each case with its counterparts under `candidates`. `problem` must outlive the stream.
CaseStream with_counterparts(const Problem& problem, CaseStream cases,
                             std::vector<const Variation*> candidates) {
  std::erase_if(candidates, [](const Variation* one) { return !one->counterpart; });
  return [&problem, cases = std::move(cases), candidates = std::move(candidates),
          waiting = std::vector<TestCase>()]() mutable -> std::optional<TestCase> {
    if (!waiting.empty()) {
      TestCase next = std::move(waiting.back());
      waiting.pop_back();
      return next;
    }
    std::optional<TestCase> test = cases();
    if (!test) return std::nullopt;
    for (const Variation* candidate : candidates) {
      waiting.push_back(
          solved_case(problem, test->name, candidate->counterpart(test->input.text())));
    }
    return test;
  };
}

bool predicts(const Problem& problem, const Variation& variation, const Judgement& failure) {
  std::optional<std::string> output = variation.predict(failure.test.input.text());
  if (!gave_answer(failure.verdict)) return !output;
  return output && printed(problem, failure, std::move(*output));
}

}  // namespace

bool printed(const Problem& problem, const Judgement& judgement, std::string output) {
  const TestCase test{judgement.test.name, judgement.test.input, Content(std::move(output))};
  return check_output(problem, test, judgement.run.output).match == Match::same;
}

Lineup::Lineup(const Problem& problem, Contestant contestant, std::uint64_t seed)
    : problem_(problem), contestant_(std::move(contestant)), seed_(seed) {}

const Mistake* Lineup::identify(const Judgement& failure) {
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

void Lineup::probe(std::vector<const Variation*> candidates, const std::string& known_input) {
  // A prober reruns cold whatever its reference disagrees with. With a prediction in the
  // reference's place, a program that does as predicted costs only warm runs.
  std::string predicted;
  Problem mistaken = problem_;
  mistaken.reference.solve = [&](std::string_view) { return predicted; };
  mistaken.solve_warm = nullptr;
  WarmTrust trust;  // Not reported: its reason would speak of verdicts against a prediction.
  Prober prober(mistaken, contestant_, trust);

  const CaseStream cases = with_counterparts(problem_, further_cases(problem_, seed_), candidates);
  std::set<std::string> seen{known_input};
  std::map<Use, int> runs;
  std::uint64_t turn = 0;
  int timeouts = 0;
  const auto worth_going_on = [&] {
    const bool settled = runs[Use::confirms] == runs_for_each_use &&
                         runs[Use::clears] == runs_for_each_use && candidates.size() == 1;
    return !candidates.empty() && !settled && timeouts < most_timeouts;
  };
  for (int weighed = 0; weighed < most_inputs_weighed && worth_going_on(); ++weighed) {
    const std::optional<TestCase> test = cases();
    if (!test) break;
    const std::string input = test->input.text();
    if (!seen.insert(input).second) continue;
    const std::vector<Prediction> predictions = predictions_of(candidates, input);
    if (predictions.empty()) continue;
    const std::string answer = test->answer.text();
    int& runs_of_its_use = runs[use_of(predictions, answer)];
    if (runs_of_its_use == runs_for_each_use) continue;
    ++runs_of_its_use;

    predicted = predictions.front().output;
    const Judgement judgement = prober.judge(*test, turn++);
    timeouts += judgement.verdict == Verdict::time_limit ? 1 : 0;
    if (!gave_answer(judgement.verdict)) continue;
    for (const auto& [candidate, output] : predictions) {
      Record& record = records_[candidate];
      record.refuted = !printed(problem_, judgement, output);
      record.confirmations += !record.refuted && output != answer ? 1 : 0;
    }
    std::erase_if(candidates, [&](const Variation* one) { return records_[one].refuted; });
  }
}

}  // namespace gauntlet
