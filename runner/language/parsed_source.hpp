#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/language/idioms.hpp"

// The statements and variables of a source, found from its tokens. It is a reading, not a proof:
// the compiler has the last word on every change that is made from it.

namespace gauntlet {

/// Tokens from `first` up to, but without, `last`.
struct TokenSpan {
  std::size_t first = 0;
  std::size_t last = 0;

  bool empty() const { return last <= first; }
  std::size_t size() const { return empty() ? 0 : last - first; }
  bool holds(std::size_t token) const { return first <= token && token < last; }
};

struct SourceStatement {
  enum class Kind : std::uint8_t {
    simple,
    jump,  ///< `return`, `break`, `continue` and their like.
    declaration,
    branch,   ///< Its children are the body, and what follows `else`.
    loop,     ///< Its child is the body.
    block,    ///< Statements that run in order.
    members,  ///< Of a class or a file, where nothing runs.
    other,    ///< A label, a function, a `switch`: anything else, with the blocks that it holds.
  };

  Kind kind = Kind::simple;
  TokenSpan span;
  TokenSpan condition;
  std::vector<TokenSpan> effects;  ///< The first and last parts of a `for`.
  std::vector<TokenSpan> values;   ///< What a loop goes through.
  std::vector<SourceStatement> children;
};

struct SourceVariable {
  std::size_t token = 0;  ///< Its name, where it is declared or first set.
  TokenSpan scope;
  TokenSpan type;     ///< Without qualifiers. Empty when it is not stated.
  std::string shape;  ///< Equal for variables that can stand for each other. Empty for a number.
  TokenSpan start;    ///< Its first value.
  std::vector<TokenSpan> sizes;      ///< Of an array.
  std::vector<TokenSpan> arguments;  ///< To its constructor.
  bool constant = false;             ///< The compiler may need its value.
  bool on_stack = false;
  bool unset = false;  ///< A local that is declared without a value.
};

/// A source, taken apart. It points into the text and the idioms, which must outlive it.
struct ParsedSource {
  ParsedSource(std::string_view text, const Idioms& language);

  std::string_view source;
  const Idioms& idioms;
  std::vector<SourceToken> tokens;   ///< The code, then the preprocessor's lines.
  std::vector<std::size_t> partner;  ///< Of each bracket. Any other token is its own.
  SourceStatement root;
  std::vector<SourceVariable> variables;

  /// A token's text. Empty past the end.
  std::string_view word(std::size_t token) const;
  /// Whether a token is one of `words`, which stand between spaces.
  bool is(std::size_t token, std::string_view words) const;
  bool is(std::size_t token, SourceToken::Kind kind) const;
  /// The token after this one, or after the brackets that it opens.
  std::size_t after(std::size_t token) const { return std::max(token, partner[token]) + 1; }
  /// The first of `words` outside any brackets, or else `span.last`.
  std::size_t find(TokenSpan span, std::string_view words) const;
  std::vector<TokenSpan> split(TokenSpan span, std::string_view separator) const;
  /// What the bracket at `token` holds.
  TokenSpan inside(std::size_t token) const { return {token + 1, partner[token]}; }
  /// The token after `<...>`, if types are all that stands in it.
  std::optional<std::size_t> after_type_arguments(std::size_t token) const;

  std::size_t begin(TokenSpan span) const { return tokens[span.first].offset; }
  std::size_t end(TokenSpan span) const;
  std::string text(TokenSpan span) const;
  bool starts_line(std::size_t token) const;
  /// The white space that the token's line starts with.
  std::string_view indent(std::size_t token) const;

  /// The variable that a name stands for there, or null.
  const SourceVariable* variable_at(std::size_t token) const;
  /// Those that can be named at `token`, the nearest first.
  std::vector<const SourceVariable*> visible_at(std::size_t token) const;
};

/// Whether `word` is one of `words`, which stand between spaces.
bool is_among(std::string_view word, std::string_view words);

/// Brackets and statements that lie deeper are not looked into.
constexpr int deepest_nesting = 60;

/// Each fills in `root` and `variables` from the tokens in `code`.
void read_braced(ParsedSource& parsed, TokenSpan code);
void read_indented(ParsedSource& parsed, TokenSpan code);

/// Adds the variables that `span` declares, as in `int a = 1, b[9]`. False if it declares none.
bool read_declaration(ParsedSource& parsed, TokenSpan span, std::size_t scope_end, bool local);
/// Gives each variable its shape, from its type or else from how it is used.
void find_shapes(ParsedSource& parsed);

}  // namespace gauntlet
