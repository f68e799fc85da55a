#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "generator/infer/table.hpp"
#include "reference/format/format.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

using WordList = std::vector<std::string_view>;

template <typename Change>
void for_each_node(Node& node, const Change& change) {
  for (Node& part : node.parts) for_each_node(part, change);
  change(node);
}

bool is_punctuation(std::string_view run) {
  return !looks_numeric(run) && std::isalpha(static_cast<unsigned char>(run.front())) == 0;
}

Node literal_node(std::string_view word) {
  return {.kind = Node::Kind::literal, .word = std::string(word)};
}

/// For words such as `[1,2,3]` and `4,5`.
std::optional<Node> as_comma_list(const WordList& words) {
  const bool is_bracketed = words.front().starts_with('[');
  std::set<std::int64_t> lengths;
  for (std::string_view word : words) {
    if (is_bracketed && (!word.starts_with('[') || !word.ends_with(']'))) return std::nullopt;
    if (is_bracketed) word = word.substr(1, word.size() - 2);
    if (word.find_first_not_of("0123456789,-") != std::string_view::npos) return std::nullopt;
    lengths.insert(std::count(word.begin(), word.end(), ','));
  }
  if (*lengths.rbegin() == 0 || (!is_bracketed && lengths.size() == 1 && *lengths.begin() < 3)) {
    return std::nullopt;
  }
  const Node list{
      .kind = Node::Kind::array, .count = {Count::Kind::open}, .parts = {{}}, .commas = true};
  if (!is_bracketed) return Node{.kind = Node::Kind::compound, .parts = {list}};
  return Node{.kind = Node::Kind::compound, .parts = {literal_node("["), list, literal_node("]")}};
}

/// For words that are all built alike, such as `12:30` and `e4`.
std::optional<Node> as_compound(const WordList& words) {
  constexpr std::size_t most_runs = 15;
  const WordList model = runs_of(words.front());
  const bool has_literal = std::any_of(model.begin(), model.end(), is_punctuation);
  if (model.size() < 2 || model.size() > most_runs || (!has_literal && words.size() < 2) ||
      std::none_of(model.begin(), model.end(), looks_numeric)) {
    return std::nullopt;
  }
  const auto agree = [](std::string_view one, std::string_view other) {
    if (is_punctuation(one) || is_punctuation(other)) return one == other;
    return looks_numeric(one) == looks_numeric(other);
  };
  for (const std::string_view word : words) {
    const WordList runs = runs_of(word);
    if (!std::equal(runs.begin(), runs.end(), model.begin(), model.end(), agree))
      return std::nullopt;
  }
  Node compound{.kind = Node::Kind::compound};
  for (const std::string_view run : model) {
    compound.parts.push_back(is_punctuation(run) ? literal_node(run) : Node{});
  }
  return compound;
}

/// The field that states the lengths of a string or a list: one that counts nothing else, if any.
std::optional<Count> stated_length(const Table& table, NodeId id,
                                   const std::vector<std::int64_t>& lengths) {
  const bool varies = std::set(lengths.begin(), lengths.end()).size() > 1;
  if (!varies && lengths.front() < 2) return std::nullopt;
  std::optional<Count> found;
  for (const auto& [factor, offset] : {std::pair{1, 0}, {1, -1}, {2, 0}}) {
    for (const NodeId other : table.integers_before(id)) {
      bool agrees = !found || (table.is_count(found->field) && !table.is_count(other));
      for (std::size_t cell = 0; agrees && cell < lengths.size(); ++cell) {
        agrees = Wide{table.beside(id, cell, other)} * factor + offset == lengths[cell];
      }
      if (agrees) found = Count{Count::Kind::scaled, other, no_node, factor, offset};
    }
    if (found || (!varies && lengths.front() < 6)) break;
  }
  return found;
}

/// Whether words that all look like numbers are numbers, and if so how they are written.
bool type_as_number(const Table& table, Node& field, bool has_stated_length) {
  const WordList& words = table[field.id].words;
  std::size_t shortest = SIZE_MAX;
  std::size_t longest = 0;
  bool is_padded = false;
  bool is_binary = true;
  int places = 0;
  for (const std::string_view word : words) {
    const std::optional<Number> number = number_in(word);
    if (!number) return false;
    places = std::max(places, number->places);
    is_padded |= number->padded;
    is_binary &= word.find_first_not_of("01") == std::string_view::npos;
    shortest = std::min(shortest, word.size());
    longest = std::max(longest, word.size());
  }
  const Node& parent = table.node(table[field.id].parent);
  if (places > 0) {
    field.places = places;
    return places <= max_decimal_places && longest + places <= 24;
  }
  if (shortest == 2 && longest == 2 && parent.kind == Node::Kind::compound) {
    const bool is_clock = std::any_of(parent.parts.begin(), parent.parts.end(),
                                      [](const Node& part) { return part.word == ":"; });
    if (is_padded || is_clock) field.width = 2;
    return true;
  }
  if (table.is_count(field.id)) return true;
  // Digits alone on a line, as many as a field says, are a row of cells.
  const bool is_row = has_stated_length && parent.parts.size() == 1 &&
                      parent.kind == Node::Kind::line && (longest >= 3 || is_binary);
  const auto is_round = [](std::string_view word) { return word.find('1', 1) == word.npos; };
  const bool is_bits = is_binary && longest >= (words.size() > 1 ? 3 : 4) &&
                       !std::all_of(words.begin(), words.end(), is_round);
  return !is_padded && !is_row && !is_bits;
}

void choose_type(const Table& table, Node& field, bool digits_are_text) {
  const WordList& words = table[field.id].words;
  field.count = {Count::Kind::open};
  if (words.empty()) return;
  std::vector<std::int64_t> lengths;
  for (const std::string_view word : words) lengths.push_back(std::ssize(word));
  const std::optional<Count> stated = stated_length(table, field.id, lengths);
  if (field.type != Node::Type::text) {
    field.type = Node::Type::number;
    const Node& parent = table.node(table[field.id].parent);
    const bool is_text = digits_are_text && !table.is_count(field.id) &&
                         parent.kind == Node::Kind::line && parent.parts.size() == 1;
    if (!is_text && type_as_number(table, field, stated.has_value())) return;
    field.places = 0;
    field.type = Node::Type::string;
  }
  if (stated) {
    field.count = *stated;
  } else if (std::set(lengths.begin(), lengths.end()).size() == 1 &&
             (lengths.size() >= 4 || (lengths.front() == 1 && lengths.size() >= 2))) {
    field.count = {.offset = lengths.front()};
  }
}

/// Whether the lines of a repeat are commands that a number picks, as `1 i x` and `2 l r` are: the
/// same column then holds numbers of quite another size.
bool holds_commands(const Table& table, const Node& repeat) {
  if (repeat.kind != Node::Kind::repeat || repeat.parts.size() != 1 ||
      repeat.parts[0].kind != Node::Kind::line)
    return false;
  const std::vector<Node>& fields = repeat.parts[0].parts;
  const auto is_value = [&](const Node& field) {
    return field.is_integer() && !table.is_count(field.id) &&
           std::ranges::all_of(table[field.id].words,
                               [](auto word) { return number_in(word).has_value(); });
  };
  if (fields.size() < 3 || !std::ranges::all_of(fields, is_value) ||
      table[fields[0].id].values.size() < 4)
    return false;
  const std::vector<std::int64_t>& picks = table[fields[0].id].values;
  if (std::ranges::min(picks) < 0 || std::ranges::max(picks) > 2) return false;
  return std::any_of(fields.begin() + 1, fields.end(), [&](const Node& field) {
    std::map<std::int64_t, Wide> largest;
    for (std::size_t line = 0; line < picks.size(); ++line) {
      const Wide value = table[field.id].values[line];
      largest[picks[line]] = std::max({largest[picks[line]], value, -value});
    }
    const auto [least, most] =
        std::ranges::minmax_element(largest, {}, [](const auto& entry) { return entry.second; });
    return most->second > 10 * std::max<Wide>(least->second, 1);
  });
}

void split_commands(Node& root, const Table& table) {
  Node split = root;
  for_each_node(split, [&](Node& node) {
    if (holds_commands(table, table.node(node.id)))
      node.parts = {{.kind = Node::Kind::choice, .id = node.parts[0].id}};
  });
  root = std::move(split);
}

bool add_alternatives(Node& root, std::span<const Sample> samples) {
  Reader reader;
  for (const Sample& sample : samples) {
    Cursor at{&sample};
    if (!reader.read(root, at)) return false;
  }
  for_each_node(root, [&](Node& node) {
    if (node.kind != Node::Kind::choice) return;
    for (const auto& [word, arity] : reader.arities[node.id]) {
      node.parts.push_back({.kind = Node::Kind::alternative,
                            .word = std::string(word),
                            .parts = std::vector<Node>(arity)});
    }
  });
  renumber(root);
  return true;
}

void split_words(Node& root, const Table& table) {
  Node split = root;
  for_each_node(split, [&](Node& node) {
    const Seen& seen = table[node.id];
    if (node.kind != Node::Kind::field || node.type == Node::Type::text || seen.words.empty() ||
        table.node(seen.parent).kind == Node::Kind::array || table.is_count(node.id) ||
        std::all_of(seen.words.begin(), seen.words.end(), looks_numeric)) {
      return;
    }
    std::optional<Node> compound = as_comma_list(seen.words);
    if (!compound) compound = as_compound(seen.words);
    if (compound) node = *std::move(compound);
  });
  renumber(split);
  root = std::move(split);
}

}  // namespace

std::optional<Node> refined(Node root, std::span<const Sample> samples, bool digits_are_text) {
  if (const std::optional<Table> plain = Table::of(root, samples)) split_commands(root, *plain);
  if (!add_alternatives(root, samples)) return std::nullopt;
  std::optional<Table> table = Table::of(root, samples);
  if (!table) return std::nullopt;
  split_words(root, *table);
  table = Table::of(root, samples);
  if (!table) return std::nullopt;
  for_each_node(root, [&](Node& node) {
    const std::vector<std::int64_t>& values = (*table)[node.id].values;
    if (node.kind == Node::Kind::field) choose_type(*table, node, digits_are_text);
    if (node.commas) node.count = stated_length(*table, node.id, values).value_or(node.count);
  });
  return root;
}

}  // namespace gauntlet::infer
