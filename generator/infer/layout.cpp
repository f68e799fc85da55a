#include "generator/infer/layout.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "generator/infer/table.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

constexpr std::size_t most_alternatives = 12;
constexpr double unwritten_count_bits = 4;
constexpr double misfit_bits = 3;
constexpr double unspent_count_bits = 8;

void assign_ids(Node& node, std::map<NodeId, NodeId>& renamed, NodeId& next) {
  if (node.count.field != no_node) node.count.field = renamed.at(node.count.field);
  if (node.count.other != no_node) node.count.other = renamed.at(node.count.other);
  node.id = renamed[node.id] = next++;
  for (Node& part : node.parts) assign_ids(part, renamed, next);
}

std::vector<std::string_view> between_commas(std::string_view word) {
  std::vector<std::string_view> items;
  for (std::size_t at = 0; at < word.size(); at += items.back().size() + 1) {
    items.push_back(word.substr(at, word.find(',', at) - at));
  }
  return items;
}

void spend(const Count& count, Cursor& at) {
  for (const NodeId field : {count.field, count.other}) {
    if (field != no_node) at.unspent.reset(field);
  }
}

}  // namespace

void renumber(Node& root) {
  std::map<NodeId, NodeId> renamed;
  NodeId next = 0;
  assign_ids(root, renamed, next);
}

std::vector<std::string_view> runs_of(std::string_view word) {
  const auto class_at = [word](std::size_t at) {
    const bool is_sign = word[at] == '-' && at + 1 < word.size() && is_digit(word[at + 1]) &&
                         (at == 0 || std::ispunct(static_cast<unsigned char>(word[at - 1])) != 0);
    if (is_sign || is_digit(word[at])) return 0;
    return std::isalpha(static_cast<unsigned char>(word[at])) != 0 ? 1 : 2;
  };
  std::vector<std::string_view> runs;
  for (std::size_t start = 0, at = 1; at <= word.size(); ++at) {
    if (at < word.size() && class_at(at) == class_at(start)) continue;
    runs.push_back(word.substr(start, at - start));
    start = at;
  }
  return runs;
}

std::int64_t Cursor::evaluate(const Count& count) const {
  const std::int64_t one = count.field == no_node ? 0 : counts[count.field];
  const std::int64_t other = count.other == no_node ? 0 : counts[count.other];
  if (one < 0 || other < 0) return -1;
  switch (count.kind) {
    case Count::Kind::fixed:
    case Count::Kind::scaled: return count.factor * one + count.offset;
    case Count::Kind::sum: return one + other;
    case Count::Kind::product: return one * other;
    case Count::Kind::power: return one > 24 ? -1 : (std::int64_t{1} << one) + count.offset;
    case Count::Kind::index: return index;
    default: return -1;
  }
}

bool Reader::read(const Node& node, Cursor& at) {
  ++work;
  switch (node.kind) {
    case Node::Kind::repeat: return read_repeat(node, at);
    case Node::Kind::choice: return read_choice(node, at);
    case Node::Kind::line: return read_line(node, at);
    default: return read_all(node, at);
  }
}

void Reader::settle(Cursor& at) {
  surprise += unspent_count_bits * static_cast<double>(std::exchange(at.unspent, {}).count());
}

bool Reader::read_all(const Node& node, Cursor& at) {
  return std::all_of(node.parts.begin(), node.parts.end(),
                     [&](const Node& part) { return read(part, at); });
}

bool Reader::read_repeat(const Node& node, Cursor& at) {
  const bool is_written = node.count.is_written();
  const std::int64_t rounds = is_written ? at.evaluate(node.count) : 0;
  if (rounds < 0 || rounds > std::ssize(*at.sample)) return false;
  spend(node.count, at);
  const auto is_over = [&](std::int64_t done) {
    if (is_written) return done == rounds;
    return at.at_end() || (node.count.kind == Count::Kind::sentinel && at.next().text == node.word);
  };
  const std::int64_t outer_index = at.index;
  std::int64_t done = 0;
  while (!is_over(done)) {
    const std::size_t start = at.line;
    at.index = ++done;
    if (table_) table_->begin_item(node.id, done);
    if (!read_all(node, at) || (!is_written && at.line == start)) return false;
  }
  at.index = outer_index;
  if (table_) table_->seen_[node.id].values.push_back(done);
  if (node.count.kind == Count::Kind::open) surprise += unwritten_count_bits;
  // A long stretch that no field counts may hide counts of its own.
  if (node.count.field == no_node) surprise += std::min(0.4 * static_cast<double>(done), 4.0);
  if (node.count.kind != Count::Kind::sentinel) return true;
  if (at.at_end()) return false;
  ++at.line;
  return true;
}

bool Reader::read_choice(const Node& node, Cursor& at) {
  if (at.at_end()) return false;
  const Words words = (*at.sample)[at.line++].words;
  if (node.parts.empty()) {
    auto& known = arities[node.id];
    const auto [entry, is_new] = known.emplace(words[0], words.size() - 1);
    if (is_new) surprise += 1.5 + static_cast<double>(words.size());
    return entry->second == words.size() - 1 && known.size() <= most_alternatives;
  }
  const auto chosen = std::find_if(node.parts.begin(), node.parts.end(),
                                   [&](const Node& part) { return part.word == words[0]; });
  if (chosen == node.parts.end()) return false;
  if (table_) table_->begin_item(chosen->id, 1);
  return read_words(*chosen, words.subspan(1), at);
}

bool Reader::read_line(const Node& node, Cursor& at) {
  const Node& first = node.parts.front();
  const bool is_empty =
      node.parts.size() == 1 && first.kind == Node::Kind::array && at.evaluate(first.count) == 0;
  if (is_empty) return read_words(node, {}, at);
  if (at.at_end()) return false;
  const Line& line = (*at.sample)[at.line++];
  if (table_) table_->seen_[node.id].values.push_back(line.follows_blank ? 1 : 0);
  // A blank line parts cases, and so comes before the same line of each.
  if (line.follows_blank && at.unparted[node.id]) surprise += misfit_bits;
  at.unparted[node.id] = !line.follows_blank && at.line > 2;
  if (first.type != Node::Type::text) return read_words(node, line.words, at);
  // Numbers are a poor text, and so is a line of one word.
  surprise += 1.5 + 2.5 * std::count_if(line.words.begin(), line.words.end(), looks_numeric);
  if (table_) table_->add(first, line.text);
  return true;
}

bool Reader::read_words(const Node& node, Words words, Cursor& at) {
  work += std::ssize(words) / 4;
  for (const Node& part : node.parts) {
    if (part.kind != Node::Kind::array) {
      if (words.empty() || !read_word(part, words.front(), at)) return false;
      words = words.subspan(1);
      continue;
    }
    const int closing = part.count.kind == Count::Kind::sentinel ? 1 : 0;
    const std::int64_t length =
        part.count.is_written() ? at.evaluate(part.count) : std::ssize(words) - closing;
    if (length < 0 || length > std::ssize(words)) return false;
    if (closing > 0 && words.back() != part.word) return false;
    if (!read_array(part, words.first(length), at)) return false;
    words = words.subspan(length + closing);
  }
  return words.empty();
}

bool Reader::read_array(const Node& node, Words items, Cursor& at) {
  spend(node.count, at);
  if (node.count.kind == Count::Kind::open) surprise += unwritten_count_bits;
  if (table_) table_->seen_[node.id].values.push_back(std::ssize(items));
  std::int64_t index = 0;
  return std::all_of(items.begin(), items.end(), [&](std::string_view item) {
    if (table_) table_->begin_item(node.id, ++index);
    return read_word(node.parts.front(), item, at);
  });
}

bool Reader::read_word(const Node& node, std::string_view word, Cursor& at) {
  if (node.kind == Node::Kind::compound) return read_compound(node, word, at);
  if (node.kind == Node::Kind::literal) return word == node.word;
  const bool is_numeric = looks_numeric(word);
  if (is_numeric != (node.type == Node::Type::number)) surprise += misfit_bits;
  at.counts[node.id] = count_in(word);
  if (roles_ && !roles_->empty()) {
    const auto known = roles_->find(word.data());
    if (at.unspent[node.id]) surprise += unspent_count_bits;
    at.unspent[node.id] = known != roles_->end() && known->second == Role::count;
    if (known != roles_->end() && known->second == Role::value) at.counts[node.id] = -1;
  }
  if (table_) table_->add(node, word);
  return true;
}

bool Reader::read_compound(const Node& node, std::string_view word, Cursor& at) {
  const auto list = std::find_if(node.parts.begin(), node.parts.end(),
                                 [](const Node& part) { return part.commas; });
  if (list == node.parts.end()) return read_words(node, runs_of(word), at);
  if (node.parts.size() > 1) {
    if (!word.starts_with(node.parts.front().word) || !word.ends_with(node.parts.back().word)) {
      return false;
    }
    word = word.substr(1, word.size() - 2);
  }
  return read_array(*list, between_commas(word), at);
}

}  // namespace gauntlet::infer
