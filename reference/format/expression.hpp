#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gauntlet {

/// A position in Format::fields, or in Format::sequences.
using FieldId = std::size_t;
using SequenceId = std::size_t;

/// Holds any sum or product of two values.
__extension__ using Wide = __int128;

/// The values `low..high`, both included.
struct Range {
  std::int64_t low = 0;
  std::int64_t high = 0;

  bool contains(Wide value) const { return low <= value && value <= high; }
  bool empty() const { return high < low; }
  Wide size() const { return empty() ? 0 : Wide{high} - low + 1; }
  /// The value of a range that is not empty that lies nearest to `value`.
  std::int64_t nearest(Wide value) const {
    return value < low ? low : value > high ? high : static_cast<std::int64_t>(value);
  }
  bool operator==(const Range&) const = default;
};

inline constexpr Range any_value{INT64_MIN, INT64_MAX};

/// What an expression may name, at one point of an input.
struct Bindings {
  std::vector<std::int64_t> values;   ///< The latest value of each field.
  std::vector<std::int64_t> indexes;  ///< The current item of each sequence, from 1.
};

/// A bound, a count or a condition.
/// It is all integers: the parser scales decimals and folds constants.
struct Expression {
  enum class Kind : std::uint8_t {
    number,  ///< `value` itself.
    field,   ///< The latest value of field `value`.
    index,   ///< The current item of sequence `value`, from 1.
    add,
    subtract,
    multiply,
    divide,  ///< Rounds down. The divisor is always positive.
    power,   ///< The exponent is never negative.
    min,
    max,
    remainder,  ///< Of `divide`.
    gcd,
    less,    ///< A condition: 1 where it holds, and 0 where not.
    equal,   ///< Likewise.
    prime,   ///< Likewise, of one operand.
    abs,     ///< Of one operand.
    choose,  ///< The second operand where the first holds, and else the third.
  };

  Kind kind = Kind::number;
  std::int64_t value = 0;
  std::vector<Expression> operands;  ///< From `add` on: two, unless the kind says otherwise.

  /// Its value, or the nearest that 64 bits hold.
  std::int64_t evaluate(const Bindings& bindings) const {
    if (kind == Kind::number) return value;
    if (kind == Kind::field) return bindings.values[static_cast<FieldId>(value)];
    return any_value.nearest(evaluate_wide(bindings));
  }
  Wide evaluate_wide(const Bindings& bindings) const;

  /// The fields that it names, each once.
  std::vector<FieldId> fields() const;
  bool names(FieldId field) const;
  bool names_index() const;
};

inline Expression value_of(FieldId field) {
  return {.kind = Expression::Kind::field, .value = static_cast<std::int64_t>(field)};
}

/// One operation of an expression. It saturates far beyond 64 bits instead of overflowing.
Wide calculate(Expression::Kind operation, Wide left, Wide right);

}  // namespace gauntlet
