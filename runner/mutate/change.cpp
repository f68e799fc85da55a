#include "runner/mutate/change.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/range.hpp"
#include "runner/mutate/change_list.hpp"

namespace gauntlet {
namespace {

std::string on_one_line(std::string_view code) {
  return fmt::format("{}", fmt::join(words_in(code), " "));
}

bool is_white(std::string_view text) {
  return text.find_first_not_of(" \t") == std::string_view::npos;
}

/// A slip is often made twice, so each change is also joined with the next that is just like it.
void add_twins(ChangeList& list) {
  constexpr int farthest_twin = 12;
  std::map<std::pair<std::string_view, std::string>, SourceChange> latest;
  for (SourceChange& change : code_changes(list.parsed, Rarity::common, list.known)) {
    if (change.edits.size() > 1) continue;
    const TextEdit edit = change.edits.front();
    SourceChange& earlier =
        latest[{list.parsed.source.substr(edit.begin, edit.end - edit.begin), edit.text}];
    if (!earlier.edits.empty() && change.line - earlier.line <= farthest_twin &&
        are_compatible(earlier, change)) {
      list.changes.push_back({{earlier.edits.front(), edit}, Rarity::uncommon, earlier.line});
    }
    earlier = std::move(change);
  }
}

/// Without the assignment that gives a variable its first value, the compiler would complain of
/// wherever it is used, and not of the change.
void keep_first_assignments(ChangeList& list) {
  const ParsedSource& parsed = list.parsed;
  for (std::size_t at = 0; at < parsed.tokens.size(); ++at) {
    const SourceVariable* target = parsed.word(at + 1) == "=" ? parsed.variable_at(at) : nullptr;
    if (target == nullptr || !target->unset) continue;
    const TokenSpan assignment{at, at + 2};
    const auto touches = [&](const TextEdit& edit) {
      return edit.begin < parsed.end(assignment) && parsed.begin(assignment) < edit.end;
    };
    std::erase_if(list.changes, [&](const SourceChange& change) {
      return std::ranges::any_of(change.edits, touches);
    });
  }
}

}  // namespace

std::vector<SourceChange> code_changes(const ParsedSource& parsed, Rarity rarity,
                                       const Vocabulary& known) {
  ChangeList list(parsed, rarity, known);
  add_statement_changes(list, parsed.root);
  for (const SourceVariable& variable : parsed.variables) {
    // In an indented language a first value is part of an ordinary statement.
    if (!parsed.idioms.indented) add_term_changes(list, variable.start, Role::value);
    for (const TokenSpan argument : variable.arguments)
      add_term_changes(list, argument, Role::value);
  }
  if (rarity == Rarity::uncommon) add_twins(list);
  if (parsed.idioms.checks_flow) keep_first_assignments(list);
  std::vector<SourceChange> changes = std::move(list.changes);
  std::set<std::vector<TextEdit>> seen;
  std::erase_if(changes,
                [&](const SourceChange& change) { return !seen.insert(change.edits).second; });
  std::stable_sort(
      changes.begin(), changes.end(),
      [](const SourceChange& one, const SourceChange& other) { return one.line < other.line; });
  return changes;
}

std::string with_edits(std::string_view source, std::vector<TextEdit> edits) {
  std::sort(edits.rbegin(), edits.rend());
  std::string text(source);
  for (std::size_t at = 0; at < edits.size(); ++at) {
    const TextEdit& edit = edits[at];
    text.replace(edit.begin, edit.end - edit.begin, edit.text);
    const std::size_t line = edit.begin == 0 ? 0 : text.rfind('\n', edit.begin - 1) + 1;
    const std::size_t length = text.find('\n', line) - line;
    const bool awaited = at + 1 < edits.size() && edits[at + 1].end >= line;
    if (edit.text.empty() && !awaited && is_white(std::string_view(text).substr(line, length))) {
      text.erase(line, std::min(length, text.size()) + 1);
    }
  }
  return text;
}

bool are_compatible(const SourceChange& one, const SourceChange& other) {
  return std::all_of(one.edits.begin(), one.edits.end(), [&](const TextEdit& edit) {
    return std::all_of(other.edits.begin(), other.edits.end(), [&](const TextEdit& second) {
      return edit.end < second.begin || second.end < edit.begin;
    });
  });
}

std::string describe(std::string_view source, const SourceChange& change) {
  const TextEdit& edit = change.edits.front();
  const std::string before = on_one_line(source.substr(edit.begin, edit.end - edit.begin));
  if (before.empty()) return fmt::format("`{}` is added", on_one_line(edit.text));
  if (edit.text.empty()) {
    if (change.edits.size() == 1) return fmt::format("`{}` is dropped", before);
    const std::string_view above = source.substr(0, change.edits.back().begin);
    return fmt::format("`{}` moves {} to line {}", before,
                       above.size() < edit.begin ? "up" : "down",
                       1 + std::count(above.begin(), above.end(), '\n'));
  }
  // A few bytes may stand in several places of a line, so the whole line is shown.
  const std::size_t line = source.rfind('\n', edit.begin) + 1;
  const std::string_view lead = source.substr(line, edit.begin - line);
  const std::string_view rest = source.substr(edit.end, source.find('\n', edit.end) - edit.end);
  return fmt::format("`{}` becomes `{}` in `{}`", before, on_one_line(edit.text),
                     on_one_line(fmt::format("{}{}{}", lead, edit.text, rest)));
}

}  // namespace gauntlet
