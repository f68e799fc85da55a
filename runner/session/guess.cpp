#include "runner/session/guess.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/plain/plain.hpp"
#include "reference/format/format.hpp"
#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/language/lexer.hpp"
#include "runner/load/listing.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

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

std::vector<SourceToken> tokens_in(const Program& program) {
  if (!program.sources || program.sources->files.empty()) return {};
  return lex(program.sources->files.front().text, program.dialect().syntax);
}

/// The sizes between brackets, as in `int a[1005]` and `int a[MAXN]`.
std::vector<std::int64_t> capacities_in(const Program& program) {
  const std::vector<SourceToken> tokens = tokens_in(program);
  std::map<std::string_view, double> constants;
  std::vector<std::int64_t> capacities;
  for (std::size_t at = 2; at + 1 < tokens.size(); ++at) {
    const SourceToken& token = tokens[at];
    const bool is_number = token.kind == SourceToken::Kind::number;
    const double value =
        is_number ? std::atof(std::string(token.text).c_str()) : constants[token.text];
    if (is_number && tokens[at - 2].kind == SourceToken::Kind::directive)
      constants[tokens[at - 1].text] = value;
    if (is_number && tokens[at - 1].text == "=" && value >= 10)
      constants[tokens[at - 2].text] = value;
    const bool counts_letters = (26 <= value && value <= 27) || value == 128 || value == 256;
    if (tokens[at - 1].text == "[" && tokens[at + 1].text != "*" && 10 <= value && value < 1e9 &&
        !counts_letters) {
      capacities.push_back(static_cast<std::int64_t>(value));
    }
  }
  return capacities;
}

bool has_wide_integers(const Program& program) {
  return std::ranges::any_of(tokens_in(program), [](const SourceToken& token) {
    return token.text == "long" || token.text.ends_with("int64") ||
           token.text.ends_with("int64_t") || token.text == "i64" || token.text == "BigInt";
  });
}

/// A made-up input may send the program into an endless loop, so it gets little more time than a
/// sample takes.
std::function<Reaction(std::string_view)> reactions_of(const Problem& problem,
                                                       const std::vector<std::string>& samples) {
  const auto react = [](const Problem& asked, std::string_view input) -> Reaction {
    throw_if_interrupted();
    try {
      return {Reaction::Kind::answered, asked.solve_warm(input)};
    } catch (const ReferenceTooSlow&) {
      return {Reaction::Kind::too_slow};
    } catch (const ReferenceCrashed&) {
      return {Reaction::Kind::crashed};
    }
  };
  using namespace std::chrono_literals;
  for (const std::chrono::milliseconds time : {100ms, 400ms, 1600ms}) {
    Problem hurried = problem;
    hurried.reference_limits.output = mebibytes(8);
    hurried = with_reference_limit(std::move(hurried),
                                   problem.reference_program().starts_slowly() ? 3 * time : time);
    if (samples.empty() || react(hurried, samples.front()).kind == Reaction::Kind::answered)
      return std::bind_front(react, hurried);
  }
  return {};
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

Guess guess_for(const Problem& problem, const Hints& hints, const Program* submission) {
  FormatEvidence evidence{.statement = hints.statement};
  std::vector<std::string> samples;
  for (const LooseSample& sample : hints.samples) samples.push_back(sample.input);
  std::vector<std::string> sources;
  if (!samples.empty()) sources.push_back(counted(samples.size(), "sample"));
  const bool generates = static_cast<bool>(problem.generator.explore);
  if (generates) {
    add_generated(problem, samples);
    sources.emplace_back("the generator's inputs");
  }
  evidence.samples = within_room(std::move(samples));

  if (problem.reference_program) {
    const Program trusted = problem.reference_program();
    evidence.trusted = reactions_of(problem, evidence.samples);
    evidence.capacities = capacities_in(trusted);
    evidence.has_wide_integers = has_wide_integers(trusted);
  }
  if (submission && evidence.capacities.empty()) evidence.capacities = capacities_in(*submission);
  if (problem.run_validators && !generates) {
    evidence.is_legal = [&](std::string_view input) {
      return !problem.checker.validate(input).violation;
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

}  // namespace gauntlet
