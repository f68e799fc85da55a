#include "runner/search/effort.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "generator/plain/plain.hpp"
#include "reference/text/phrases.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view seed_advice =
    "It must seed its random numbers from its first argument, not from the clock or not at all.";
constexpr std::string_view rule_advice =
    "State its rules in input.format, or add a generator that keeps to them.";

}  // namespace

void Effort::count(const Trial& trial) {
  if (trial.answering == Answering::crashed) {
    ++summary_.dropped;
    return;
  }
  const std::string input = trial.test.input.text();
  const std::size_t hash = std::hash<std::string>{}(input);
  const bool is_new = recent_.insert({reinterpret_cast<const char*>(&hash), sizeof hash});
  const bool alone = trial.answering == Answering::too_slow;
  ++runs_;
  if (std::exchange(latest_, hash) == hash && trial.test.name == "generator" && input.size() > 1) {
    ++echoes_;
  }
  if (is_new && !alone) ++compared_;
  if (!is_new) ++summary_.repeated;
  if (alone) ++summary_.unanswered;
  ++summary_.scenarios[trial.test.name];
  summary_.largest_input = std::max<std::uint64_t>(summary_.largest_input, input.size());
}

bool Effort::mostly_dropped() const {
  return summary_.dropped + runs_ >= 2 * fewest_telling_runs && summary_.dropped > runs_;
}

bool Effort::generator_ignores_seed() const {
  return runs_ >= fewest_telling_runs && 10 * (echoes_ + 1) > 9 * runs_;
}

/// A validator may leave only a handful of a few possible inputs, and then a handful is all.
bool Effort::covers_the_format(const Problem& problem) const {
  constexpr std::uint64_t most_draws = 8000;
  constexpr std::uint64_t draws_for_each = 4;
  if (!problem.format) return false;
  const std::uint64_t draws = std::min(runs_ + summary_.rejected, most_draws);
  const InputStream inputs = plain_generator(problem.format, {}).explore(0, "");
  RecentInputs seen;
  std::uint64_t different = 0;
  for (std::uint64_t drawn = 0; drawn < draws; ++drawn) {
    if (seen.insert(inputs().text) && ++different * draws_for_each > draws) return false;
  }
  return true;
}

std::optional<std::string> Effort::shortfall(const Problem& problem,
                                             std::chrono::nanoseconds making) const {
  if (compared_ >= fewest_telling_runs) return std::nullopt;
  const bool cut_short = summary_.out_of_time && runs_ < fewest_telling_runs;
  std::string cause;
  if (generator_ignores_seed()) {
    cause = fmt::format("the generator printed the same input {} times in a row. {}", echoes_ + 1,
                        seed_advice);
  } else if (summary_.rejected > runs_ && (cut_short || summary_.repeated > 0) &&
             !covers_the_format(problem)) {
    cause = fmt::format("the validator rejected {} of the {} that were made. {}", summary_.rejected,
                        counted(summary_.made, "input"), rule_advice);
  } else if (summary_.unanswered > compared_) {
    cause = fmt::format(
        "the reference was too slow for {}. Give a faster one, or allow smaller inputs.",
        counted(summary_.unanswered, "input"));
  } else if (cut_short) {
    cause = fmt::format("the time ran out, most of it spent on {}. Give a larger --budget.",
                        2 * making > summary_.elapsed ? "making and validating inputs"
                                                      : "running the program and the reference");
  } else {
    return std::nullopt;
  }
  return fmt::format("The search compared {}, too few to say anything: {}",
                     counted(compared_, "different input"), cause);
}

std::vector<std::string> Effort::warnings() const {
  std::vector<std::string> warnings;
  if (generator_ignores_seed()) {
    warnings.push_back(fmt::format("The generator made only {}. {}",
                                   counted(runs_ - summary_.repeated, "different input"),
                                   seed_advice));
  }
  if (summary_.rejected > 9 * runs_) {
    warnings.push_back(fmt::format("The validator rejected {} of the {} that were made. {}",
                                   summary_.rejected, counted(summary_.made, "input"),
                                   rule_advice));
  }
  return warnings;
}

}  // namespace gauntlet
