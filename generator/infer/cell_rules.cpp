#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "generator/infer/boards.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

/// Whether `test(row, column)` is true of every cell.
template <typename Test>
bool all_cells(const Board& board, const Test& test) {
  for (std::size_t row = 0; row < board.size(); ++row) {
    for (std::size_t column = 0; column < board[row].size(); ++column) {
      if (!test(row, column)) return false;
    }
  }
  return true;
}

bool is_square(const Board& board) {
  return std::ranges::all_of(board, [&](const auto& row) { return row.size() == board.size(); });
}

class CellRules {
 public:
  explicit CellRules(const Boards& boards) : boards_(boards) {}

  void add() {
    if (rows_ != no_node && !tally_.empty()) add_shape();
    if (tally_.size() <= (boards_.is_string ? 7U : 4U)) add_marks();
    add_cell_hunches(boards_);
    if (!boards_.is_string) return;
    add_alphabets();
    if (rows_ == no_node) add_spelling();
  }

 private:
  void add_shape() {
    const auto largest = std::ranges::max_element(boards_.all, {}, &Board::size);
    if (largest->front().empty() || tally_.size() < 2) return;
    const auto side = static_cast<double>(largest->size());
    const std::int64_t corner = largest->front().front();
    const auto has_border = [corner](const Board& board) {
      return all_cells(board, [&](std::size_t row, std::size_t column) {
        return board[row][column] == corner ||
               (row > 0 && row + 1 < board.size() && column > 0 && column + 1 < board[row].size());
      });
    };
    if (boards_.keep("border " + boards_.values_text(corner), "border", std::pow(0.5, side),
                     has_border))
      return;
    const Table& table = keeper_.table;
    if (count_text(table.node(rows_).count) == count_text(table.node(boards_.line).count)) {
      boards_.keep("symmetric", "symmetric", std::pow(0.5, side * (side - 1) / 2),
                   [](const Board& board) {
                     return is_square(board) && all_cells(board, [&](auto row, auto column) {
                              return board[row][column] == board[column][row];
                            });
                   });
      const double chance = std::pow(tally_.size() > 2 ? 0.3 : 0.6, side);
      const auto has_diagonal = [corner](const Board& board) {
        return all_cells(board, [&](auto row, auto column) {
          return row != column || board[row][row] == corner;
        });
      };
      if (const Trait* diagonal = boards_.keep("diagonal " + boards_.values_text(corner),
                                               "diagonal", chance, has_diagonal)) {
        // In a table of distances, only the diagonal is zero.
        const std::int64_t rows = std::ssize(table[rows_].items);
        if (!boards_.is_string && corner == 0 && tally_.begin()->first == 0 &&
            tally_.begin()->second == rows) {
          const auto is_apart = [field = field_, rows = rows_](const Table& other) {
            return std::ranges::count_if(other[field].values, [](auto value) {
                     return value < 1;
                   }) <= std::ssize(other[rows].items);
          };
          const Width last = diagonal->last;
          if (!keeper_.findings.has(field_, Trait::Kind::low))
            keeper_.findings.add_bound(field_, Trait::Kind::low, 1, last).holds = is_apart;
        }
        return;
      }
    }
    if (tally_.size() > 3) return;
    const std::string last = fmt::format("{}, {}", count_text(table.node(rows_).count),
                                         count_text(table.node(boards_.line).count));
    Trait* corners =
        boards_.keep(fmt::format("at(1, 1) {0} at({1}) {0}", boards_.values_text(corner), last),
                     "corners", 0.55, [corner](const Board& board) {
                       return !board[0].empty() && board[0][0] == corner && !board.back().empty() &&
                              board.back().back() == corner;
                     });
    if (corners) corners->is_hunch &= tally_.size() == 2 && side > 2;
  }

  void add_marks() {
    std::int64_t cells = 0;
    for (const auto& [value, times] : tally_) cells += times;
    // A lone letter stands out the more, the more often the others come.
    const double crowd =
        static_cast<double>(cells) / static_cast<double>(boards_.all.size() * tally_.size());
    const double chance = std::min(1.0, (rows_ == no_node    ? 3
                                         : boards_.is_string ? 0.3
                                                             : 8) /
                                            crowd / crowd);
    for (const auto& entry : tally_) {
      const std::int64_t value = entry.first;
      Trait* once = boards_.keep("once " + boards_.values_text(value), "once",
                                 rows_ == no_node ? std::max(chance, 0.55) : chance,
                                 [=](const Board& board) { return times_in(board, value) == 1; });
      if (once) once->is_hunch = false;
      if (once && once->last != dormant) {
        marks_.emplace(static_cast<char>(value), *once);
      } else if (rows_ != no_node || tally_.size() <= 3) {
        const bool is_scarce = !once && rows_ != no_node && boards_.is_string &&
                               tally_.size() > 2 && entry.second < cells / std::ssize(tally_);
        // Among a few values that recur, each may have a part to play.
        const bool recurs = tally_.size() > 1 && (crowd > 1.5 || (crowd > 1 && tally_.size() == 2));
        boards_.keep("some " + boards_.values_text(value), "some",
                     is_scarce ? 0.5
                     : recurs  ? unlikely_rule
                               : 1,
                     [=](const Board& board) { return times_in(board, value) > 0; });
      }
    }
  }

  void add_alphabet(const std::set<char>& allowed, Width last) const {
    keeper_.findings.traits.push_back(
        {.node = field_,
         .kind = Trait::Kind::alphabet,
         .last = last,
         .text = alphabet_text(allowed),
         .broken = mark(field_) + " has a character that no sample has",
         .holds = [allowed, field = field_](const Table& table) {
           return std::ranges::all_of(table[field].words, [&](std::string_view word) {
             return std::ranges::all_of(word, [&](char one) { return allowed.contains(one); });
           });
         }});
  }

  /// Whether a few characters come so often that there may be no others.
  bool seems_complete() const {
    std::int64_t cells = 0;
    std::int64_t lone = 0;
    for (const auto& [value, times] : tally_) {
      cells += times;
      lone += times == 1 ? 1 : 0;
    }
    return tally_.size() <= 16 && 8 * lone <= cells;
  }

  /// Letters that came only once suggest that there are more than the samples show.
  void add_alphabets() const {
    std::set<char> seen;
    for (const auto& [value, times] : tally_) {
      if (' ' <= value && value <= '~') seen.insert(static_cast<char>(value));
    }
    if (seen.empty()) seen = {'a'};
    std::set<char> narrow = seen;
    std::set<char> likely = seen;
    std::set<char> possible = seen;
    const Statement* statement = keeper_.clues.statement;
    for (const std::string_view range : {"a-z", "A-Z", "0-9"}) {
      const auto first = tally_.lower_bound(range[0]);
      const auto end = tally_.upper_bound(range[2]);
      const auto kinds = std::distance(first, end);
      const auto lone = std::count_if(first, end, [&](const auto& entry) {
        return entry.second == 1 && !marks_.contains(static_cast<char>(entry.first));
      });
      const bool is_stated = kinds > (range[0] == '0' ? 2 : 0) && statement &&
                             statement->alphabet.find(range) != std::string::npos;
      const bool is_prefix = kinds >= 3 && first->first <= range[0] + 1 &&
                             std::prev(end)->first < range[0] + kinds + 1;
      for (char one = range[0]; one <= range[2]; ++one) {
        if (kinds >= 8 || is_stated) narrow.insert(one);
        if (kinds >= 8 || is_stated || (kinds >= 4 && lone > 0) || (is_prefix && range[0] == 'a'))
          likely.insert(one);
        if (kinds > 0) possible.insert(one);
      }
    }
    if (narrow != seen && marks_.empty() && seems_complete()) {
      add_alphabet(seen, dormant);
      keeper_.findings.traits.back().is_hunch = true;
    }
    if (!marks_.empty() && marks_.size() < seen.size()) {
      std::set<char> unmarked = narrow;
      Width last = far;
      for (const auto& [character, once] : marks_) {
        unmarked.erase(character);
        last = std::min(last, once.last);
      }
      add_alphabet(narrow, last);
      Trait& trait = keeper_.findings.traits.back();
      trait.text = alphabet_text(unmarked);
      trait.broken.clear();
      trait.holds = [spelled = trait.holds, marks = marks_](const Table& table) {
        return spelled(table) &&
               std::ranges::all_of(marks, [&](const auto& one) { return one.second.holds(table); });
      };
    }
    add_alphabet(narrow, as_sampled);
    add_alphabet(likely, far);
    add_alphabet(possible, unbounded);
    for (char one = keeper_.table.node(field_).type == Node::Type::text ? ' ' : '!'; one <= '~';
         ++one) {
      possible.insert(one);
    }
    add_alphabet(possible, unbounded);
    keeper_.findings.traits.back().broken.clear();
  }

  void add_spelling() const {
    using Row = std::vector<std::int64_t>;
    const auto add_for_row = [&](const std::string& text, double chance, const auto& test) {
      boards_.keep(text, "spelling", chance,
                   [test](const Board& board) { return board[0].empty() || test(board[0]); });
    };
    const auto is_within = [&](char first, char last) {
      return !tally_.empty() && tally_.begin()->first >= first && tally_.rbegin()->first <= last;
    };
    if (tally_.contains(' ')) {
      add_for_row("trimmed", 1e-4,
                  [](const Row& row) { return row.front() != ' ' && row.back() != ' '; });
      add_for_row("without \"  \"", 1e-4,
                  [](const Row& row) { return std::ranges::search_n(row, 2, ' ').empty(); });
    } else if (is_within('0', '9')) {
      const bool is_number = !keeper_.table.node(field_).count.is_written() && tally_.size() > 2;
      add_for_row("first " + std::string(is_within('0', '1') ? "[1]" : "[1-9]"),
                  is_number ? 0.01 : 0.6, [](const Row& row) { return row.front() != '0'; });
    } else if (is_within('(', ')')) {
      add_for_row("balanced", 0.1, [](const Row& row) {
        std::int64_t depth = 0;
        return std::ranges::all_of(row,
                                   [&](auto one) { return (depth += one == '(' ? 1 : -1) >= 0; }) &&
               depth == 0;
      });
    }
  }

  const Boards& boards_;
  const RuleKeeper& keeper_ = boards_.keeper;
  const NodeId field_ = boards_.field;
  const NodeId rows_ = boards_.rows;
  const Tally& tally_ = boards_.tally;
  std::map<char, Trait> marks_;
};

/// Words that come again and again may be all that there are. Each that came only once says not.
void add_vocabulary(const RuleKeeper& keeper, NodeId field) {
  constexpr std::size_t most_words = 13;
  const std::vector<std::string_view>& seen = keeper.table[field].words;
  std::map<std::string, int, std::less<>> times;
  for (const std::string_view word : seen) {
    ++times[std::string(word)];
    if (times.size() > most_words || word.find_first_of("{},\" ") != word.npos) return;
  }
  const Node& node = keeper.table.node(field);
  const std::int64_t longest = std::ranges::max(keeper.table[field].values);
  const bool is_row =
      node.count.field != no_node || (keeper.table.rows_around(field) != no_node && longest > 3);
  if (is_row || longest == 1) return;
  const bool recur = 2 * seen.size() >= 3 * times.size();
  std::string words;
  double lone = 0.5;
  for (const auto& [word, count] : times) {
    words += (words.empty() ? "{" : " ") + word;
    lone += count == 1 ? 1 : 0;
  }
  keeper.findings.traits.push_back(
      {.node = field,
       .kind = Trait::Kind::words,
       .last = !recur                                            ? dormant
               : lone / static_cast<double>(seen.size()) <= 0.13 ? far
                                                                 : rounded,
       .text = words + "}",
       .broken = mark(field) + " is a word that no sample has",
       .holds =
           [times, field](const Table& table) {
             return std::ranges::all_of(table[field].words,
                                        [&](auto word) { return times.contains(word); });
           },
       // Words of one length are often codes, such as JAN and FEB.
       .is_hunch = times.size() > 1 && longest == std::ranges::min(keeper.table[field].values)});
}

}  // namespace

void add_cell_rules(const RuleKeeper& keeper, NodeId field) {
  const Node& node = keeper.table.node(field);
  const bool is_item = keeper.table.node(keeper.table[field].parent).kind == Node::Kind::array;
  if (node.is_string() && !keeper.table[field].words.empty()) add_vocabulary(keeper, field);
  if (node.is_string() || (is_item && node.is_integer())) CellRules({keeper, field}).add();
}

}  // namespace gauntlet::infer
