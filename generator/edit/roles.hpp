#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "reference/format/format.hpp"

namespace gauntlet {

/// A field that says how many things there are: robots, columns, vertices, test cases.
struct Dimension {
  FieldId field = 0;
  std::vector<SequenceId> counted;  ///< Those whose length follows from it.
  std::vector<FieldId> references;  ///< Those that name one of its things, like `x: 1..A`.
  std::int64_t first_label = 1;     ///< What a reference calls the first thing.
};

/// Outer ones first, and within one item later ones first: the order in which cuts gain most.
std::vector<Dimension> dimensions_of(const Format& format);

/// Whether a dimension says how large an input is. K in `K: 1..10^9, a[N]: 1..K` does not, nor does
/// the kind of a query in `kind: 1..2, x[kind-1]: 1..N`.
bool is_a_size(const Format& format, const Dimension& dimension);

/// Whether the length of some sequence follows from this field.
bool is_count(const Format& format, FieldId field);

/// The field that is by itself the length of a sequence, like M in `repeat M`.
std::optional<FieldId> own_count(const Sequence& sequence);

/// The first rule about edges of a sequence, or null.
const Constraint* edge_rule(const Sequence& sequence);

/// The part of `range` that is left without the marks, such as characters that occur `once`.
Range unmarked_range(const Format& format, FieldId field, Range range = any_value);

/// A field's bounds for a whole run: its widest where they vary from item to item.
Range steady_range(const Format& format, FieldId id, const Bindings& at);

bool has_rule(const Sequence& sequence, Constraint::Kind kind);

}  // namespace gauntlet
