#include "reference/format/expression.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gauntlet {
namespace {

constexpr Wide saturation = Wide{1} << 125;

Wide saturating_product(Wide left, Wide right) {
  if (any_value.contains(left) && any_value.contains(right)) {
    return std::clamp(left * right, -saturation, saturation);
  }
  const auto magnitude = [](Wide value) { return value < 0 ? -value : value; };
  if (right == 0 || magnitude(left) <= saturation / magnitude(right)) return left * right;
  return (left < 0) == (right < 0) ? saturation : -saturation;
}

Wide saturating_power(Wide base, Wide exponent) {
  Wide result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = saturating_product(result, base);
    base = saturating_product(base, base);
  }
  return result;
}

Wide greatest_divisor(Wide one, Wide other) {
  while (other != 0) one = std::exchange(other, one % other);
  return one < 0 ? -one : one;
}

/// Miller and Rabin's test, with bases that make it exact for 64 bits.
bool is_prime(Wide number) {
  constexpr std::array bases = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (number < 2 || !any_value.contains(number)) return false;
  for (const int base : bases) {
    if (number % base == 0) return number == base;
  }
  Wide odd = number - 1;
  while (odd % 2 == 0) odd /= 2;
  return std::all_of(bases.begin(), bases.end(), [&](Wide base) {
    Wide power = 1;
    for (Wide exponent = odd; exponent > 0; exponent /= 2, base = base * base % number) {
      if (exponent % 2 == 1) power = power * base % number;
    }
    if (power == 1) return true;
    for (Wide exponent = odd; exponent < number - 1;
         exponent *= 2, power = power * power % number) {
      if (power == number - 1) return true;
    }
    return false;
  });
}

}  // namespace

Wide calculate(Expression::Kind operation, Wide left, Wide right) {
  using enum Expression::Kind;
  switch (operation) {
    case add: return std::clamp(left + right, -saturation, saturation);
    case subtract: return std::clamp(left - right, -saturation, saturation);
    case multiply: return saturating_product(left, right);
    // A document that breaks its bounds is still printed, so the divisor may be anything here.
    case divide: return right <= 0 ? 0 : left / right - (left % right < 0 ? 1 : 0);
    case power: return saturating_power(left, right);
    case min: return std::min(left, right);
    case remainder: return right <= 0 ? 0 : (left % right + right) % right;
    case gcd: return greatest_divisor(left, right);
    case less: return left < right ? 1 : 0;
    case equal: return left == right ? 1 : 0;
    case prime: return is_prime(left) ? 1 : 0;
    case abs: return left < 0 ? -left : left;
    default: return std::max(left, right);
  }
}

Wide Expression::evaluate_wide(const Bindings& bindings) const {
  switch (kind) {
    case Kind::number: return value;
    case Kind::field: return bindings.values[static_cast<FieldId>(value)];
    case Kind::index: return bindings.indexes[static_cast<SequenceId>(value)];
    case Kind::choose:
      return operands[operands[0].evaluate_wide(bindings) != 0 ? 1 : 2].evaluate_wide(bindings);
    default:
      return calculate(kind, operands[0].evaluate_wide(bindings),
                       operands.size() > 1 ? operands[1].evaluate_wide(bindings) : 0);
  }
}

std::vector<FieldId> Expression::fields() const {
  if (kind == Kind::field) return {static_cast<FieldId>(value)};
  std::vector<FieldId> named;
  for (const Expression& operand : operands) {
    for (const FieldId field : operand.fields()) {
      if (std::find(named.begin(), named.end(), field) == named.end()) named.push_back(field);
    }
  }
  return named;
}

bool Expression::names(FieldId field) const {
  if (operands.empty()) return kind == Kind::field && static_cast<FieldId>(value) == field;
  return std::ranges::any_of(operands, [&](const Expression& part) { return part.names(field); });
}

bool Expression::names_index() const {
  if (operands.empty()) return kind == Kind::index;
  return std::ranges::any_of(operands, &Expression::names_index);
}

}  // namespace gauntlet
