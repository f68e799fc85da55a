#include "generator/plain/style.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gauntlet {
namespace {

Pattern any_pattern(Random& random) {
  if (random.between(1, 5) <= 2) return Pattern::uniform;
  return static_cast<Pattern>(random.between(1, static_cast<int>(Pattern::mirrored)));
}

std::int64_t near_a_bound(Range range, Random& random) {
  const std::array<Wide, 3> anchors = {range.low, range.high, 0};
  const Wide anchor = anchors[random.between(0, range.low < 0 ? 2 : 1)];
  return range.nearest(random.one_in(2) ? anchor : anchor + random.between(-1, 1));
}

/// A value from the slice of `range` that belongs to one of `length` places.
std::int64_t from_slice(Range range, std::int64_t place, std::int64_t length, Random& random) {
  const auto edge = [&](Wide at) { return range.low + range.size() * at / length; };
  const std::int64_t first = range.nearest(edge(place));
  return random.between(first, std::max(first, range.nearest(edge(place + 1) - 1)));
}

}  // namespace

std::int64_t reach_at(Size size, Wide span) {
  const std::int64_t most = any_value.nearest(std::max<Wide>(span, 0));
  if (size >= largest_size) return most;
  const int hundredths = std::bit_width(static_cast<std::uint64_t>(most)) * size;
  const Wide geometric = (Wide{100 + hundredths % 100} << hundredths / 100) / 100 - 1;
  return Range{0, most}.nearest(std::max<Wide>(geometric, (size + 3) / 4));
}

Range near_zero(Range range, Wide count) {
  const std::int64_t low = range.nearest(range.nearest(0) - count / 2);
  const std::int64_t high = range.nearest(low + count - 1);
  return {range.nearest(high - count + 1), high};
}

ValueSource::ValueSource(const Style& style, Random& random)
    : pattern_(style.patterns.empty() ? any_pattern(random) : random.pick(style.patterns)),
      favourites_seed_(random.next()),
      variety_(random.between(1, 3)) {
  const bool small = style.small_values ? *style.small_values : random.one_in(2);
  if (small) small_size_ = style.size;
}

Range ValueSource::window(Range range, std::int64_t wanted) const {
  if (!small_size_ || range.empty()) return range;
  const Wide reach = std::min<Wide>(reach_at(*small_size_, range.size()), *small_size_);
  return near_zero(range, std::max<Wide>(reach + 4, Wide{wanted} + reach));
}

std::int64_t ValueSource::favourite(Range range, std::uint64_t which) const {
  return Random(favourites_seed_ + which).between(range.low, range.high);
}

std::int64_t ValueSource::next(Range range, std::span<const std::int64_t> earlier,
                               std::int64_t length, Random& random) const {
  const auto place = std::ssize(earlier);
  switch (pattern_) {
    case Pattern::bounds: return near_a_bound(range, random);
    case Pattern::lowest: return range.low;
    case Pattern::highest: return range.high;
    case Pattern::few: return favourite(range, random.between(1, variety_));
    case Pattern::periodic: return favourite(range, place % (variety_ + 1));
    case Pattern::ascending: return from_slice(range, place, length, random);
    case Pattern::descending: return from_slice(range, length - 1 - place, length, random);
    case Pattern::mostly_one:
      if (random.one_in(2 + 3 * variety_)) break;
      return variety_ == 1 ? favourite(range, 0) : range.nearest(0);
    case Pattern::mirrored:
      if (2 * place >= length) return range.nearest(earlier[length - 1 - place]);
      break;
    case Pattern::uniform: break;
  }
  return random.between(range.low, range.high);
}

}  // namespace gauntlet
