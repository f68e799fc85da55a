#pragma once

#include <optional>

#include "generator/random.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// A legal document with its counts about `factor` times as large, as far as their bounds allow,
/// and with the same shape: what was sorted, periodic, a path, a star or at a bound still is.
/// Where the shape leaves a choice, `random` makes it. Nothing when it cannot grow.
std::optional<Document> grown(const Document& document, double factor, Random& random);

}  // namespace gauntlet
