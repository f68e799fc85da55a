#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "runner/search/engine.hpp"

namespace gauntlet {

/// The two things that make an input costly for a brute force.
struct Extent {
  std::uint64_t items = 0;  ///< Numbers and letters.
  std::size_t digits = 0;   ///< Of the longest number.
};

Extent extent_of(std::string_view input);

/// Learns how far a trusted program gets in a reasonable time, and spares it what lies beyond, so
/// that a search spends most of its time where answers can be had. Safe on any thread.
class Reach {
 public:
  /// `budget` is the whole search's. Without one, all that is answered at all is waited for.
  Reach(Oracle trusted, std::optional<std::chrono::milliseconds> budget, bool drop_crashes);

  /// As the trusted oracle, but an input that takes too long, or would, is marked `too_slow`. With
  /// `drop_crashes`, one on which the program fails or hangs is marked `crashed`.
  void answer(std::span<Trial> trials, Certainty certainty);

  /// How long one answer is waited for.
  std::chrono::nanoseconds patience() const { return patience_; }
  /// The fewest items for which an input has gone unanswered, if any has.
  std::optional<std::uint64_t> items_out_of_reach() const;

 private:
  using Duration = std::chrono::nanoseconds;
  static constexpr std::size_t most_digits = 20;

  struct SlowInput {
    Extent extent;
    bool answered = false;
  };

  /// How many of the leading trials are no larger than one that was answered quickly.
  std::size_t count_quick(std::span<const Trial> trials) const;
  void answer_together(std::span<Trial> trials);
  void answer_one(Trial& trial, Certainty certainty);
  /// How long to wait for an input; nothing if it is not worth asking.
  std::optional<Duration> patience_for(const Extent& extent, Certainty certainty);
  /// False if a slow input is no larger than a quick one, so that its extent is not the cause.
  bool learn(const Extent& extent, Certainty certainty, Duration took, bool answered);
  bool is_like(const Extent& extent, const Extent& slow) const;
  bool was_quick(const Extent& extent) const;
  bool blames_items(const Extent& slow) const;
  Duration quick_time(Certainty certainty) const;

  Oracle trusted_;
  std::optional<std::chrono::milliseconds> budget_;
  bool drop_crashes_;
  Duration patience_;
  Duration started_;

  mutable std::mutex mutex_;
  /// By digits: the most items of a quick input that had at least so many, plus one.
  std::array<std::uint64_t, most_digits + 1> quick_{};
  std::vector<SlowInput> slow_;
  std::array<std::optional<Duration>, 2> quickest_;  ///< By certainty.
  Duration spent_on_slow_{};
  bool passed_over_ = false;
};

}  // namespace gauntlet
