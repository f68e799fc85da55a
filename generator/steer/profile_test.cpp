#include "generator/steer/profile.hpp"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

Profile of_length(int length) {
  Profile profile;
  profile.measure("length", length);
  return profile;
}

TEST(Profile, KeepsTheGreatestAmountOfATopicAndTellsDetailsApart) {
  Profile profile;
  profile.measure("length", 7, true);
  profile.measure("length", 3, true);
  profile.measure("length", 5, false);
  ASSERT_EQ(profile.features().size(), 2);
  EXPECT_EQ(profile.features()[0].amount, 7);
  EXPECT_EQ(profile.features()[1].amount, 5);
}

TEST(Coverage, ARecordOrANewMagnitudeIsNovelAndARepeatIsWorthEverLess) {
  Coverage coverage;
  coverage.add(of_length(40));
  EXPECT_EQ(coverage.gain(of_length(41)), Coverage::novelty);
  EXPECT_EQ(coverage.gain(of_length(5)), Coverage::novelty);
  const int second_time = coverage.gain(of_length(39));
  EXPECT_LT(second_time, Coverage::novelty);
  coverage.add(of_length(39));
  EXPECT_LT(coverage.gain(of_length(39)), second_time);
}

TEST(Coverage, WhatIsCommonNeverBecomesNewAgain) {
  Coverage coverage;
  for (int run = 0; run < 256; ++run) coverage.add(of_length(40));
  EXPECT_LE(coverage.gain(of_length(40)), 1);
}

}  // namespace
}  // namespace gauntlet
