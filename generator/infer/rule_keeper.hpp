#pragma once

#include <functional>
#include <optional>
#include <string>

#include "generator/infer/traits.hpp"

namespace gauntlet::infer {

/// The probability that samples obey a rule by chance alone, or nothing if they break it.
using Chance = std::function<std::optional<double>(const Table&)>;

/// The chance to give a rule that the samples say little for, but that is worth a hunch.
inline constexpr double unlikely_rule = 0.9;

/// Turns each rule that all samples obey into a trait. The likelier it is to be chance, the sooner
/// it is dropped.
struct RuleKeeper {
  const Table& table;
  const Clues& clues;
  Findings& findings;

  /// `wording` is the rule's name in Statement::stances. Null if a sample breaks the rule.
  Trait* keep(Trait trait, std::string_view wording, const Chance& chance) const;
};

/// Orders, repeats and graphs.
void add_list_rules(const RuleKeeper& keeper, NodeId list);

/// The alphabet of a string, or the values of a word, and the marks in a string, a grid or a table.
void add_cell_rules(const RuleKeeper& keeper, NodeId field);

}  // namespace gauntlet::infer
