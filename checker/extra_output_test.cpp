#include "checker/extra_output.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace gauntlet {
namespace {

/// Whether the part that is chosen for a program that prints so is just the answer.
bool is_seen_through(const std::string& answer, const std::string& output) {
  std::vector<Attempt> attempts;
  for (int n = 1; n <= 6; ++n) {
    attempts.push_back({std::to_string(n), fmt::format(fmt::runtime(answer), n, 2 * n),
                        fmt::format(fmt::runtime(output), n, 2 * n), true, std::equal_to()});
  }
  const AnswerPart* part = find_answer_part(attempts, {});
  return part != nullptr &&
         part->pick(attempts[0].answer, attempts[0].output) == attempts[0].answer;
}

TEST(Prompts, AnAnswerIsFoundBehindEachWayOfAskingForInput) {
  EXPECT_TRUE(is_seen_through("{1}\n", "Enter n: {1}\n"));
  EXPECT_TRUE(is_seen_through("{1}\n", "n:{1}\n"));
  EXPECT_TRUE(is_seen_through("{1}\n", "enter a number{1}\n"));
  EXPECT_TRUE(is_seen_through("{0}\n{1}\n", "Enter n: Enter m: {0}\n{1}\n"));
  EXPECT_TRUE(is_seen_through("{0}\n{1}\n", "Type a number {0}\n{1}\n"));
  EXPECT_TRUE(is_seen_through("{0} {0}\n{1}\n", "How many? Next> {0} {0}\nNext> {1}\nNext> "));
  EXPECT_TRUE(is_seen_through("Case 1: {0}\nCase 2: {1}\n", "n: Case 1: {0}\nn: Case 2: {1}\n"));
}

TEST(Prompts, ADigitTooManyIsNoPrompt) { EXPECT_FALSE(is_seen_through("{1}\n", "1{1}\n")); }

}  // namespace
}  // namespace gauntlet
