#pragma once

#include <cstdint>
#include <optional>

#include "generator/edit/draft.hpp"
#include "generator/random.hpp"

// Meeting conditions, rules about cells and floors under sums by changing values afterwards.
namespace gauntlet {

/// A value of `range` near `wanted` that meets the condition of a field, if one is found.
/// It overwrites that field's value in `at`.
std::optional<std::int64_t> nearest_allowed(const Format& format, FieldId field, Range range,
                                            std::int64_t wanted, Bindings& at);

enum class Mending : std::uint8_t {
  least,  ///< After an edit: as few values change as may be.
  anew,   ///< For a new document: how many cells hold a value is drawn from what the rule allows.
};

/// Whether a format has any rule that `mend` meets.
bool needs_mending(const Format& format);

/// Changes values, and no count, so that the rules about cells and the floors under sums hold.
/// Where rules clash, some may stay broken.
void mend(Draft& draft, Mending mending, Random& random);

}  // namespace gauntlet
