#include "runner/mutate/change_list.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gauntlet {
namespace {

constexpr std::size_t most_names = 14;
constexpr std::size_t most_items = 4;
constexpr std::size_t most_literals = 8;
constexpr std::size_t most_changes_of_a_rarity = 200'000;
/// How many tokens away something still counts as near.
constexpr std::size_t item_reach = 40;
constexpr std::size_t literal_reach = 1000;

void add_new(std::vector<std::string>& words, std::string word) {
  if (std::find(words.begin(), words.end(), word) == words.end()) words.push_back(std::move(word));
}

/// Visits the tokens around `middle`, from the nearest outwards, until `visit` returns false.
template <typename Visit>
void visit_outwards(std::size_t middle, std::size_t reach, Visit visit) {
  for (std::size_t distance = 0; distance < reach; ++distance) {
    if (!visit(middle + distance) || (distance < middle && !visit(middle - distance - 1))) return;
  }
}

}  // namespace

ChangeList::ChangeList(const ParsedSource& read, Rarity wanted, const Vocabulary& tests)
    : parsed(read), idioms(read.idioms), known(tests), wanted_(wanted) {}

TextEdit ChangeList::edit(TokenSpan span, std::string text) const {
  return {parsed.begin(span), parsed.end(span), std::move(text)};
}

void ChangeList::add(Rarity rarity, std::size_t token, std::vector<TextEdit> edits) {
  if (!wants(rarity) || changes.size() == most_changes_of_a_rarity) return;
  changes.push_back({std::move(edits), rarity, parsed.tokens[token].line});
}

void ChangeList::replace(Rarity rarity, TokenSpan span, std::string text) {
  if (!wants(rarity) || span.empty() || text == parsed.text(span)) return;
  // `a -1` must not turn into `a--1`.
  const bool joins = parsed.is(span.first - 1, "+ -") && text.starts_with('-') &&
                     parsed.end({0, span.first}) == parsed.begin(span);
  add(rarity, span.first, {edit(span, joins ? " " + text : std::move(text))});
}

void ChangeList::replace(Rarity rarity, std::size_t token, std::string_view text) {
  replace(rarity, TokenSpan{token, token + 1}, std::string(text));
}

std::vector<std::string> ChangeList::names_at(std::size_t token, std::string_view shape) const {
  std::vector<std::string> names;
  for (const SourceVariable* variable : parsed.visible_at(token)) {
    if (variable->shape == shape && names.size() < most_names) {
      names.emplace_back(parsed.word(variable->token));
    }
  }
  return names;
}

std::vector<std::string> ChangeList::operands_near(TokenSpan span) const {
  std::vector<std::string> items;
  visit_outwards(span.first + span.size() / 2, item_reach, [&](std::size_t at) {
    const SourceVariable* array = parsed.word(at + 1) == "[" ? parsed.variable_at(at) : nullptr;
    if (array == nullptr || !array->scope.holds(span.first)) return true;
    TokenSpan item{at, at + 1};
    while (parsed.word(item.last) == "[") item.last = parsed.after(item.last);
    bool usable = !parsed.is(item.last, ". ->");
    for (std::size_t part = item.first; part < item.last; ++part) {
      const SourceVariable* used = parsed.variable_at(part);
      usable =
          usable && !parsed.is(part, "++ --") && (used == nullptr || used->scope.holds(span.first));
    }
    if (usable) add_new(items, parsed.text(item));
    return items.size() < most_items;
  });
  for (std::string& name : names_at(span.first)) items.push_back(std::move(name));
  return items;
}

std::vector<std::string> ChangeList::tests_near(TokenSpan span) const {
  const std::vector<std::string> operands = operands_near(span);
  std::vector<std::string> constants = {"0", "1", "2"};
  for (const auto kind : {SourceToken::Kind::number, SourceToken::Kind::character}) {
    for (std::string& literal : literals_near(span.first, kind)) add_new(constants, literal);
  }
  for (const std::string& number : known.numbers) add_new(constants, number);

  std::vector<std::string> tests;
  for (auto left = operands.begin(); left != operands.end(); ++left) {
    for (const std::string& right : constants) {
      for (const char* op : {"==", "!=", "<", ">"}) {
        tests.push_back(fmt::format("{} {} {}", *left, op, right));
      }
    }
    for (auto right = left + 1; right != operands.end(); ++right) {
      for (const char* op : {"==", "!=", "<", ">", "<=", ">="}) {
        tests.push_back(fmt::format("{} {} {}", *left, op, *right));
      }
    }
    for (const char* op : {"==", "!="}) tests.push_back(fmt::format("{} % 2 {} 0", *left, op));
  }
  return tests;
}

std::vector<std::string> ChangeList::literals_near(std::size_t token,
                                                   SourceToken::Kind kind) const {
  std::vector<std::string> literals;
  visit_outwards(token, literal_reach, [&](std::size_t at) {
    if (parsed.is(at, kind) && !parsed.word(at).starts_with('<')) {
      add_new(literals, std::string(parsed.word(at)));
    }
    return literals.size() < most_literals;
  });
  return literals;
}

}  // namespace gauntlet
