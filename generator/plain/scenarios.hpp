#pragma once

#include <string>
#include <vector>

#include "generator/plain/style.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {

/// A scenario, as the style that it has at each size.
struct StyledScenario {
  std::string name;
  std::string description;
  Style style;
  Range sizes{0, largest_size};
  int changes = 0;  ///< Small random ones, made afterwards to spoil the pattern.

  Style at(Size size) const {
    Style sized = style;
    sized.size = static_cast<Size>(sizes.nearest(size));
    return sized;
  }
  /// Whether all its inputs are large, so that a search can afford it only now and then.
  bool is_heavy() const { return sizes.low == largest_size; }
};

/// Those that make sense for a format. The first is the smallest, the next three vary most.
std::vector<StyledScenario> scenarios_of(const Format& format);

}  // namespace gauntlet
