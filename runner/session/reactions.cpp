#include "runner/session/reactions.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "runner/language/lexer.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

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

/// As in `n == 100000`. A larger number is mostly a mark for infinity.
std::int64_t largest_case_in(const Program& program) {
  const std::vector<SourceToken> tokens = tokens_in(program);
  std::int64_t largest = 0;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at - 1].text != "==" || tokens[at].kind != SourceToken::Kind::number) continue;
    const double value = std::atof(std::string(tokens[at].text).c_str());
    if (value < 1e9) largest = std::max(largest, static_cast<std::int64_t>(value));
  }
  return largest;
}

bool has_wide_integers(const Program& program) {
  return std::ranges::any_of(tokens_in(program), [](const SourceToken& token) {
    return token.text == "long" || token.text.ends_with("int64") ||
           token.text.ends_with("int64_t") || token.text == "i64" || token.text == "BigInt";
  });
}

using Milliseconds = std::chrono::milliseconds;

/// A run is taken to cost `usual`, so that a busy machine makes the same guess. Only one that takes
/// far longer costs what it took.
std::chrono::microseconds cost_of(std::chrono::microseconds took, Milliseconds limit,
                                  Milliseconds usual) {
  return took > usual + limit / 4 ? took : usual;
}

std::function<Reaction(std::string_view)> reactions_within(Problem problem, Milliseconds limit,
                                                           Milliseconds usual) {
  problem.reference_limits.output = mebibytes(8);
  return [solve = with_reference_limit(std::move(problem), limit).solve_warm, limit,
          usual](std::string_view input) -> Reaction {
    throw_if_interrupted();
    try {
      const std::chrono::nanoseconds began = working_time();
      std::string output = solve(input);
      const auto took = duration_cast<Milliseconds>(working_time() - began);
      return {std::move(output), cost_of(took, limit, usual)};
    } catch (const ReferenceTooSlow&) {
      return {std::nullopt, 2 * limit};  // It must be noticed, ended and started again.
    } catch (const ReferenceCrashed&) {
      return {std::nullopt, usual};
    }
  };
}

/// A cold run, since a warm one reads from a file.
auto reactions_in_pieces(const Problem& problem, const Sandbox& sandbox, Milliseconds limit,
                         Milliseconds usual) {
  Limits limits = problem.reference_limits;
  limits.time = limit;
  limits.output = mebibytes(8);
  return [launcher = std::shared_ptr(cold_launcher(sandbox, problem.reference_program(), limits)),
          limit, usual](std::string_view input, const std::vector<std::size_t>& cuts) -> Reaction {
    const Run run = launcher->run({.input = Content(std::string(input)), .cuts = cuts});
    if (exited_with(run, 0))
      return {run.output.text(), cost_of(run.usage.cpu, limit, usual), run.unread};
    return {std::nullopt, run.ending == Ending::time_limit ? limit : usual};
  };
}

}  // namespace

void add_programs(const Problem& problem, const Sandbox& sandbox, const Program* submission,
                  FormatEvidence& evidence) {
  const Program trusted = problem.reference_program();
  evidence.has_wide_integers = has_wide_integers(trusted);
  evidence.largest_case =
      std::max(largest_case_in(trusted), submission ? largest_case_in(*submission) : 0);
  evidence.capacities = capacities_in(trusted);
  if (submission && evidence.capacities.empty()) evidence.capacities = capacities_in(*submission);

  // A made-up input may send it into an endless loop, so it gets little more than a sample takes.
  const Milliseconds quick{trusted.starts_slowly() ? 160 : 10};
  for (Milliseconds time = quick; time < std::chrono::seconds(1); time *= 4) {
    if (!evidence.samples.empty() &&
        !reactions_within(problem, time, time)(evidence.samples.front()).output)
      continue;
    const Milliseconds limit = Milliseconds(50) + 2 * time;
    const Milliseconds usual = time == quick ? Milliseconds(2) : time * 2 / 3;
    evidence.trusted = reactions_within(problem, limit, usual);
    if (!trusted.starts_slowly() && !problem.start_referee) {
      evidence.trusted_in_pieces = reactions_in_pieces(problem, sandbox, limit, usual);
    }
    return;
  }
}

}  // namespace gauntlet
