#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "generator/infer/rule_keeper.hpp"

namespace gauntlet::infer {

/// The characters or numbers of one string, array, grid or table, by row.
using Board = std::vector<std::vector<std::int64_t>>;
using Tally = std::map<std::int64_t, std::int64_t>;

/// `field` is a string or an array's item. With `rows`, each list of that repeat is one board.
std::vector<Board> boards_of(const Table& table, NodeId field, NodeId rows);

Tally tally_of(std::span<const Board> boards);

std::int64_t times_in(const Board& board, std::int64_t value);

/// `[a-z.]`. A letter or a dot comes first, since shrinking prefers what does.
std::string alphabet_text(std::set<char> characters);

/// The boards that the samples have for one field.
struct Boards {
  const RuleKeeper& keeper;
  NodeId field = no_node;
  bool is_string = keeper.table.node(field).is_string();
  NodeId line = is_string ? field : keeper.table[field].parent;  ///< The string, or the array.
  NodeId rows = keeper.table.rows_around(line);
  NodeId whole = rows == no_node ? line : rows;  ///< The node that a rule about them stands on.
  std::vector<Board> all = boards_of(keeper.table, field, rows);
  Tally tally = tally_of(all);

  /// `[x]` or `{7}`.
  std::string values_text(std::int64_t value) const;
  /// A rule about the cells of each, with nothing but its place and its text.
  Trait rule(std::string text) const;
  /// As RuleKeeper::keep. `chance` is that of each board that passes `test`.
  Trait* keep(std::string text, std::string_view wording, double chance,
              const std::function<bool(const Board&)>& test) const;
};

/// Adds hunches about how often a value comes, and where.
void add_cell_hunches(const Boards& boards);

}  // namespace gauntlet::infer
