#include "reference/format/expression_parser.hpp"

#include <algorithm>
#include <array>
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

Operand condition_of(Operation test, std::vector<Expression> operands) {
  return {{.kind = test, .operands = std::move(operands)}, 0, 0, 1, true};
}

Operand negated(const Operand& condition) {
  return condition_of(Operation::equal, {condition.expression, {}});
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

Expression ExpressionParser::parse_condition() {
  start_ = scanner_.position();
  parts_ = 0;
  return as_condition(either()).expression;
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

Operand ExpressionParser::as_condition(Operand operand) const {
  if (!operand.is_condition) {
    scanner_.fail(start_, "this is a number, not a condition; compare it, like N % 2 == 0");
  }
  return operand;
}

Operand ExpressionParser::either() {
  Operand left = both();
  while (scanner_.take_word("or")) {
    left = condition_of(Operation::max,
                        {as_condition(left).expression, as_condition(both()).expression});
  }
  return left;
}

Operand ExpressionParser::both() {
  Operand left = comparison();
  while (scanner_.take_word("and")) {
    left = condition_of(Operation::min,
                        {as_condition(left).expression, as_condition(comparison()).expression});
  }
  return left;
}

/// A chain such as `l < m < r` holds where each link does.
Operand ExpressionParser::comparison() {
  if (!format_.find("not") && scanner_.take_word("not")) {
    count_a_part();
    return negated(as_condition(comparison()));
  }
  const std::optional<FieldId> field = format_.find(scanner_.peek_name());
  if (field && format_.fields[*field].kind == Field::Kind::word) return word_test(*field);

  constexpr std::array<std::string_view, 6> signs = {"==", "!=", "<=", ">=", "<", ">"};
  Operand left = sum();
  std::optional<Operand> chain;
  while (true) {
    const auto* sign = std::ranges::find_if(signs, [&](auto text) { return scanner_.take(text); });
    if (sign == signs.end()) break;
    Operand right = sum();
    const Operand link = compared(*sign, left, right);
    chain = chain ? condition_of(Operation::min, {chain->expression, link.expression}) : link;
    left = std::move(right);
  }
  if (scanner_.sees("=")) scanner_.fail_expecting("a comparison", "write == for equality");
  return chain.value_or(left);
}

Operand ExpressionParser::compared(std::string_view sign, Operand left, Operand right) const {
  const int places = std::max(left.places, right.places);
  if (sign == ">" || sign == "<=") std::swap(left, right);
  const Operand test =
      condition_of(sign == "==" || sign == "!=" ? Operation::equal : Operation::less,
                   {checked(rescaled(std::move(left), places)).expression,
                    checked(rescaled(std::move(right), places)).expression});
  return sign.size() == 2 && sign != "==" ? negated(test) : test;
}

Operand ExpressionParser::word_test(FieldId field) {
  const Field& words = format_.fields[field];
  count_a_part();
  check_visible(scanner_.position(), words, words.sequence);
  scanner_.take_name();
  const std::string cure =
      fmt::format("compare a word like {} == \"{}\"", words.name, printable_line(words.words[0]));
  const bool differs = scanner_.take("!=");
  if (!differs) scanner_.expect("==", cure);
  const std::size_t start = scanner_.position();
  const auto word = std::ranges::find(words.words, scanner_.take_quoted(cure));
  if (word == words.words.end()) {
    scanner_.fail(
        start, fmt::format("{} is never this word; use one of {}", words.name, words.bounds_text));
  }
  const Operand test =
      condition_of(Operation::equal, {value_of(field), {.value = word - words.words.begin()}});
  return differs ? negated(test) : test;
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
    const Operation operation = scanner_.sees("*")   ? Operation::multiply
                                : scanner_.sees("/") ? Operation::divide
                                                     : Operation::remainder;
    if (!scanner_.take("*") && !scanner_.take("/") && !scanner_.take("%")) return left;
    left = combined(operation, std::move(left), signed_power());
  }
}

void ExpressionParser::count_a_part() {
  if (++parts_ > max_expression_parts) {
    scanner_.fail(start_, fmt::format("this expression has more than {} parts; simplify it",
                                      max_expression_parts));
  }
}

Operand ExpressionParser::signed_power() {
  count_a_part();
  if (scanner_.take("-")) return combined(Operation::subtract, constant_operand(0), signed_power());
  Operand base = atom();
  if (!scanner_.take("^") && !scanner_.take("**")) return base;
  return combined(Operation::power, std::move(base), signed_power());
}

Operand ExpressionParser::atom() {
  if (scanner_.take("(")) {
    Operand inner = either();
    scanner_.expect(")", "close the bracket");
    return inner;
  }
  if (is_digit(scanner_.peek())) return number();
  const std::string_view name = scanner_.peek_name();
  if (name.empty()) scanner_.fail_expecting("a number or a name", "write bounds like 1..N");
  constexpr std::array<std::string_view, 7> calls = {"min",   "max", "gcd",   "abs",
                                                     "prime", "if",  "length"};
  if (format_.find(name) || std::ranges::find(calls, name) == calls.end()) return named();

  scanner_.take_name();
  constexpr std::string_view cure = "write it like min(N, 100), abs(x) or if(N > 1, 5, 9)";
  scanner_.expect("(", cure);
  Operand result = call(name);
  scanner_.expect(")", cure);
  return result;
}

/// What stands between the brackets.
Operand ExpressionParser::call(std::string_view name) {
  if (name == "length") return length_of_string();
  const auto next = [&] {
    scanner_.expect(",", "write it like min(N, 100) or if(N > 1, 5, 9)");
    return sum();
  };
  Operand first = either();
  if (name == "prime") return condition_of(Operation::prime, {checked(first).expression});
  if (name == "abs") {
    return {{.kind = Operation::abs, .operands = {checked(first).expression}},
            first.places,
            std::max<Wide>({0, first.least, -first.most}),
            std::max(-first.least, first.most)};
  }
  Operand second = next();
  if (name != "if") {
    return combined(name == "min"   ? Operation::min
                    : name == "max" ? Operation::max
                                    : Operation::gcd,
                    std::move(first), std::move(second));
  }
  Operand third = next();
  const int places = std::max(second.places, third.places);
  second = checked(rescaled(std::move(second), places));
  third = checked(rescaled(std::move(third), places));
  return {{.kind = Operation::choose,
           .operands = {as_condition(first).expression, second.expression, third.expression}},
          places,
          std::min(second.least, third.least),
          std::max(second.most, third.most)};
}

Operand ExpressionParser::length_of_string() {
  const std::size_t start = scanner_.position();
  const Field& field = format_.fields[take_field(scanner_, format_)];
  if (field.kind != Field::Kind::character) {
    scanner_.fail(start, fmt::format("{} is not a string; name a field that is", field.name));
  }
  const Sequence& string = format_.sequences[field.sequence];
  check_visible(start, field, string.parent);
  return {string.count, 0, string.fewest_items, string.most_items};
}

void ExpressionParser::check_visible(std::size_t start, const Field& field, SequenceId home) const {
  if (format_.is_within(scope_, home)) return;
  scanner_.fail(start,
                fmt::format("{} {} that has ended; name a field with one value here", field.name,
                            format_.sequences[home].kind == Sequence::Kind::branch
                                ? "is only in a block"
                                : "has many values, in an array or a repeat"));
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
    const SequenceId list = format_.list_around(scope_);
    if (list == 0) {
      scanner_.fail(start, "index counts the items of a repeat or an array; use it inside one");
    }
    return {{.kind = Operation::index, .value = static_cast<std::int64_t>(list)},
            0,
            1,
            std::max<std::int64_t>(1, format_.sequences[list].most_items)};
  }
  const FieldId id = take_field(scanner_, format_);
  const Field& field = format_.fields[id];
  if (field.kind != Field::Kind::number) {
    scanner_.fail(start, fmt::format("{} is not a number; name a field that is", field.name));
  }
  check_visible(start, field, field.sequence);
  return {value_of(id), field.places, field.extent.low, field.extent.high};
}

Operand ExpressionParser::combined(Operation operation, Operand left, Operand right) const {
  int places = left.places + right.places;
  if (places > 0 && (operation == Operation::remainder || operation == Operation::gcd)) {
    scanner_.fail(start_, "% and gcd take whole numbers; name a field with no decimals");
  }
  if (operation == Operation::divide || operation == Operation::remainder) {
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
  if (operation == Operation::remainder || operation == Operation::gcd) {
    least = 0;
    most = operation == Operation::remainder
               ? right.most - 1
               : std::max({-left.least, left.most, -right.least, right.most});
  }
  Operand result{{.kind = operation}, places, least, most};
  result.expression.operands.push_back(checked(std::move(left)).expression);
  result.expression.operands.push_back(checked(std::move(right)).expression);
  return result;
}

}  // namespace gauntlet
