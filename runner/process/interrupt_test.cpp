#include "runner/process/interrupt.hpp"

#include <poll.h>

#include <thread>

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

using namespace std::chrono_literals;

TEST(Deadlines, WakeAWaitOnTheirOwnThreadOnly) {
  const Deadline soon(5ms);
  const Deadline later(1h);
  pollfd alarm{interrupt_descriptor(), POLLIN};
  ASSERT_EQ(::poll(&alarm, 1, -1), 1);
  EXPECT_THROW(throw_if_interrupted(), Overdue);
  std::jthread([] { EXPECT_NO_THROW(throw_if_interrupted()); });
}

TEST(Deadlines, EndWithTheirScope) {
  { const Deadline past(0s); }
  EXPECT_NO_THROW(throw_if_interrupted());
}

TEST(Deadlines, AndTheWorkingClockStandStillDuringAPreparation) {
  const Deadline past(0s);
  {
    const Preparation preparation;
    const auto before = working_time();
    EXPECT_NO_THROW(throw_if_interrupted());
    EXPECT_EQ(working_time(), before);
  }
  EXPECT_THROW(throw_if_interrupted(), Overdue);
}

}  // namespace
}  // namespace gauntlet
