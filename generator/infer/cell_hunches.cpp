#include <algorithm>

#include <fmt/format.h>

#include "generator/infer/boards.hpp"

namespace gauntlet::infer {
namespace {

void add_count(const Boards& boards, std::int64_t value, std::int64_t times) {
  const std::string values = boards.values_text(value);
  const std::string text =
      times == 1 ? "once " + values : fmt::format("count {0} {1}..{1}", values, times);
  const auto says_so = [&](const Trait& known) {
    return known.node == boards.whole && known.text == text &&
           (known.is_hunch || known.last != dormant);
  };
  if (std::ranges::any_of(boards.keeper.findings.traits, says_so)) return;
  boards.keep(text, "", unlikely_rule,
              [=](const Board& board) { return times_in(board, value) == times; });
}

/// A value that every sample has once, or every grid twice, among any number of others. Among many
/// numbers a mark lies at one end of their range.
void add_rare_values(const Boards& boards) {
  const bool is_row = boards.rows == no_node;
  const std::int64_t samples = std::ssize(boards.all);
  if (is_row ? samples < 3 || boards.keeper.table[boards.line].home != 0 : samples < 2) return;
  for (const auto& [value, times] : boards.tally) {
    const bool may_be_a_mark = boards.is_string || (!is_row && boards.tally.size() <= 6) ||
                               value == boards.tally.begin()->first ||
                               value == boards.tally.rbegin()->first;
    if (may_be_a_mark && (times == samples || (times == 2 * samples && !is_row)))
      add_count(boards, value, times / samples);
  }
}

/// A lone 0 or -1 among positive numbers marks a root, a start or a gap.
void add_root(const Boards& boards) {
  if (boards.tally.size() < 3) return;
  const std::int64_t least = boards.tally.begin()->first;
  if ((least != 0 && least != -1) || boards.tally.begin()->second != std::ssize(boards.all)) return;
  const bool comes_first =
      boards.keep("first " + boards.values_text(least), "", unlikely_rule, [=](const Board& board) {
        return !board[0].empty() && board[0][0] == least;
      }) != nullptr;
  if (comes_first || least == -1) add_count(boards, least, 1);
}

/// An earlier number may say how many cells hold some mark.
void add_stated_count(const Boards& boards, NodeId other, std::int64_t value) {
  Trait trait =
      boards.rule(fmt::format("count {0} {1}..{1}", boards.values_text(value), mark(other)));
  trait.holds = [=, whole = boards.whole, field = boards.field,
                 rows = boards.rows](const Table& table) {
    const std::vector<Board> all = boards_of(table, field, rows);
    if (all.size() != table[whole].values.size()) return false;
    for (std::size_t at = 0; at < all.size(); ++at) {
      if (times_in(all[at], value) != table.beside(whole, at, other)) return false;
    }
    return true;
  };
  if (trait.holds(boards.keeper.table))
    boards.keeper.findings.traits.push_back(as_hunch(std::move(trait), 0.3));
}

void add_no_repeats(const Boards& boards) {
  Trait* rule = boards.keep("distinct", "", unlikely_rule, [](const Board& board) {
    return std::ranges::all_of(tally_of({&board, 1}), [](auto one) { return one.second == 1; });
  });
  if (rule) *rule = as_hunch(*rule, boards.rows == no_node ? 0.1 : 0.3);
}

}  // namespace

void add_cell_hunches(const Boards& boards) {
  constexpr std::size_t most_marks = 7;
  add_rare_values(boards);
  if (!boards.is_string && boards.rows == no_node) return add_root(boards);
  add_no_repeats(boards);
  const Table& table = boards.keeper.table;
  for (const NodeId other : table.integers_before(boards.whole)) {
    if (table.is_count(other) || boards.tally.size() > most_marks) continue;
    for (const auto& entry : boards.tally) add_stated_count(boards, other, entry.first);
  }
}

}  // namespace gauntlet::infer
