#pragma once

#include <functional>

namespace gauntlet {

/// What a task leaves to be done in its turn.
struct Outcome {
  std::function<void()> record;
  bool last = false;  ///< No later task is wanted.
};

/// Work for any one of the workers, which are numbered from 0.
using Task = std::function<Outcome(int worker)>;

/// Runs tasks on `jobs` threads, yet records their outcomes one at a time in the order in which
/// `next` gave them, so the result does not depend on `jobs`. It ends when `next` gives an empty
/// task, or at an outcome that is `last`. An exception ends it in its turn too, and is rethrown.
void run_in_order(int jobs, const std::function<Task()>& next);

}  // namespace gauntlet
