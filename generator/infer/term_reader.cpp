#include "generator/infer/term_reader.hpp"

#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

namespace gauntlet::infer {
namespace {

Term constant(long double value) { return {.value = value}; }

Term combined(Term::Kind operation, Term left, Term right) {
  if (left.kind == Term::Kind::number && right.kind == Term::Kind::number) {
    return constant(Term::apply(operation, left.value, right.value));
  }
  return {.kind = operation, .operands = {std::move(left), std::move(right)}};
}

}  // namespace

long double Term::apply(Kind operation, long double left, long double right) {
  switch (operation) {
    case Kind::add: return left + right;
    case Kind::subtract: return left - right;
    case Kind::multiply: return left * right;
    case Kind::divide: return left / right;
    case Kind::power: return std::pow(left, right);
    case Kind::min: return std::min(left, right);
    default: return std::max(left, right);
  }
}

std::vector<std::size_t> Term::variables() const {
  if (kind == Kind::variable) return {variable};
  std::vector<std::size_t> all;
  for (const Term& operand : operands) {
    for (const std::size_t one : operand.variables()) all.push_back(one);
  }
  return all;
}

std::optional<Term> TermReader::take_term() {
  parts_ = 0;
  return sum();
}

std::optional<Term> TermReader::sum() {
  std::optional<Term> left = product();
  while (left && (peek().text == "+" || peek().text == "-")) {
    const std::size_t sign = at_++;
    const std::optional<Term> right = product();
    if (!right) return at_ = sign, left;
    // A browser copies 2^31-1 as "231-1".
    if (left->value == 231 || left->value == 263) left = raised(2, left->value - 200);
    left =
        combined(tokens_[sign].text == "+" ? Term::Kind::add : Term::Kind::subtract, *left, *right);
  }
  return left;
}

std::optional<Term> TermReader::product() {
  std::optional<Term> left = power();
  while (left) {
    const std::size_t start = at_;
    const bool divides = take("/");
    const bool is_implicit =
        peek().is_joined &&
        (peek().kind == Token::Kind::name
             ? peek().text.size() == 1
             : peek().text == "(" && peek(2).text != "<=" && peek(2).text != "<");
    if (!divides && !take("*") && !is_implicit) break;
    const std::optional<Term> right = power();
    if (!right) return at_ = start, left;
    left = combined(divides ? Term::Kind::divide : Term::Kind::multiply, *left, *right);
  }
  return left;
}

std::optional<Term> TermReader::power() {
  constexpr int deepest = 20;
  if (depth_ > deepest || ++parts_ > 10 * deepest) return std::nullopt;
  ++depth_;
  const bool is_negative = take("-");
  std::optional<Term> base = is_negative ? power() : atom();
  if (base && is_negative) base = combined(Term::Kind::subtract, constant(0), *base);
  if (base && take("^")) {
    const std::optional<Term> exponent = atom();
    base = exponent ? std::optional(combined(Term::Kind::power, *base, *exponent)) : exponent;
  }
  --depth_;
  return base;
}

std::optional<Term> TermReader::enclosed(std::string_view open, std::string_view close) {
  std::optional<Term> inner = take(open) ? sum() : std::nullopt;
  return inner && take(close) ? inner : std::nullopt;
}

std::optional<Term> TermReader::atom() {
  const Token& token = peek();
  if (token.text == "(") return enclosed("(", ")");
  if (token.text == "{") return enclosed("{", "}");
  if (token.text == "|") {
    std::optional<Term> inner = enclosed("|", "|");
    if (!inner || inner->kind != Term::Kind::variable) return std::nullopt;
    inner->in_bars = true;
    return inner;
  }
  ++at_;
  if (token.kind == Token::Kind::number) return number(token.text);
  if (token.text == "frac" || token.text == "min" || token.text == "max") {
    const bool is_fraction = token.text == "frac";
    const std::optional<Term> left = is_fraction ? enclosed("{", "}") : enclosed("(", ",");
    const std::optional<Term> right = is_fraction ? enclosed("{", "}") : sum();
    if (!left || !right || !(is_fraction || take(")"))) return std::nullopt;
    using enum Term::Kind;
    return combined(is_fraction ? divide : token.text == "min" ? min : max, *left, *right);
  }
  if (token.kind != Token::Kind::name) return std::nullopt;
  return Term{.kind = Term::Kind::variable, .variable = variable_of(token)};
}

Term TermReader::raised(int base, long double exponent) {
  const std::string note =
      fmt::format("{0}{1} in the statement is read as {0}^{1}.", base, static_cast<int>(exponent));
  if (std::ranges::count(notes_, note) == 0) notes_.push_back(note);
  return constant(std::pow(static_cast<long double>(base), exponent));
}

/// A browser copies 10^5 as "105", and few bounds are really 105.
Term TermReader::number(const std::string& digits) {
  const long double value = std::strtold(digits.c_str(), nullptr);
  const bool has_lost_its_exponent =
      digits.starts_with("10") && digits.find_first_of(".e") == std::string::npos &&
      ((103 <= value && value <= 109) || (1010 <= value && value <= 1018)) && !shows_exponents_;
  return has_lost_its_exponent ? raised(10, std::stoi(digits.substr(2))) : constant(value);
}

}  // namespace gauntlet::infer
