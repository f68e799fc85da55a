#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "generator/plain/style.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// How the values of a field follow from their places, between the bounds `low` and `high`.
enum class Curve : std::uint8_t {
  drawn,  ///< As the style has it.
  lowest,
  highest,
  middle,
  rising,      ///< low, low + 1, ...
  one_ahead,   ///< low + 1, low + 2, ...
  falling,     ///< high, high - 1, ...
  one_behind,  ///< high - 1, high - 2, ...
  halved,      ///< low, low, low + 1, low + 1, ...
  alternating,
  last_differs,  ///< low, low, ..., low + 1
  last = last_differs,
};

/// A rule for inputs that can be followed at any size, so that what is learnt from a small input
/// holds for a large one: "sorted", "each edge joins i and i + 1", "an open grid".
struct InputShape {
  Style style;
  std::uint64_t seed = 0;
  /// By field, for the first half of each run and for the second. A count is halved by `middle`,
  /// made least by `lowest`, and otherwise left at its greatest.
  std::vector<std::array<Curve, 2>> curves;
};

InputShape random_shape(const Format& format, Random& random);
InputShape mutated(InputShape shape, Random& random);

/// The document of a shape whose counts go up to `most_count`. Nothing if it breaks the format.
std::optional<Document> document_of(const InputShape& shape, const FormatPtr& format,
                                    std::int64_t most_count);

}  // namespace gauntlet
