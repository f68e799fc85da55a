#include "runner/search/proptest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

Problem sum_with_relation() {
  Problem problem = fakes::sum_problem();
  const auto reverse = [](std::string_view input, Random&) {
    const fakes::Numbers numbers = fakes::numbers_in(input);
    return Relation::Changed{
        fmt::format("{}\n{}\n", numbers.size(), fmt::join(numbers.rbegin(), numbers.rend(), " "))};
  };
  problem.generator.relations.push_back({"reversed", "order does not count", reverse});
  problem.checker.out_of_range = [](std::string_view, std::string_view output) {
    return output.starts_with('-') ? std::optional<std::string>("negative") : std::nullopt;
  };
  return problem;
}

SubmissionResult property_tested(const Contestant& contestant) {
  const Problem problem = sum_with_relation();
  SubmissionResult result;
  WarmTrust trust;
  for (const Property& property : properties_of(problem)) {
    test_property(problem, contestant, trust, property, {.seed = 1}, result);
  }
  return result;
}

std::vector<std::string> falsified(const SubmissionResult& result) {
  std::vector<std::string> names;
  for (const PropertyResult& property : result.properties) {
    if (!property.passed) names.push_back(property.name);
  }
  return names;
}

TEST(Properties, AllHoldOfARightProgram) {
  const SubmissionResult result = property_tested(fakes::contestant(fakes::summing));
  EXPECT_EQ(result.properties.size(), 4);
  EXPECT_THAT(falsified(result), testing::IsEmpty());
  EXPECT_EQ(result.verdict, Verdict::accepted);
}

TEST(Properties, AFalsifiedRelationShowsBothShrunkInputs) {
  const SubmissionResult result = property_tested(fakes::contestant([](const auto& numbers) {
    return fakes::printing(fakes::sum_of(numbers) - numbers.back());
  }));
  EXPECT_THAT(falsified(result), testing::ElementsAre("agrees-with-reference", "reversed"));
  EXPECT_THAT(result.properties.back().inputs,
              testing::UnorderedElementsAre("2\n0 1\n", "2\n1 0\n"));
  EXPECT_EQ(result.counterexamples.at(0).input, "1\n1\n");
}

TEST(Properties, AnImpossibleAnswerIsCaughtWithoutTheReference) {
  const auto overflowing = [](const fakes::Numbers& numbers) {
    return fakes::printing(static_cast<std::int8_t>(fakes::sum_of(numbers)));
  };
  EXPECT_THAT(falsified(property_tested(fakes::contestant(overflowing))),
              testing::ElementsAre("agrees-with-reference", "answer-in-range"));
}

TEST(Properties, RepeatingAnAnswerIsCheckedColdEvenWhenWarmRunsAreSteady) {
  int runs = 0;
  const auto restless = [&](const fakes::Numbers& numbers) {
    const std::string ending = ++runs % 2 == 0 ? "\n" : "";
    return gauntlet::Run{.output = Content(std::to_string(fakes::sum_of(numbers)) + ending)};
  };
  EXPECT_THAT(falsified(property_tested(fakes::contestant(restless, fakes::summing))),
              testing::ElementsAre("same-answer-twice"));
}

TEST(Properties, NoneHoldsOfAProgramThatAlwaysCrashes) {
  const SubmissionResult result =
      property_tested(fakes::contestant([](const auto&) { return gauntlet::Run{.code = 1}; }));
  EXPECT_EQ(falsified(result).size(), 4);
  EXPECT_EQ(result.verdict, Verdict::runtime_error);
}

}  // namespace
}  // namespace gauntlet
