#include "runner/search/reach.hpp"

#include <algorithm>
#include <utility>

#include "runner/process/interrupt.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {

using namespace std::chrono_literals;

Extent extent_of(std::string_view input) {
  constexpr std::size_t longest_number = 20;
  Extent extent;
  std::size_t digits = 0;
  for (const char byte : input) {
    digits = byte >= '0' && byte <= '9' ? digits + 1 : 0;
    if (digits > longest_number || (digits <= 1 && byte > ' ' && byte != '-')) ++extent.items;
    extent.digits = std::max(extent.digits, std::min(digits, longest_number));
  }
  return extent;
}

Reach::Reach(Oracle trusted, std::optional<std::chrono::milliseconds> budget, bool drop_crashes)
    : trusted_(std::move(trusted)),
      budget_(budget),
      drop_crashes_(drop_crashes),
      patience_(budget ? std::max<Duration>(*budget / 4, 2s) : 10s),
      started_(working_time()) {}

void Reach::answer(std::span<Trial> trials, Certainty certainty) {
  while (!trials.empty()) {
    const std::span<Trial> quick =
        trials.first(certainty == Certainty::hint ? count_quick(trials) : 0);
    if (quick.size() > 1) answer_together(quick);
    const std::size_t taken = std::max<std::size_t>(quick.size(), 1);
    for (Trial& trial : trials.first(taken)) {
      if (wants_answer(trial, certainty)) answer_one(trial, certainty);
    }
    trials = trials.subspan(taken);
  }
}

std::size_t Reach::count_quick(std::span<const Trial> trials) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::find_if(
             trials,
             [&](const Trial& trial) { return !was_quick(extent_of(trial.test.input.text())); }) -
         trials.begin();
}

void Reach::answer_together(std::span<Trial> trials) {
  try {
    const Deadline deadline(1s);
    trusted_(trials, Certainty::hint);
  } catch (const Overdue&) {
    // Those that are still without an answer are asked one by one, which names the one at fault.
  } catch (const JudgeError&) {
    // Likewise.
  }
}

void Reach::answer_one(Trial& trial, Certainty certainty) {
  const Extent extent = extent_of(trial.test.input.text());
  // A hint that the program disagrees with is worth any wait.
  const std::optional<Duration> patience =
      trial.answering == Answering::hint ? 1h : patience_for(extent, certainty);
  trial.test.answer = {};
  if (!patience) {
    trial.answering = Answering::too_slow;
    return;
  }
  const Duration began = working_time();
  try {
    const Deadline deadline(*patience);
    trusted_({&trial, 1}, certainty);
    learn(extent, certainty, working_time() - began, true);
    return;
  } catch (const Overdue&) {
    throw_if_interrupted();  // The deadline may have been the whole search's.
  } catch (const ReferenceTooSlow& error) {
    trial.trouble = error.what();
  } catch (const ReferenceCrashed& error) {
    if (!drop_crashes_) throw;
    trial.trouble = error.what();
    trial.answering = Answering::crashed;
    return;
  }
  const bool too_large = learn(extent, certainty, working_time() - began, false);
  trial.answering = too_large || !drop_crashes_ ? Answering::too_slow : Answering::crashed;
}

std::optional<Reach::Duration> Reach::patience_for(const Extent& extent, Certainty certainty) {
  const std::lock_guard lock(mutex_);
  // An input that is no larger than a quick one can take long only by hanging.
  if (was_quick(extent))
    return drop_crashes_ ? std::min(patience_, 1s + 10 * quick_time(certainty)) : patience_;
  bool slow = false;
  bool hopeless = false;
  for (const SlowInput& known : slow_) {
    if (!is_like(extent, known.extent)) continue;
    slow = true;
    hopeless = hopeless || !known.answered;
  }
  if (!slow) return patience_;
  const Duration allowance = budget_.value_or(0s) / 8 + (working_time() - started_) / 4;
  if (spent_on_slow_ < allowance) return hopeless ? 100ms + quick_time(certainty) : patience_;
  passed_over_ = true;
  return std::nullopt;
}

bool Reach::learn(const Extent& extent, Certainty certainty, Duration took, bool answered) {
  const std::lock_guard lock(mutex_);
  std::optional<Duration>& quickest = quickest_[static_cast<std::size_t>(certainty)];
  if (answered) quickest = std::min(took, quickest.value_or(took));
  if (was_quick(extent)) return false;
  if (answered && (!budget_ || took <= quick_time(certainty))) {
    for (std::size_t digits = 0; digits <= extent.digits; ++digits) {
      quick_[digits] = std::max(quick_[digits], extent.items + 1);
    }
    std::erase_if(slow_, [&](const SlowInput& known) { return was_quick(known.extent); });
    return true;
  }
  spent_on_slow_ += took;
  passed_over_ = passed_over_ || !answered;
  const bool known_already = std::any_of(slow_.begin(), slow_.end(), [&](const SlowInput& known) {
    return known.answered <= answered && known.extent.items <= extent.items &&
           known.extent.digits <= extent.digits;
  });
  if (!known_already) slow_.push_back({extent, answered});
  return true;
}

Reach::Duration Reach::quick_time(Certainty certainty) const {
  return 20ms + 4 * quickest_[static_cast<std::size_t>(certainty)].value_or(100ms);
}

bool Reach::was_quick(const Extent& extent) const { return extent.items < quick_[extent.digits]; }

bool Reach::blames_items(const Extent& slow) const { return slow.items >= quick_[0]; }

/// Where a slow input outdoes all the quick ones in one way only, that way is taken for the cause.
bool Reach::is_like(const Extent& extent, const Extent& slow) const {
  const bool by_items = blames_items(slow);
  const bool by_digits = quick_[slow.digits] == 0;
  return (extent.items >= slow.items || (by_digits && !by_items)) &&
         (extent.digits >= slow.digits || (by_items && !by_digits));
}

std::optional<std::uint64_t> Reach::items_out_of_reach() const {
  const std::lock_guard lock(mutex_);
  std::optional<std::uint64_t> fewest;
  for (const auto& [extent, answered] : slow_) {
    if (passed_over_ && blames_items(extent)) {
      fewest = std::min(extent.items, fewest.value_or(extent.items));
    }
  }
  return fewest;
}

}  // namespace gauntlet
