#include "checker/robots/checker.hpp"
#include "checker/snake/checker.hpp"
#include "checker/vacuum/checker.hpp"
#include "generator/robots/generator.hpp"
#include "generator/snake/generator.hpp"
#include "generator/steer/testing.hpp"
#include "generator/vacuum/generator.hpp"
#include "reference/robots/robots.hpp"
#include "reference/snake/snake.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet {
namespace {

using steering_test::Subject;

class BuiltinGenerator : public testing::TestWithParam<std::string> {
 protected:
  static Subject subject_named(const std::string& name) {
    if (name == "robots")
      return {robots::generator(), robots::checker(), robots::reference().solve};
    if (name == "vacuum")
      return {vacuum::generator(), vacuum::checker(), vacuum::reference().solve};
    return {snake::generator(), snake::checker(), snake::reference().solve};
  }

  std::vector<std::string> explored(std::uint64_t seed, std::size_t count) const {
    const InputStream stream = subject.generator.explore(seed, {});
    std::vector<std::string> inputs;
    while (inputs.size() < count) inputs.push_back(stream().text);
    return inputs;
  }

  /// For each way of making each catalogued mistake, the number of the first input that shows it.
  std::multimap<std::ptrdiff_t, std::string> first_failures(
      const std::vector<std::string>& inputs) const {
    std::multimap<std::ptrdiff_t, std::string> found;
    for (const Mistake& mistake : subject.checker.mistakes) {
      for (const Variation& variation : mistake.variations) {
        const auto first = std::ranges::find_if(inputs, [&](const std::string& input) {
          return variation.predict(input) != subject.solve(input);
        });
        found.emplace(first - inputs.begin() + 1, mistake.id);
      }
    }
    return found;
  }

  Subject subject = subject_named(GetParam());
};

TEST_P(BuiltinGenerator, TheSeedAloneDecidesTheInputs) {
  EXPECT_EQ(explored(7, 200), explored(7, 200));
  EXPECT_NE(explored(7, 200), explored(8, 200));
}

TEST_P(BuiltinGenerator, ALongSearchGivesLegalInputsAndFewRepeats) {
  const std::vector<std::string> inputs = explored(1, 5000);
  for (const std::string& input : inputs) ASSERT_EQ(subject.checker.validate(input).clean, input);
  EXPECT_GT(std::set(inputs.begin(), inputs.end()).size(), 4900);
}

TEST_P(BuiltinGenerator, ASearchStartsTinyAndSoonReachesEveryScenario) {
  const InputStream stream = subject.generator.explore(1, {});
  std::set<std::string> reached;
  for (int i = 0; i < 100; ++i) {
    const GeneratedInput input = stream();
    reached.insert(input.scenario);
    EXPECT_TRUE(i >= 5 || input.text.size() < 150) << input.text;
  }
  EXPECT_EQ(reached.size(), subject.generator.scenarios.size());
}

TEST_P(BuiltinGenerator, AnUnknownScenarioIsRefused) {
  EXPECT_THROW(subject.generator.explore(1, "no-such"), std::invalid_argument);
}

TEST_P(BuiltinGenerator, EveryCataloguedMistakeIsFoundWithin1000InputsAndHalfWithin50) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const auto found = first_failures(explored(seed, 1000));
    EXPECT_LE(found.rbegin()->first, 1000) << found.rbegin()->second;
    EXPECT_LE(std::next(found.begin(), std::ssize(found) / 2)->first, 50);
  }
}

TEST_P(BuiltinGenerator, TheTestSetIsSmallFirstAndHasEveryScenarioAndCatchesEveryMistake) {
  std::vector<std::string> inputs;
  std::set<std::string> scenarios;
  for (const GeneratedInput& input : subject.generator.test_set()) {
    EXPECT_EQ(subject.checker.validate(input.text).clean, input.text);
    inputs.push_back(input.text);
    scenarios.insert(input.scenario);
  }
  EXPECT_LE(inputs.size(), 120);
  EXPECT_EQ(std::set(inputs.begin(), inputs.end()).size(), inputs.size());
  EXPECT_TRUE(std::ranges::is_sorted(inputs, {}, &std::string::size));
  EXPECT_EQ(scenarios.size(), subject.generator.scenarios.size());
  const auto found = first_failures(inputs);
  EXPECT_LE(found.rbegin()->first, std::ssize(inputs)) << found.rbegin()->second;
}

INSTANTIATE_TEST_SUITE_P(Each, BuiltinGenerator, testing::Values("robots", "vacuum", "snake"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace gauntlet
