#include "runner/session/guess.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/plain/plain.hpp"
#include "reference/format/format.hpp"
#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/session/reactions.hpp"

namespace gauntlet {
namespace {

/// Guessing holds every word of its samples in memory.
constexpr std::size_t most_guessed_bytes = 3 << 20;
constexpr int generated_samples = 60;

/// The shortest samples, and the longest that there is still room for: it shows the bounds.
std::vector<std::string> within_room(std::vector<std::string> samples) {
  std::ranges::stable_sort(samples, {}, &std::string::size);
  std::size_t bytes = 0;
  std::vector<std::string> kept;
  auto next = samples.begin();
  for (; next != samples.end() && (kept.empty() || bytes + next->size() <= most_guessed_bytes / 6);
       ++next) {
    bytes += kept.emplace_back(std::move(*next)).size();
  }
  for (auto last = samples.end(); last != next;) {
    if (bytes + (--last)->size() <= most_guessed_bytes)
      bytes += kept.emplace_back(std::move(*last)).size();
  }
  return kept;
}

void add_generated(const Problem& problem, std::vector<std::string>& samples) {
  Random random(0);
  std::size_t bytes = 0;
  for (int made = 0; made < generated_samples && bytes < most_guessed_bytes; ++made) {
    throw_if_interrupted();
    bytes += samples.emplace_back(problem.generator.scenarios.front().make(random, made)).size();
  }
}

/// Only under a validator may shrinking bring in a guess that the find did not need.
Shrunk shrink_by_guess(const FormatGuess& guess, const Rule& rule, std::string_view input,
                       const StillFails& still_fails, ShrinkBudget budget) {
  Shrunk best{.input = std::string(input)};
  std::vector<std::string> readings{guess.reading_around(input)};
  if (rule) readings.push_back(guess.loosest);
  for (const std::string& reading : readings) {
    // A generator's input, or a saved one, may be unlike all that the guess has seen.
    const FormatPtr format = parse_format(reading);
    if (validate_input(format, {}, best.input).violation) continue;
    const int runs = best.runs;
    best = plain_generator(format, rule).shrink(best.input, still_fails, budget);
    budget.runs -= best.runs;
    best.runs += runs;
  }
  return best;
}

}  // namespace

Hints hints_in(const Problem& problem) {
  Hints hints;
  if (problem.generator.explore) return hints;
  for (const TestCase& test : problem.load_cases()) {
    if (test.input.size().count > most_guessed_bytes) continue;
    hints.samples.push_back({test.name, tidy_text(test.input.text()).text});
  }
  return hints;
}

FormatUsed Guess::used(const std::string& reading) const {
  return {.text = reading, .source = "guessed", .basis = basis, .notes = format.notes};
}

std::string Guess::vouched_reading() const {
  return format.as_validated ? format.as_validated() : format.readings.front();
}

Guess guess_for(const Problem& problem, const Hints& hints, const Sandbox* sandbox,
                const Program* submission) {
  FormatEvidence evidence{.statement = hints.statement};
  std::vector<std::string> samples;
  samples.reserve(hints.samples.size());
  for (const LooseSample& sample : hints.samples) samples.push_back(sample.input);
  std::vector<std::string> sources;
  if (!samples.empty()) sources.push_back(counted(samples.size(), "sample"));
  const bool generates = static_cast<bool>(problem.generator.explore);
  if (generates) {
    add_generated(problem, samples);
    sources.emplace_back("the generator's inputs");
  }
  evidence.samples = within_room(std::move(samples));

  if (problem.reference_program) add_programs(problem, *sandbox, submission, evidence);
  if (problem.run_validators && !generates) {
    evidence.is_legal = [validate = problem.checker.validate](std::string_view input) {
      throw_if_interrupted();
      return !validate(input).violation;
    };
  }
  Guess guess{guess_format(std::move(evidence))};
  if (guess.format.is_stated) sources.emplace_back("the statement");
  guess.basis = fmt::to_string(fmt::join(sources, " and "));
  return guess;
}

Problem under_reading(Problem problem, const FormatGuess& guess, const std::string& reading) {
  Rule rule;
  if (problem.run_validators) {
    rule = [validate = problem.checker.validate](const Document& input) {
      return validate(to_text(input)).violation;
    };
  }
  if (!problem.generator.explore) {
    problem.format = parse_format(reading);
    problem.checker.validate = std::bind_front(validate_input, problem.format, rule);
    problem.generator = plain_generator(problem.format, rule);
  }
  problem.generator.shrink = std::bind_front(shrink_by_guess, guess, rule);
  return problem;
}

void drop_ruled_out(std::vector<TestCase>& finds, const Problem& problem,
                    const FormatGuess& guess) {
  if (!guess.is_stated || problem.run_validators || problem.generator.explore) return;
  const FormatPtr widest = parse_format(guess.readings.back());
  std::erase_if(finds, [&](const TestCase& test) {
    return validate_input(widest, {}, test.input.text()).violation.has_value();
  });
}

}  // namespace gauntlet
