#include "reference/format/expression_parser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

using Operation = Expression::Kind;

/// A constant may pass 64 bits on its way, as in 2^63-1: `least` holds it exactly.
Operand constant_operand(Wide value, int places = 0) {
  return {{.value = any_value.nearest(value)}, places, value, value};
}

bool is_constant(const Operand& operand) { return operand.expression.kind == Operation::number; }

Wide ten_to_the(Wide exponent) { return calculate(Operation::power, 10, exponent); }

Wide value_of_digits(std::string_view digits) {
  Wide value = 0;
  for (const char digit : digits) {
    value = calculate(Operation::add, calculate(Operation::multiply, value, 10), digit - '0');
  }
  return value;
}

}  // namespace

FieldId take_field(Scanner& scanner, const Format& format) {
  const std::size_t start = scanner.position();
  const std::string_view name = scanner.take_name();
  if (name.empty()) scanner.fail_expecting("the name of a field", "write one, like x");
  if (const auto field = format.find(name)) return *field;

  std::vector<std::string> known;
  known.reserve(format.fields.size());
  for (const Field& field : format.fields) known.push_back(field.name);
  const auto close = closest_word(name, known);
  scanner.fail(start, fmt::format("no field named {} comes before this point; {}", name,
                                  close ? fmt::format("did you mean {}?", *close)
                                        : fmt::format("declare it first, like {}: 1..100", name)));
}

Operand ExpressionParser::parse() {
  start_ = scanner_.position();
  parts_ = 0;
  return checked(sum());
}

Operand ExpressionParser::parse_whole() {
  Operand operand = parse();
  if (operand.places > 0) scanner_.fail(start_, "a count has no decimals; write a whole number");
  return operand;
}

Operand ExpressionParser::rescaled(Operand operand, int places) const {
  if (places == operand.places) return operand;
  const int more = places - operand.places;
  return checked(
      combined(Operation::multiply, std::move(operand), constant_operand(ten_to_the(more), more)));
}

Operand ExpressionParser::checked(Operand operand) const {
  if (operand.places > max_decimal_places) {
    scanner_.fail(start_, fmt::format("this has {} decimal places; use at most {}", operand.places,
                                      max_decimal_places));
  }
  if (is_constant(operand) && !any_value.contains(operand.least)) {
    scanner_.fail(start_, operand.places == 0
                              ? "this does not fit in 64 bits; stay within -2^63..2^63-1, or "
                                "describe a longer number as string(1..100) of [0-9]"
                              : "this has more than 18 digits; use fewer decimal places");
  }
  return operand;
}

Operand ExpressionParser::sum() {
  Operand left = product();
  while (true) {
    const bool adds = scanner_.take("+");
    if (!adds && !scanner_.take("-")) return left;
    left = combined(adds ? Operation::add : Operation::subtract, std::move(left), product());
  }
}

Operand ExpressionParser::product() {
  Operand left = signed_power();
  while (true) {
    if (scanner_.sees("//") || scanner_.sees("/*")) return left;
    const bool multiplies = scanner_.take("*");
    if (!multiplies && !scanner_.take("/")) return left;
    left = combined(multiplies ? Operation::multiply : Operation::divide, std::move(left),
                    signed_power());
  }
}

Operand ExpressionParser::signed_power() {
  if (++parts_ > max_expression_parts) {
    scanner_.fail(start_, fmt::format("this expression has more than {} parts; simplify it",
                                      max_expression_parts));
  }
  if (scanner_.take("-")) return combined(Operation::subtract, constant_operand(0), signed_power());
  Operand base = atom();
  if (!scanner_.take("^") && !scanner_.take("**")) return base;
  return combined(Operation::power, std::move(base), signed_power());
}

Operand ExpressionParser::atom() {
  if (scanner_.take("(")) {
    Operand inner = sum();
    scanner_.expect(")", "close the bracket");
    return inner;
  }
  if (is_digit(scanner_.peek())) return number();
  const std::string_view name = scanner_.peek_name();
  if (name.empty()) scanner_.fail_expecting("a number or a name", "write bounds like 1..N");
  if (format_.find(name) || (name != "min" && name != "max")) return named();

  scanner_.take_name();
  constexpr std::string_view cure = "write it like min(N, 100)";
  scanner_.expect("(", cure);
  Operand left = sum();
  scanner_.expect(",", cure);
  Operand right = sum();
  scanner_.expect(")", cure);
  return combined(name == "min" ? Operation::min : Operation::max, std::move(left),
                  std::move(right));
}

Operand ExpressionParser::number() {
  std::string digits = scanner_.take_digits();
  Wide places = 0;
  if (scanner_.peek() == '.' && is_digit(scanner_.peek(1))) {
    scanner_.take(".");
    const std::string fraction = scanner_.take_digits();
    places = static_cast<Wide>(fraction.size());
    digits += fraction;
  }
  const bool negative = scanner_.peek(1) == '-';
  if ((scanner_.peek() == 'e' || scanner_.peek() == 'E') &&
      is_digit(scanner_.peek(negative ? 2 : 1))) {
    scanner_.rewind(scanner_.position() + (negative ? 2 : 1));
    const Wide exponent = std::min<Wide>(value_of_digits(scanner_.take_digits()), 1000);
    places += negative ? exponent : -exponent;
  }
  if (const char next = scanner_.peek();
      next == '(' || (next != ' ' && next != '\t' && !scanner_.peek_name().empty())) {
    scanner_.fail(scanner_.position(), "a product needs its sign; write it like 2*N or 2*10^5");
  }
  const Wide value = value_of_digits(digits);
  if (places > 0) return checked(constant_operand(value, static_cast<int>(places)));
  return constant_operand(calculate(Operation::multiply, value, ten_to_the(-places)));
}

Operand ExpressionParser::named() {
  const std::size_t start = scanner_.position();
  if (!format_.find("index") && scanner_.take_word("index")) {
    if (scope_ == 0) {
      scanner_.fail(start, "index counts the items of a repeat or an array; use it inside one");
    }
    return {{.kind = Operation::index, .value = static_cast<std::int64_t>(scope_)},
            0,
            1,
            std::max<std::int64_t>(1, format_.sequences[scope_].most_items)};
  }
  const FieldId id = take_field(scanner_, format_);
  const Field& field = format_.fields[id];
  if (field.kind != Field::Kind::number) {
    scanner_.fail(start, fmt::format("{} is not a number; name a field that is", field.name));
  }
  if (!format_.is_within(scope_, field.sequence)) {
    scanner_.fail(start, fmt::format("{} has many values, in an array or a repeat that has ended; "
                                     "name a field with one value here",
                                     field.name));
  }
  return {{.kind = Operation::field, .value = static_cast<std::int64_t>(id)},
          field.places,
          field.extent.low,
          field.extent.high};
}

Operand ExpressionParser::combined(Operation operation, Operand left, Operand right) const {
  int places = left.places + right.places;
  if (operation == Operation::divide) {
    if (right.places > 0 || right.least <= 0) {
      scanner_.fail(start_, "this divides by what may not be a whole number above 0; change that");
    }
  } else if (operation == Operation::power) {
    if (places > 0 || right.least < 0) {
      scanner_.fail(start_,
                    "a power takes whole numbers and no negative exponent; write a "
                    "fraction like 0.001 or 1e-3");
    }
  } else if (operation != Operation::multiply) {
    places = std::max(left.places, right.places);
    left = rescaled(std::move(left), places);
    right = rescaled(std::move(right), places);
  }
  if (is_constant(left) && is_constant(right)) {
    return constant_operand(calculate(operation, left.least, right.least), places);
  }

  auto [least, most] = std::minmax(
      {calculate(operation, left.least, right.least), calculate(operation, left.least, right.most),
       calculate(operation, left.most, right.least), calculate(operation, left.most, right.most)});
  if (operation == Operation::power && left.least < 0) {
    most = calculate(operation, std::max(-left.least, left.most), right.most);
    least = -most;
  }
  Operand result{{.kind = operation}, places, least, most};
  result.expression.operands.push_back(checked(std::move(left)).expression);
  result.expression.operands.push_back(checked(std::move(right)).expression);
  return result;
}

}  // namespace gauntlet
