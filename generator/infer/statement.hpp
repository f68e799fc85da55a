#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/infer/rule_words.hpp"

namespace gauntlet::infer {

/// Arithmetic over numbers and a statement's variables.
struct Term {
  enum class Kind : std::uint8_t {
    number,
    variable,
    add,
    subtract,
    multiply,
    divide,
    power,
    min,
    max
  };

  Kind kind = Kind::number;
  long double value = 0;
  std::size_t variable = 0;
  bool in_bars = false;  ///< `|x|`: the length of a string, or the size of a number.
  bool summed = false;   ///< "The sum of x".
  std::vector<Term> operands;

  /// The variables that it names, as often as it does.
  std::vector<std::size_t> variables() const;
  /// `of` gives the value of a term that is a variable.
  template <typename Lookup>
  long double evaluate(const Lookup& of) const {
    if (kind == Kind::number) return value;
    if (kind == Kind::variable) return of(*this);
    return apply(kind, operands[0].evaluate(of), operands[1].evaluate(of));
  }
  static long double apply(Kind operation, long double left, long double right);
};

/// One comparison that a statement makes.
struct Claim {
  enum class Kind : std::uint8_t { at_most, below, differs };

  /// From the least sure on.
  enum class Source : std::uint8_t {
    adjective,  ///< "a positive integer"
    implied,    ///< By a chain, as `1 ≤ r` is by `1 ≤ l ≤ r`.
    sentence,   ///< "at most 100", whose subject may be mistaken.
    chain,
  };

  Term left;
  Kind kind = Kind::at_most;
  Term right;
  Source source = Source::chain;

  bool is_least_length() const {
    return right.in_bars && left.kind == Term::Kind::number && left.value > 0;
  }
};

struct Variable {
  std::string name;  ///< Empty for what a sentence bounds without naming it.
  bool is_indexed = false;
  std::size_t place = SIZE_MAX;           ///< Of its first mention where the input is described.
  std::size_t sentence = 0;               ///< In which that is.
  bool counts = false;                    ///< As N does in "N integers".
  std::optional<std::size_t> counted_by;  ///< The count that its sentence names before it.
  bool is_in_rows = false;                ///< Whether that counts lines.
};

/// What a statement says about its input.
struct Statement {
  std::vector<Variable> variables;
  std::vector<Claim> claims;
  Stances stances;
  std::vector<std::string> promises;  ///< Sentences about the input that were not understood.
  std::string alphabet;               ///< The letters and digits that it allows, such as "a-z".
  bool describes_input = false;       ///< Whether it is prose, and not just a list of bounds.
  std::vector<std::string> notes;     ///< Where it was not taken at its word.

  Stance stance_on(std::string_view rule) const {
    const auto found = stances.find(rule);
    return found == stances.end() ? Stance::silent : found->second;
  }
  /// Whether it says that something has a length, as `1 ≤ |s|` does.
  bool gives_a_length() const { return std::ranges::any_of(claims, &Claim::is_least_length); }
};

Statement read_statement(std::string_view text);

}  // namespace gauntlet::infer
