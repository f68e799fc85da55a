#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/language/lexer.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {

/// What one source says of its place in a program.
struct Outline {
  bool can_start = false;     ///< It has a `main`, or its language needs none.
  bool is_program = false;    ///< It has a `main`, or prints as it is loaded: it is no module.
  bool only_defines = false;  ///< Started, it would do nothing.
  std::string title;          ///< What it calls itself, if its language has such names.
  Words uses;                 ///< The files that it may be asking for, relative to its own folder.
  bool looks_upward = true;   ///< Whether it could find those in a folder above its own.
};

/// A source's tokens, which may be asked for past either end.
class Code {
 public:
  Code(std::string_view source, const Syntax& syntax) : tokens_(lex(source, syntax)) {}

  std::size_t size() const { return tokens_.size(); }
  const SourceToken& operator[](std::size_t at) const { return at < size() ? tokens_[at] : none_; }
  bool is_name(std::size_t at) const { return (*this)[at].kind == SourceToken::Kind::name; }
  bool is_string(std::size_t at) const { return (*this)[at].kind == SourceToken::Kind::string; }

  /// Whether the tokens from `at` on are `words`, which stand between spaces.
  bool has(std::size_t at, std::string_view words) const;
  /// Whether they stand anywhere. Under `#if` does not count: modules keep their self-tests there.
  bool has(std::string_view words) const;
  /// Reads `a.b.c`, and leaves `at` behind it.
  std::string dotted_name(std::size_t& at) const;

 private:
  std::vector<SourceToken> tokens_;
  SourceToken none_;
};

}  // namespace gauntlet
