#include "runner/judge/in_order.hpp"

#include <latch>
#include <stdexcept>
#include <vector>

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

/// Runs four tasks on two threads, so that the first ends after the second, and notes those that
/// are recorded. `is_last` is called within each task.
void run_overtaken(std::vector<int>& recorded, const std::function<bool(int)>& is_last) {
  std::latch overtaken(1);
  int issued = 0;
  run_in_order(2, [&]() -> Task {
    if (issued == 4) return {};
    return [&, task = issued++](int) {
      if (task == 0) overtaken.wait();
      if (task == 1) overtaken.count_down();
      const bool last = is_last(task);
      return Outcome{[&recorded, task] { recorded.push_back(task); }, last};
    };
  });
}

TEST(InOrder, RecordsInTheOrderOfIssueNotOfCompletion) {
  std::vector<int> recorded;
  run_overtaken(recorded, [](int) { return false; });
  EXPECT_THAT(recorded, testing::ElementsAre(0, 1, 2, 3));
}

TEST(InOrder, TheEarliestLastOutcomeWins) {
  std::vector<int> recorded;
  run_overtaken(recorded, [](int) { return true; });
  EXPECT_THAT(recorded, testing::ElementsAre(0));
}

TEST(InOrder, AnExceptionWaitsForTheOutcomesBeforeIt) {
  std::vector<int> recorded;
  const auto throws_in_second = [](int task) {
    if (task == 1) throw std::runtime_error("broken");
    return false;
  };
  EXPECT_THROW(run_overtaken(recorded, throws_in_second), std::runtime_error);
  EXPECT_THAT(recorded, testing::ElementsAre(0));
}

}  // namespace
}  // namespace gauntlet
