#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runner/search/engine.hpp"
#include "runner/search/reach.hpp"

namespace gauntlet {

/// What a problem's generator makes. Once inputs prove too large for the trusted program, three in
/// four have counts that it can bear, with values still up to their bounds.
class FreshInputs : public InputSource {
 public:
  /// `generator` and `reach` must outlive it.
  FreshInputs(const Generator& generator, std::uint64_t seed, std::string scenario,
              const Reach& reach);

  std::optional<Trial> next() override;

  /// How many inputs a validator has refused on the way.
  std::uint64_t rejected() const { return whole_control_.rejected + capped_control_.rejected; }
  /// False once the clock has had a say in which inputs were made.
  bool repeatable() const { return !capped_; }
  /// The time spent in `next`.
  std::chrono::nanoseconds time_spent() const { return time_spent_; }

 private:
  std::optional<GeneratedInput> draw();
  std::optional<GeneratedInput> draw_capped(std::uint64_t out_of_reach);

  const Generator& generator_;
  std::uint64_t seed_;
  std::string scenario_;
  const Reach& reach_;
  ControlledStream whole_;
  ControlledStream capped_;
  DrawControl whole_control_;
  DrawControl capped_control_;
  std::uint64_t draws_ = 0;
  std::chrono::nanoseconds time_spent_{};
};

}  // namespace gauntlet
