#pragma once

#include <string>
#include <vector>

#include "runner/language/term.hpp"
#include "runner/mutate/change.hpp"

// What the makers of changes share.

namespace gauntlet {

/// Gathers the changes of one rarity, and passes over all others.
class ChangeList {
 public:
  ChangeList(const ParsedSource& read, Rarity wanted, const Vocabulary& tests);

  bool wants(Rarity rarity) const { return rarity == wanted_; }
  TextEdit edit(TokenSpan span, std::string text) const;
  /// `token` gives the change its line.
  void add(Rarity rarity, std::size_t token, std::vector<TextEdit> edits);
  void replace(Rarity rarity, TokenSpan span, std::string text);
  void replace(Rarity rarity, std::size_t token, std::string_view text);

  /// The variables of that shape that can be named at `token`: a few, the nearest first.
  std::vector<std::string> names_at(std::size_t token, std::string_view shape = "") const;
  /// Those that are numbers, and the array items that are used near `span`.
  std::vector<std::string> operands_near(TokenSpan span) const;
  /// Comparisons among those operands, and between them and constants.
  std::vector<std::string> tests_near(TokenSpan span) const;
  /// The source's own literals of one kind, the nearest to `token` first.
  std::vector<std::string> literals_near(std::size_t token, SourceToken::Kind kind) const;

  const ParsedSource& parsed;
  const Idioms& idioms;
  const Vocabulary& known;
  std::vector<SourceChange> changes;

 private:
  Rarity wanted_;
};

/// What an expression is there for.
enum class Role : std::uint8_t {
  effect,
  truth,
  value,
  place,  ///< It is assigned to, indexed or called, so arithmetic on it makes no sense.
};

void add_statement_changes(ChangeList& list, const SourceStatement& root);
void add_term_changes(ChangeList& list, TokenSpan span, Role role);
void add_literal_changes(ChangeList& list, std::size_t token);

/// Where each `%d` or the like lies in a string literal.
std::vector<std::string_view> conversions_in(std::string_view literal);

}  // namespace gauntlet
