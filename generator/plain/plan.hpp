#pragma once

#include <cstdint>
#include <utility>

#include "generator/plain/style.hpp"
#include "reference/format/document.hpp"
#include "reference/format/format.hpp"

// Rules that chance would seldom meet are met by planning the columns of a whole run at once.
namespace gauntlet {

/// Values of `range` that keep `rule`: distinct, or in an order. Fewer than `length` if no more
/// fit.
Column plan_values(Constraint::Kind rule, Range range, std::int64_t length,
                   const ValueSource& source, Random& random);

/// The two ends of edges that keep all the rules of `sequence`. Fewer than `length` if no more
/// fit, and more if the vertices must be connected and that takes more.
std::pair<Column, Column> plan_edges(const Format& format, const Sequence& sequence, Range vertices,
                                     std::int64_t length, Shape shape, Random& random);

}  // namespace gauntlet
