#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "generator/edit/draft.hpp"

// Meeting the rules that order the values of a run, or keep them apart, with the least change.
namespace gauntlet {

/// Sorts values as `order` asks. For a strict order they are moved apart within `range`.
void put_in_order(std::span<std::int64_t> values, Range range, Constraint::Kind order);

/// Moves equal values apart within `range`, and keeps their pattern. `places` lists every place,
/// and of two equal values the one listed first stays the lower.
void make_distinct(std::span<std::int64_t> values, Range range, std::vector<std::size_t> places);

/// Puts each run of a field in an order, or makes its values distinct.
void order_runs(Draft& draft, FieldId field, Constraint::Kind rule);

/// Does so for each rule of the format that is about the order of one field.
void meet_order_rules(Draft& draft);

/// The `result` of an edit, put in order if it breaks a rule. Nothing unless it is then legal, and
/// differs from `original`.
std::optional<Document> legal_change(std::optional<Document> result, const Document& original);

}  // namespace gauntlet
