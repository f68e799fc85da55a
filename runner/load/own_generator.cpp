#include "runner/load/own_generator.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

constexpr int own_test_set_size = 40;
constexpr int own_search_round = 100;

std::string generated_by(const JuryProgram& program, const Checker& checker, Random& random,
                         Size size) {
  // It fits an `int`, which is what most generators parse it into.
  const std::string seed = fmt::to_string(random.between(1, INT32_MAX));
  const std::string variable = fmt::format("GAUNTLET_SIZE={}", size);
  const Run run = program.run({}, {.words = {seed}, .environment = {variable}});
  const std::string call = fmt::format("Its seed was {}, with {}.", seed, variable);
  if (!exited_with(run, 0)) program.fail(run, call);
  Validation validation = checker.validate(run.output.text());
  if (validation.violation) {
    throw JudgeError(fmt::format("{} made an illegal input: {}\n{} {}", program.title(),
                                 describe(*validation.violation), call, shown_input(run.output)));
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

Generator with_own_generator(Generator plain, const JuryProgram& program, const Checker& checker) {
  const Scenario own{"generator", "what the problem's own generator makes",
                     [program, checker](Random& random, Size size) {
                       return generated_by(program, checker, random, size);
                     }};
  plain.scenarios = {own};
  plain.explore_under = nullptr;
  plain.explore = [own](std::uint64_t seed, std::string_view) {
    return own_inputs(own, seed, own_search_round);
  };
  plain.test_set = [own] { return own_test_set(own); };
  return plain;
}

}  // namespace gauntlet
