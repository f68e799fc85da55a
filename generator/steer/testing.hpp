#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "checker/checker.hpp"
#include "generator/generator.hpp"

/// What the tests of the three built-in generators share. The product does not include it.
namespace gauntlet::steering_test {

/// What a program prints for an input.
using Program = std::function<std::string(std::string_view input)>;
using Predicate = std::function<bool(std::string_view input)>;

struct Subject {
  Generator generator;
  Checker checker;
  Program solve;

  /// True for the inputs on which the usual form of a catalogued mistake shows.
  Predicate mistake(std::string_view id) const {
    const auto found = std::ranges::find(checker.mistakes, id, &Mistake::id);
    const auto predict =
        checker.mistakes.at(found - checker.mistakes.begin()).variations[0].predict;
    return
        [predict, right = solve](std::string_view input) { return predict(input) != right(input); };
  }
};

/// Inputs of a scenario: made at every size, and explored, which adds mutations.
inline std::vector<std::string> inputs_of(const Subject& subject, const Scenario& scenario) {
  std::vector<std::string> inputs;
  Random random(1);
  for (Size size = 0; size <= largest_size; size += 2)
    inputs.push_back(scenario.make(random, size));
  const InputStream explored = subject.generator.explore(1, scenario.name);
  for (int i = 0; i < 80; ++i) {
    const GeneratedInput input = explored();
    EXPECT_EQ(input.answer, subject.solve(input.text)) << input.text;
    inputs.push_back(input.text);
  }
  return inputs;
}

/// Each scenario has an entry in `events`, and its inputs are clean, legal, varied and show it.
template <typename Input>
void expect_scenarios(const Subject& subject, Input (*parse)(std::string_view),
                      const std::map<std::string, bool (*)(const Input&)>& events) {
  EXPECT_EQ(subject.generator.scenarios.size(), events.size());
  for (const Scenario& scenario : subject.generator.scenarios) {
    const std::vector<std::string> inputs = inputs_of(subject, scenario);
    for (const std::string& input : inputs) {
      ASSERT_EQ(subject.checker.validate(input).clean, input) << scenario.name;
      ASSERT_TRUE(events.at(scenario.name)(parse(input))) << scenario.name << '\n' << input;
    }
    EXPECT_GT(std::set(inputs.begin(), inputs.end()).size(), inputs.size() * 3 / 4)
        << scenario.name;
  }
}

/// How many of 300 explored inputs falsify `relation` for `program`.
inline int falsifications(const Subject& subject, const Relation& relation,
                          const Program& program) {
  const InputStream inputs = subject.generator.explore(1, {});
  Random random(1);
  int applied = 0;
  int falsified = 0;
  for (int i = 0; i < 300; ++i) {
    const std::string input = inputs().text;
    const auto changed = relation.apply(input, random);
    if (!changed) continue;
    ++applied;
    EXPECT_EQ(subject.checker.validate(changed->input).clean, changed->input);
    const std::string due =
        changed->translate ? changed->translate(program(input)) : program(input);
    falsified += program(changed->input) != due ? 1 : 0;
  }
  EXPECT_GE(applied, 30);
  return falsified;
}

/// Each relation holds for the reference, and not for its entry in `wrong`.
inline void expect_relations(const Subject& subject, const std::map<std::string, Program>& wrong) {
  EXPECT_EQ(subject.generator.relations.size(), wrong.size());
  for (const Relation& relation : subject.generator.relations) {
    SCOPED_TRACE(relation.name);
    EXPECT_EQ(falsifications(subject, relation, subject.solve), 0);
    EXPECT_GT(falsifications(subject, relation, wrong.at(relation.name)), 0);
  }
}

/// Each named bound is reached by some case of the test set.
template <typename Input>
void expect_in_test_set(const Subject& subject, Input (*parse)(std::string_view),
                        const std::map<std::string, bool (*)(const Input&)>& bounds) {
  std::vector<Input> cases;
  for (const GeneratedInput& one : subject.generator.test_set()) cases.push_back(parse(one.text));
  for (const auto& [name, reached] : bounds) {
    EXPECT_TRUE(std::ranges::any_of(cases, reached)) << name;
  }
}

/// Searching and shrinking end on at most `bytes` in the median of ten seeds, and on at most twice
/// that in the worst.
inline void expect_shrinks_to(const Subject& subject, const Predicate& fails, std::size_t bytes) {
  std::vector<std::size_t> sizes;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const InputStream inputs = subject.generator.explore(seed, {});
    std::string input = inputs().text;
    for (int runs = 1; !fails(input); ++runs, input = inputs().text) ASSERT_LT(runs, 1000);
    sizes.push_back(subject.generator.shrink(input, fails, {.seed = seed}).input.size());
  }
  std::ranges::sort(sizes);
  EXPECT_LE(sizes[sizes.size() / 2], bytes) << testing::PrintToString(sizes);
  EXPECT_LE(sizes.back(), 2 * bytes) << testing::PrintToString(sizes);
}

/// As above, for the length of a known counterexample, whose lines are joined by slashes.
inline void expect_shrinks_to(const Subject& subject, const Predicate& fails, std::string known) {
  SCOPED_TRACE(known);
  std::ranges::replace(known, '/', '\n');
  known += '\n';
  EXPECT_TRUE(fails(known));
  expect_shrinks_to(subject, fails, known.size());
}

}  // namespace gauntlet::steering_test
