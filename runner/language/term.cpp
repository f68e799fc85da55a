#include "runner/language/term.hpp"

#include <array>
#include <optional>
#include <utility>

namespace gauntlet {
namespace {

constexpr std::size_t longest_term = 400;

/// In the order of `Binding`.
constexpr std::array<std::string_view, 14> binary_operators = {
    ", ;",
    "= += -= *= /= //= %= &= |= ^= <<= >>= :=",
    "? : if else for lambda =>",
    "|| or",
    "&& and",
    "|",
    "^",
    "&",
    "== != === !==",
    "< <= > >= in is",
    "<< >> >>>",
    "+ -",
    "* / // %",
    "**"};

std::optional<Binding> binding_of(std::string_view word) {
  for (std::size_t level = 0; level < binary_operators.size(); ++level) {
    if (is_among(word, binary_operators[level])) return static_cast<Binding>(level);
  }
  return std::nullopt;
}

/// The operator that is applied last, as a term without its parts.
std::optional<SourceTerm> loosest_operator(const ParsedSource& parsed, TokenSpan span) {
  std::optional<SourceTerm> loosest;
  bool after_operand = false;
  for (std::size_t at = span.first; at < span.last;) {
    const auto past_types = parsed.after_type_arguments(at);
    const auto binding = past_types ? std::nullopt : binding_of(parsed.word(at));
    if (binding && (after_operand || *binding <= Binding::selection)) {
      const bool from_right = *binding == Binding::assignment;
      if (!loosest || *binding < loosest->binding ||
          (*binding == loosest->binding && !from_right)) {
        loosest = SourceTerm{SourceTerm::Kind::binary, span, at, *binding};
      }
    }
    if (!parsed.is(at, "++ --")) after_operand = !binding && !parsed.is(at, "! ~");
    at = past_types.value_or(parsed.after(at));
  }
  return loosest;
}

SourceTerm read_bracketed(const ParsedSource& parsed, TokenSpan span) {
  const std::size_t open = parsed.partner[span.last - 1];
  const bool round = parsed.word(open) == "(";
  SourceTerm term{round ? SourceTerm::Kind::group : SourceTerm::Kind::listing, span, open};
  if (open > span.first && parsed.word(open) != "{") {
    term.kind = round ? SourceTerm::Kind::call : SourceTerm::Kind::index;
    term.parts.push_back(read_term(parsed, {span.first, open}));
  }
  for (const TokenSpan part : parsed.split(parsed.inside(open), ",")) {
    term.parts.push_back(read_term(parsed, part));
  }
  return term;
}

}  // namespace

SourceTerm read_term(const ParsedSource& parsed, TokenSpan span) {
  if (span.size() < 2 || span.size() > longest_term) return {SourceTerm::Kind::atom, span};
  const auto unary = [&](std::size_t op, TokenSpan operand) {
    return SourceTerm{
        SourceTerm::Kind::unary, span, op, Binding::operand, {read_term(parsed, operand)}};
  };
  const std::size_t first = span.first;
  const std::size_t last = span.last - 1;
  std::optional<SourceTerm> binary = loosest_operator(parsed, span);
  if (parsed.word(first) == "not" && (!binary || binary->binding > Binding::both)) binary.reset();
  if (binary) {
    binary->parts.push_back(read_term(parsed, {first, binary->op}));
    binary->parts.push_back(read_term(parsed, {binary->op + 1, span.last}));
    return std::move(*binary);
  }
  if (parsed.is(first, "! not - + ~ * & ++ -- new await")) {
    return unary(first, {first + 1, span.last});
  }
  const std::size_t next = parsed.after(first);
  const bool is_cast = parsed.word(first) == "(" && next < span.last &&
                       (!parsed.is(next, SourceToken::Kind::symbol) || parsed.word(next) == "(");
  if (is_cast) return unary(first, {next, span.last});
  if (parsed.is(last, "++ --")) return unary(last, {first, last});
  if (parsed.is(last, ") ] }") && span.holds(parsed.partner[last]) && parsed.partner[last] < last) {
    return read_bracketed(parsed, span);
  }
  if (!parsed.is(last - 1, ". ->")) return {SourceTerm::Kind::atom, span};
  SourceTerm member = unary(last - 1, {first, last - 1});
  member.kind = SourceTerm::Kind::member;
  return member;
}

}  // namespace gauntlet
