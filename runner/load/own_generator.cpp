#include "runner/load/own_generator.hpp"

#include <atomic>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

constexpr int own_test_set_size = 40;
constexpr int own_search_round = 100;

std::string call_with(const Flags& words, Size size) {
  return fmt::format("Its seed was {}, with GAUNTLET_SIZE={}.",
                     printable_line(fmt::to_string(fmt::join(words, " "))), size);
}

Flags size_setting(Size size) { return {fmt::format("GAUNTLET_SIZE={}", size)}; }

Content output_of(const JuryProgram& program, const Run& run, const Flags& words, Size size) {
  if (!exited_with(run, 0)) throw JudgeError(program.failure(run, call_with(words, size)));
  return run.output;
}

std::string generated_by(const JuryProgram& program, const Checker& checker, Random& random,
                         Size size) {
  // It fits an `int`, which is what most generators parse it into.
  const std::string seed = fmt::to_string(random.between(1, INT32_MAX));
  const Run run = program.run_warm({.arguments = {seed}, .environment = size_setting(size)});
  const Content made = output_of(program, run, {seed}, size);
  Validation validation = checker.validate(made.text());
  if (validation.violation) {
    throw JudgeError(fmt::format("{} made an illegal input: {}\n{} {}", program.title(),
                                 describe(*validation.violation), call_with({seed}, size),
                                 shown_input(made)));
  }
  return std::move(validation.clean);
}

/// From 0 to the largest over `steps` inputs, lingering on the small sizes.
Size rising_size(int step, int steps) {
  return largest_size * step * step / ((steps - 1) * (steps - 1));
}

InputStream own_inputs(const Scenario& scenario, std::uint64_t seed, int round) {
  return [scenario, round, random = Random(seed), step = 0]() mutable {
    const Size size = rising_size(std::exchange(step, (step + 1) % round), round);
    return GeneratedInput{scenario.make(random, size), scenario.name};
  };
}

std::vector<GeneratedInput> own_test_set(const Scenario& scenario) {
  const auto shorter = [](const std::string& one, const std::string& other) {
    return one.size() != other.size() ? one.size() < other.size() : one < other;
  };
  std::set<std::string, decltype(shorter)> texts;
  const InputStream next = own_inputs(scenario, 0, own_test_set_size);
  for (int made = 0; made < own_test_set_size; ++made) texts.insert(next().text);
  std::vector<GeneratedInput> inputs;
  while (!texts.empty()) {
    inputs.push_back({std::move(texts.extract(texts.begin()).value()), scenario.name});
  }
  return inputs;
}

}  // namespace

Content generator_output(const JuryProgram& program, const Flags& words, Size size) {
  return output_of(program, program.run({}, {words, size_setting(size)}), words, size);
}

Generator with_own_generator(Generator plain, const JuryProgram& program, const Problem& problem) {
  const auto checked = std::make_shared<std::atomic<bool>>(false);
  const auto make = [program, checked, checker = problem.checker, warn = problem.warn](
                        Random& random, Size size) {
    Random again = random;
    std::string input = generated_by(program, checker, random, size);
    if (!checked->exchange(true) && generated_by(program, checker, again, size) != input) {
      warn(program.title() +
           " makes different inputs from one seed, so --seed cannot repeat them. "
           "Seed its random numbers with its argument.");
    }
    return input;
  };
  const Scenario own{"generator", "what the problem's own generator makes", make};
  plain.scenarios = {own};
  plain.explore_under = nullptr;
  plain.explore = [own](std::uint64_t seed, std::string_view) {
    return own_inputs(own, seed, own_search_round);
  };
  plain.test_set = [own] { return own_test_set(own); };
  return plain;
}

}  // namespace gauntlet
