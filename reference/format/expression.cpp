#include "reference/format/expression.hpp"

#include <algorithm>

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
    default: return std::max(left, right);
  }
}

Wide Expression::evaluate_wide(const Bindings& bindings) const {
  switch (kind) {
    case Kind::number: return value;
    case Kind::field: return bindings.values[static_cast<FieldId>(value)];
    case Kind::index: return bindings.indexes[static_cast<SequenceId>(value)];
    default:
      return calculate(kind, operands[0].evaluate_wide(bindings),
                       operands[1].evaluate_wide(bindings));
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
  return operands[0].names(field) || operands[1].names(field);
}

bool Expression::names_index() const {
  if (operands.empty()) return kind == Kind::index;
  return operands[0].names_index() || operands[1].names_index();
}

}  // namespace gauntlet
