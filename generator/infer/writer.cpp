#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/infer/page.hpp"
#include "generator/infer/traits.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet::infer {
namespace {

class FormatWriter {
 public:
  FormatWriter(const Table& table, const std::vector<const Trait*>& traits)
      : table_(table), traits_(traits), ranges_(table.size(), any_value) {}

  std::string run() {
    write_block(table_.node(0), 0);
    return text_;
  }

 private:
  std::vector<const Trait*> traits_of(NodeId node, Trait::Kind kind) const {
    std::vector<const Trait*> found;
    for (const Trait* trait : traits_) {
      if (trait->node == node && trait->kind == kind) found.push_back(trait);
    }
    return found;
  }

  /// Each text with a space before it, leaving out a rule that an earlier one implies.
  std::string rules(NodeId node, Trait::Kind kind = Trait::Kind::rule) const {
    std::string text;
    for (const Trait* trait : traits_of(node, kind)) {
      const auto follows = [&](std::string_view weak, std::string_view strong) {
        return trait->text.starts_with(weak) &&
               text.find(std::string(strong) + trait->text.substr(weak.size())) != text.npos;
      };
      if (follows("", "") || follows("different", "simple") || follows("sorted", "increasing") ||
          follows("nonincreasing", "decreasing")) {
        continue;
      }
      text += " " + trait->text;
    }
    return text;
  }

  /// The tightest constant and the named bounds, less those that the others make needless.
  std::string bound(const Node& node, Trait::Kind side) {
    const bool is_low = side == Trait::Kind::low;
    const auto tighter = [is_low](Wide one, Wide other) {
      return is_low ? one > other : one < other;
    };
    std::vector<const Trait*> all = traits_of(node.id, side);
    // Of two links to one field only the first is said.
    std::ranges::stable_sort(
        all, tighter, [](const Trait* trait) { return trait->text.empty() ? 0 : trait->value; });
    const Trait* constant = nullptr;
    for (const Trait* trait : all) {
      if (!trait->text.empty()) continue;
      const bool insists = constant && trait->value == constant->value && trait->is_hunch;
      if (!constant || insists || tighter(trait->value, constant->value)) constant = trait;
    }
    const bool is_replaced = constant->yields && std::ranges::any_of(all, [](const Trait* trait) {
                               return !trait->text.empty() && !trait->yields;
                             });
    bool needs_constant = !is_replaced;
    std::int64_t reach = is_replaced ? (is_low ? INT64_MIN : INT64_MAX) : constant->value;
    std::vector<std::string> parts;
    std::vector<NodeId> named;
    for (const Trait* trait : all) {
      if (trait->text.empty() || std::ranges::count(parts, trait->text) > 0) continue;
      if (trait->other != no_node) {
        const Range other = ranges_[trait->other];
        const Wide loosest = Wide{is_low ? other.low : other.high} + trait->value;
        const Wide tightest = Wide{is_low ? other.high : other.low} + trait->value;
        if (std::ranges::count(named, trait->other) > 0) continue;
        if (needs_constant && !tighter(tightest, constant->value)) continue;
        if (!tighter(constant->value, loosest)) needs_constant = false;
        if (tighter(loosest, reach)) reach = any_value.nearest(loosest);
        named.push_back(trait->other);
      }
      parts.push_back(trait->text);
    }
    (is_low ? ranges_[node.id].low : ranges_[node.id].high) = reach;
    if (needs_constant) parts.push_back(number_text(constant->value, node.places));
    std::string text = parts.front();
    for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
      text = fmt::format("{}({}, {})", is_low ? "max" : "min", text, *part);
    }
    return text;
  }

  std::string range(const Node& node) {
    const std::string low = bound(node, Trait::Kind::low);
    return low + ".." + bound(node, Trait::Kind::high);
  }

  std::string length(const Node& node) {
    return node.count.is_written() ? count_text(node.count) : range(node);
  }

  std::string value(const Node& field) {
    if (const auto words = traits_of(field.id, Trait::Kind::words); !words.empty())
      return words[0]->text;
    if (field.is_string()) {
      return fmt::format("string({}) of {}{}", length(field), alphabet(field), rules(field.id));
    }
    std::string text = range(field);
    if (field.width > 0) text += fmt::format(" digits {}", field.width);
    const char* joint = " where ";
    for (const Trait* trait : traits_of(field.id, Trait::Kind::condition)) {
      text += std::exchange(joint, " and ") + trait->text;
    }
    return text;
  }

  const std::string& alphabet(const Node& field) const {
    return traits_of(field.id, Trait::Kind::alphabet)[0]->text;
  }

  std::string part(const Node& node) {
    if (node.kind == Node::Kind::literal) return literal_text(node.word);
    if (node.kind == Node::Kind::field) return mark(node.id) + ": " + value(node);
    if (node.kind == Node::Kind::compound) {
      std::vector<std::string> pieces;
      bool follows_field = false;
      for (const Node& piece : node.parts) {
        const bool is_field = piece.kind != Node::Kind::literal;
        if (std::exchange(follows_field, is_field) && is_field) pieces.emplace_back("\"\"");
        pieces.push_back(part(piece));
      }
      return fmt::to_string(fmt::join(pieces, " "));
    }
    const std::string count = length(node);
    std::string values = value(node.parts[0]) + (node.commas ? " sep \",\"" : "") + rules(node.id);
    if (values == "1.." + count + " distinct") values = "permutation";
    const bool is_closed = node.count.kind == Count::Kind::sentinel;
    return fmt::format("{}[{}]: {}{}", mark(node.parts[0].id), count, values,
                       is_closed ? ", " + literal_text(node.word) : "");
  }

  void write_line(const Node& line, int depth) {
    std::vector<std::string> parts;
    if (line.kind == Node::Kind::alternative) parts.push_back(literal_text(line.word));
    const std::vector<std::int64_t>& blanks = table_[line.id].values;
    if (!blanks.empty() && std::ranges::count(blanks, 0) == 0) write(depth, "\"\"");
    for (const Node& node : line.parts) parts.push_back(part(node));
    write(depth, fmt::to_string(fmt::join(parts, ", ")));
  }

  /// Writes a repeat as a grid or a table, if it is one.
  bool write_board(const Node& repeat, int depth) {
    const NodeId row = repeat.id + 2;
    const Node& node = table_.node(row);
    const std::string cells = rules(repeat.id, Trait::Kind::cells);
    const bool is_grid =
        node.is_string() && rules(repeat.id).empty() && traits_of(row, Trait::Kind::words).empty();
    if ((!is_grid && cells.empty()) || table_.rows_around(row) != repeat.id) return false;
    const Node& field = node.is_string() ? node : node.parts[0];
    write(depth, fmt::format("{}: {}({}, {}) of {}{}", mark(field.id),
                             node.is_string() ? "grid" : "table", length(repeat), length(node),
                             node.is_string() ? alphabet(node) : value(field), cells));
    return true;
  }

  void write_block(const Node& block, int depth) {
    for (const Node& node : block.parts) {
      if (node.kind == Node::Kind::choice) {
        write(depth, "one of:");
      } else if (node.kind != Node::Kind::repeat) {
        write_line(node, depth);
        continue;
      } else if (write_board(node, depth)) {
        continue;
      } else {
        const std::string end =
            node.count.kind == Count::Kind::open ? "end" : literal_text(node.word);
        write(depth, fmt::format("repeat {}{}{}:", length(node),
                                 node.count.is_written() ? "" : " until " + end, rules(node.id)));
      }
      write_block(node, depth + 1);
    }
  }

  void write(int depth, std::string_view line) {
    text_ += fmt::format("{:{}}{}\n", "", 2 * depth, line);
  }

  const Table& table_;
  const std::vector<const Trait*>& traits_;
  std::vector<Range> ranges_;  ///< How far each number that was written may reach.
  std::string text_;
};

}  // namespace

std::string literal_text(std::string_view word) {
  return '"' + rewritten(word, {{"\\", "\\\\"}, {"\"", "\\\""}}) + '"';
}

std::string write_format(const Table& table, const std::vector<const Trait*>& traits,
                         const std::map<NodeId, std::string>& names) {
  return with_names(FormatWriter(table, traits).run(), names);
}

}  // namespace gauntlet::infer
