#include "generator/steer/profile.hpp"

#include <algorithm>
#include <bit>

namespace gauntlet {
namespace {

/// Amounts up to 3 stand alone; greater ones are grouped by their power of two.
std::size_t magnitude_of(int amount) {
  const auto bits = static_cast<unsigned>(amount);
  return bits < 4 ? bits : std::bit_width(bits) + 1;
}

}  // namespace

void Profile::add(Feature feature) {
  constexpr std::size_t usual_count = 64;
  features_.reserve(usual_count);
  for (Feature& known : features_) {
    if (known.topic != feature.topic) continue;
    known.amount = std::max(known.amount, feature.amount);
    return;
  }
  features_.push_back(feature);
}

int Coverage::gain(const Profile& profile) const {
  int sum = 0;
  for (const Feature& feature : profile.features()) {
    const auto found = tallies_.find(feature.topic);
    if (found == tallies_.end() || feature.amount > found->second.record) {
      sum += novelty;
      continue;
    }
    // The worth falls with the square of the runs that have shown the same.
    const std::uint8_t runs = found->second.runs_by_magnitude[magnitude_of(feature.amount)];
    sum += novelty >> (2 * std::bit_width(runs));
  }
  return sum;
}

void Coverage::add(const Profile& profile) {
  for (const Feature& feature : profile.features()) {
    Tally& tally = tallies_[feature.topic];
    tally.record = std::max(tally.record, feature.amount);
    std::uint8_t& runs = tally.runs_by_magnitude[magnitude_of(feature.amount)];
    if (runs < UINT8_MAX) ++runs;
  }
}

bool Coverage::is_record(Feature feature) const {
  const auto found = tallies_.find(feature.topic);
  return found == tallies_.end() || feature.amount >= found->second.record;
}

}  // namespace gauntlet
