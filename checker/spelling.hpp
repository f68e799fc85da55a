#pragma once

#include <optional>
#include <span>

#include "checker/phrase.hpp"

namespace gauntlet {

struct Slip {
  Phrase right;
  Phrase written;
};

/// The first line that differs, if all have the right numbers amid wording that is slightly off.
std::optional<Slip> find_slip(const Attempt& failure);

/// Tells a slip in fixed text from a computed word that happens to be close, such as "possible"
/// for "impossible" or "abca" for "abcb".
bool is_habit(const Slip& slip, const Attempt& failure, std::span<const Attempt> others);

}  // namespace gauntlet
