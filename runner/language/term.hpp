#pragma once

#include <cstdint>
#include <vector>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {

/// How tightly an operator holds its operands.
enum class Binding : std::uint8_t {
  list,
  assignment,
  selection,  ///< `? :`, and words such as `if` and `for` within an expression.
  either,
  both,
  bit_or,
  bit_xor,
  bit_and,
  equality,
  order,
  shift,
  sum,
  product,
  power,
  operand,
};

/// A part of an expression.
struct SourceTerm {
  enum class Kind : std::uint8_t {
    atom,     ///< A name, a literal, or something that was not understood.
    binary,   ///< Two parts, either of which may be empty.
    unary,    ///< One part. A cast's operator is its bracket.
    group,    ///< What stands in round brackets.
    listing,  ///< What stands in other brackets.
    call,     ///< What is called, then the arguments.
    index,    ///< What is indexed, then the indexes.
    member,   ///< One part. The member's name follows the operator.
  };

  Kind kind = Kind::atom;
  TokenSpan span;
  std::size_t op = 0;
  Binding binding = Binding::operand;
  std::vector<SourceTerm> parts;
};

/// Takes any tokens apart as an expression. A very long one is an atom.
SourceTerm read_term(const ParsedSource& parsed, TokenSpan span);

}  // namespace gauntlet
