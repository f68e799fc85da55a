#include "generator/infer/boards.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace gauntlet::infer {

std::vector<Board> boards_of(const Table& table, NodeId field, NodeId rows) {
  Board all(table.node(field).is_string() ? 0 : table[table[field].home].values.size());
  if (table.node(field).is_string()) {
    for (const std::string_view word : table[field].words)
      all.emplace_back(word.begin(), word.end());
  } else {
    const std::vector<Seen::Item>& items = table[table[field].home].items;
    for (std::size_t cell = 0; cell < items.size(); ++cell) {
      all[items[cell].outer].push_back(table[field].values[cell]);
    }
  }
  std::vector<Board> boards;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (rows == no_node || table[rows].items[row].index == 1) boards.emplace_back();
    boards.back().push_back(std::move(all[row]));
  }
  return boards;
}

Tally tally_of(std::span<const Board> boards) {
  Tally tally;
  for (const Board& board : boards) {
    for (const auto& row : board) {
      for (const std::int64_t cell : row) ++tally[cell];
    }
  }
  return tally;
}

std::int64_t times_in(const Board& board, std::int64_t value) {
  std::int64_t times = 0;
  for (const auto& row : board) times += std::ranges::count(row, value);
  return times;
}

std::string alphabet_text(std::set<char> characters) {
  std::string text;
  for (const std::string_view range : {"az", "AZ", "09"}) {
    for (char first = range[0]; first <= range[1]; ++first) {
      if (characters.erase(first) == 0) continue;
      char last = first;
      while (last < range[1] && characters.erase(static_cast<char>(last + 1)) > 0) ++last;
      text += first;
      if (last > first + 1) text += '-';
      if (last > first) text += last;
    }
  }
  if (characters.erase('.') > 0) text.insert(0, ".");
  const bool has_dash = characters.erase('-') > 0;
  const bool has_space = characters.erase(' ') > 0;
  for (const char other : characters) {
    if (std::string_view("]\\^,").find(other) != std::string_view::npos) text += '\\';
    text += other;
  }
  return "[" + text + (has_dash ? "-" : "") + (has_space ? " ]" : "]");
}

std::string Boards::values_text(std::int64_t value) const {
  return is_string ? alphabet_text({static_cast<char>(value)}) : fmt::format("{{{}}}", value);
}

Trait Boards::rule(std::string text) const {
  return {.node = whole,
          .kind = rows == no_node ? Trait::Kind::rule : Trait::Kind::cells,
          .text = std::move(text)};
}

Trait* Boards::keep(std::string text, std::string_view wording, double chance,
                    const std::function<bool(const Board&)>& test) const {
  Trait trait = rule(std::move(text));
  trait.broken = fmt::format("{} breaks \"{}\", which every sample keeps", mark(field), trait.text);
  return keeper.keep(
      std::move(trait), wording, [chance, test, id = field, repeat = rows](const Table& table) {
        const std::vector<Board> boards = boards_of(table, id, repeat);
        return std::ranges::all_of(boards, test) ? std::optional(std::pow(chance, boards.size()))
                                                 : std::nullopt;
      });
}

}  // namespace gauntlet::infer
