#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "generator/guide/observation.hpp"
#include "generator/random.hpp"
#include "reference/format/document.hpp"

// Edits with an aim. What they return fits the format; nothing means that this try found no way.

namespace gauntlet {

/// Where 32-bit integers, doubles, unsigned 32-bit and 64-bit integers stop being exact.
inline constexpr std::array<std::int64_t, 4> overflow_limits{
    std::int64_t{1} << 31, std::int64_t{1} << 32, std::int64_t{1} << 53, INT64_MAX};

/// Guesses how a value that the program computed follows from the input (it is a value, a letter,
/// a sum, a product or an exclusive or), and changes the input so that it would be `wanted`.
std::optional<Document> steered(const Document& document, std::int64_t seen, std::int64_t wanted,
                                Random& random);

/// Brings the sum of one field, or the product of two values, to one of the `overflow_limits`.
std::optional<Document> steered_to_overflow(const Document& document, Random& random);

/// Puts some or all the values of one field at one of their bounds.
std::optional<Document> pushed_to_a_bound(const Document& document, Random& random);

}  // namespace gauntlet
