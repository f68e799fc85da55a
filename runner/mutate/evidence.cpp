#include "runner/mutate/evidence.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "checker/phrase.hpp"
#include "runner/process/errors.hpp"
#include "runner/search/oracle.hpp"
#include "runner/search/prober.hpp"

namespace gauntlet {
namespace {

/// Each case may be run thousands of times.
constexpr Bytes largest_observed = kibibytes(8);
constexpr int most_new_inputs = 400;
constexpr int most_failures_observed = 60;
constexpr std::chrono::seconds time_to_observe{3};

constexpr std::size_t most_numbers = 6;
constexpr std::size_t most_phrases = 8;
constexpr std::size_t longest_phrase = 40;
constexpr std::size_t most_characters = 12;

void add_word(std::vector<std::string>& words, const std::string& word, std::size_t most) {
  if (words.size() < most && std::find(words.begin(), words.end(), word) == words.end()) {
    words.push_back(word);
  }
}

}  // namespace

Oracle forgiving_oracle(const Problem& problem) {
  return [reference = reference_oracle(problem)](std::span<Trial> trials, Certainty certainty) {
    for (Trial& trial : trials) {
      try {
        reference({&trial, 1}, certainty);
      } catch (const JudgeError&) {
        trial.answering = Answering::crashed;
      }
    }
  };
}

std::vector<ObservedCase> observe(const Problem& problem, const Contestant& contestant,
                                  std::span<const TestCase> known,
                                  std::optional<std::uint64_t> seed, int jobs) {
  const bool can_draw = seed && problem.generator.explore && problem.reference.solve;
  const InputStream inputs = can_draw ? problem.generator.explore(*seed, "") : InputStream();
  std::set<std::string> seen;
  int drawn = 0;
  const auto next = [&]() -> std::optional<Trial> {
    for (; !known.empty(); known = known.subspan(1)) {
      const TestCase& test = known.front();
      if (test.input.size() <= largest_observed && seen.insert(test.input.text()).second) {
        return trial_of(test);
      }
    }
    while (inputs && drawn++ < most_new_inputs) {
      GeneratedInput input = inputs();
      if (input.text.size() <= largest_observed.count && seen.insert(input.text).second) {
        return trial_of(std::move(input.scenario), std::move(input.text));
      }
    }
    return std::nullopt;
  };
  std::vector<ObservedCase> observations;
  int failures = 0;
  const auto keep = [&](const Trial& trial) {
    if (trial.answering == Answering::sure || trial.answering == Answering::hint) {
      observations.push_back({trial.test, trial.failed(), trial.run.ending == Ending::signalled});
      failures += trial.failed() ? 1 : 0;
    }
    return failures < most_failures_observed ? Progression::go_on : Progression::stop;
  };
  WarmTrust trust;
  run_search(
      {*source_from(next), probers_of(problem, contestant, trust), forgiving_oracle(problem), keep},
      {.budget = time_to_observe, .jobs = jobs});
  return observations;
}

std::optional<TestCase> first_failing(const Problem& problem, const Contestant& contestant,
                                      std::span<const TestCase> cases, int jobs) {
  std::optional<TestCase> failed;
  const auto next = [at = cases.begin()]() mutable { return std::optional(trial_of(*at++)); };
  const auto keep = [&](const Trial& trial) {
    if (trial.failed()) failed = trial.test;
    return first_failure(trial);
  };
  WarmTrust trust;
  run_search({*source_from(next), probers_of(problem, contestant, trust), no_oracle(), keep},
             {.runs = cases.size(), .jobs = jobs});
  return failed;
}

void trace_and_order(std::vector<ObservedCase>& observations, const Mutant& unchanged,
                     const std::function<MutantRunner()>& make_runner, int jobs, Instant deadline) {
  const auto trace = [&](MutantRunner& runner, std::size_t at) {
    observations[at].traced = runner.run(unchanged, observations[at].test, ample_steps);
  };
  work_through(observations.size(), make_runner, trace, jobs,
               std::min(deadline, std::chrono::steady_clock::now() + time_to_observe));
  const auto cost = [](const ObservedCase& one) {
    return one.traced.steps + static_cast<std::int64_t>(one.test.input.size().count);
  };
  std::stable_sort(observations.begin(), observations.end(),
                   [&](const auto& one, const auto& other) { return cost(one) < cost(other); });
  // Paths are few, so a new answer counts too, or only the tiniest cases would come first.
  std::set<std::pair<bool, std::vector<bool>>> paths;
  std::set<std::pair<bool, std::string>> answers;
  std::array<std::vector<ObservedCase>, 3> ranks;
  for (ObservedCase& one : observations) {
    const bool new_path = paths.emplace(one.fails, one.traced.reached).second;
    const bool new_answer = answers.emplace(one.fails, one.test.answer.head(longest_phrase)).second;
    ranks[new_path ? 0 : new_answer ? 1 : 2].push_back(std::move(one));
  }
  observations.clear();
  for (auto& rank : ranks) std::move(rank.begin(), rank.end(), std::back_inserter(observations));
}

Vocabulary vocabulary_of(std::span<const ObservedCase> observations) {
  Vocabulary known;
  for (const ObservedCase& one : observations) {
    if (!one.fails) continue;
    const std::string answer = one.test.answer.head(200);
    const std::string input = one.test.input.head(200);
    for (const std::string_view line : filled_lines(answer)) {
      const Phrase phrase = phrase_from(line);
      const bool is_text = !phrase.letters.empty() || phrase.numbers.size() == 1;
      if (is_text && line.size() <= longest_phrase)
        add_word(known.phrases, phrase.text, most_phrases);
    }
    for (const std::string& text : {answer, input}) {
      const std::vector<std::string> numbers = phrase_from(text).numbers;
      for (std::size_t at = 0; at < std::min<std::size_t>(numbers.size(), 2); ++at) {
        add_word(known.numbers, numbers[at], most_numbers);
      }
      for (const char letter : text) {
        if (std::isgraph(static_cast<unsigned char>(letter)) != 0 &&
            known.characters.size() < most_characters &&
            known.characters.find(letter) == std::string::npos) {
          known.characters += letter;
        }
      }
    }
  }
  return known;
}

}  // namespace gauntlet
