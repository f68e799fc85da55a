#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "generator/infer/statement.hpp"
#include "generator/infer/table.hpp"

namespace gauntlet::infer {

/// The readings of a guess, from the narrow to the wide.
enum Width : std::uint8_t {
  dormant,     ///< No reading, unless the trusted program or the validator speaks for it.
  cautious,    ///< All that the samples have in common, however likely that is to be chance.
  as_sampled,  ///< Values as the samples have them, and the rules that seem to be meant.
  rounded,     ///< Bounds rounded outwards; rules that may well be chance are dropped.
  larger,      ///< Longer lists, and lists of one.
  far,         ///< As far as the programs seem to be built for.
  unbounded,   ///< Safe only with a validator.
};

/// One thing that may be true of all legal inputs. A reading is a layout and some of these.
struct Trait {
  enum class Kind : std::uint8_t {
    low,        ///< A bound on a number, or on the length of a string or a list.
    high,       ///< Likewise. It is `value`, or else `text`.
    alphabet,   ///< `text` holds each character. Of several, the first is the narrowest.
    words,      ///< `text` is a set of words.
    condition,  ///< `text` follows `where`.
    cells,      ///< `text` follows the grid or table that a repeat's rounds make.
    rule,       ///< `text` follows the node's values, or the count of its repeat.
  };

  NodeId node = no_node;
  Kind kind = Kind::rule;
  Width last = unbounded;  ///< The widest reading that keeps it.
  std::string text;        ///< With `mark` for each name.
  std::int64_t value = 0;
  /// A constant that yields goes unsaid beside a `text`; a `text` that yields lets one be said.
  bool yields = false;
  /// What is so in an input without it: "a is not sorted, as it is in every sample".
  std::string broken;
  std::function<bool(const Table&)> holds;
  NodeId other = no_node;    ///< Set if `text` is this field plus `value`.
  std::string_view wording;  ///< The name under which a statement may speak of it.
  /// Set on a dormant trait that is a rule in enough problems for the cautious reading to keep it.
  bool is_hunch = false;
  /// A hunch is left out if made-up inputs, as many as there are samples, keep it more often.
  double most_chance = 1;
  bool binds_shrinking = true;  ///< False if a shorter counterexample is worth the small risk.
};

inline Trait as_hunch(Trait trait, double most_chance = 1) {
  trait.most_chance = most_chance;
  trait.last = dormant;
  trait.is_hunch = true;
  return trait;
}

/// Stands for a node's name, which is chosen last.
std::string mark(NodeId id);

/// A number as a format writes it, such as `2*10^5` or `0.50`.
std::string number_text(std::int64_t digits, int places = 0);

/// A word in quotes.
std::string literal_text(std::string_view word);

/// A count as a format writes it.
std::string count_text(const Count& count);

/// What is known besides the samples.
struct Clues {
  const Statement* statement = nullptr;
  bool is_sketched = false;  ///< The samples were made from the statement, and show only a layout.
  bool digits_are_text = false;  ///< A number that stands alone and counts nothing is a string.
  std::vector<std::int64_t> capacities;  ///< The sizes of the arrays that the programs declare.
  std::int64_t largest_case = 0;   ///< The largest number that either program tests a value for.
  bool has_wide_integers = false;  ///< Whether the trusted program takes care to use 64 bits.
};

/// The traits of one layout as they are gathered, and the names that suit its nodes.
struct Findings {
  std::vector<Trait> traits;
  std::map<NodeId, std::string> names;
  std::vector<std::string> notes;
  double statement_fit = 0;   ///< How well a statement describes the layout, in bits.
  bool is_stated = false;     ///< Whether a statement gave any trait.
  std::string contradiction;  ///< Set if a sample breaks a bound that the statement gives.

  bool has(NodeId node, Trait::Kind kind) const;
  /// Adds that a node's values lie on one side of `value`.
  Trait& add_bound(NodeId node, Trait::Kind side, std::int64_t value, Width last);
};

/// Matches a statement's variables to fields, and adds what it claims of them.
void add_stated(const Table& table, const Statement& statement, Findings& findings);

/// Adds the rules that hold in all samples: orders, graphs, marks in a grid, alphabets.
void add_patterns(const Table& table, const Clues& clues, Findings& findings);

/// Adds the fields that bound an integer in all samples, as in `1 ≤ u ≤ N` and `l ≤ r`.
void add_links(const Table& table, const Clues& clues, NodeId id, Findings& findings);

/// Adds a bound on each side that has none yet, for each reading.
void add_bounds(const Table& table, const Clues& clues, Findings& findings);

/// Adds hunches: the bounds, links and rules that no sample breaks, and that have no trait yet.
void add_hunches(const Table& table, Findings& findings);

/// Adds hunches about an integer's arithmetic: primes, steps, and relations to earlier fields.
void add_conditions(const Table& table, NodeId id, Findings& findings);

/// The widest reading that keeps a rule, if samples would obey it by chance with this probability.
Width last_width_for(double chance);

/// Names the nodes that have no name yet.
void choose_names(const Table& table, Findings& findings);

/// `text` with a name for each mark.
std::string with_names(std::string_view text, const std::map<NodeId, std::string>& names);

/// The text of an `input.format`. `table` is of the samples.
std::string write_format(const Table& table, const std::vector<const Trait*>& traits,
                         const std::map<NodeId, std::string>& names);

}  // namespace gauntlet::infer
