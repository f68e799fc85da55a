#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "reference/format/document.hpp"
#include "reference/format/format.hpp"

// What the builder works out about an input before that is whole.
namespace gauntlet {

/// Once an input has about this many bytes, its repeats and arrays end early where they may.
inline constexpr std::int64_t roomy_input_bytes = 16 << 20;

/// About how many bytes a value takes, with the space after it.
std::int64_t bytes_of(const Field& field, std::int64_t value);

/// The greatest cap on counts under which a document takes at most about `roomy_input_bytes`.
std::int64_t roomy_count(const Format& format);

/// The greatest value of `field` that keeps `term` within `limit`, with later fields at their
/// least.
std::int64_t greatest_factor(const Format& format, const Expression& term, FieldId field,
                             Range range, Wide limit, Bindings at);

/// Whether the item just made starts with what ends its run. `sizes` are those of the columns
/// before that item.
bool looks_like_ending(const Document& document, const Sequence& run,
                       const std::vector<std::size_t>& sizes, const Bindings& at);

}  // namespace gauntlet
