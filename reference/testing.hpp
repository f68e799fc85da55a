#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "reference/trace.hpp"

// What the tests of the simulators share.

namespace gauntlet {

/// An input written on one line, with / for each line break.
inline std::string unfolded(std::string text) {
  std::replace(text.begin(), text.end(), '/', '\n');
  return text + '\n';
}

/// Inside a property: a number in `low..high`, whatever RapidCheck's size is.
inline int any_in(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// Has RapidCheck try `property` on `cases` inputs, the same ones on every run.
template <typename Property>
testing::AssertionResult holds_on(int cases, Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent);
  if (result.is<rc::detail::SuccessResult>()) return testing::AssertionSuccess();
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  return testing::AssertionFailure() << message.str();
}

/// The board of a frame, with / between rows: `.#-*o` for the tiles, and `^>v<` for an actor.
inline std::string picture(const Trace& trace, std::size_t frame) {
  std::string rows;
  int drawn = 0;
  for (const Look& look : board_at(trace, frame)) {
    if (drawn > 0 && drawn % trace.columns == 0) rows += '/';
    rows += look.tile == Tile::actor ? "^>v<"[static_cast<int>(look.heading)]
                                     : ".#-*o"[static_cast<int>(look.tile)];
    ++drawn;
  }
  return rows;
}

inline std::vector<std::string> pictures(const Trace& trace) {
  std::vector<std::string> all(trace.frames.size());
  for (std::size_t frame = 0; frame < all.size(); ++frame) all[frame] = picture(trace, frame);
  return all;
}

}  // namespace gauntlet
