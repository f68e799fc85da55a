#include "runner/language/large_array.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "runner/language/term.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

constexpr double smallest_large_array = 1 << 20;

/// NaN for what is not a constant.
double value_of(const ParsedSource& parsed, const SourceTerm& term, int depth = 0) {
  if (term.span.empty() || depth > deepest_nesting) return NAN;
  const auto part = [&](std::size_t at) { return value_of(parsed, term.parts[at], depth + 1); };
  const std::string_view op = parsed.word(term.op);
  if (term.kind == SourceTerm::Kind::binary) {
    if (op == "+") return part(0) + part(1);
    if (op == "-") return part(0) - part(1);
    if (op == "*") return part(0) * part(1);
    if (op == "/") return part(0) / part(1);
    return op == "<<" ? part(0) * std::exp2(part(1)) : NAN;
  }
  if (term.parts.size() == 1 && op == "(") return part(0);
  if (term.span.size() > 1) return NAN;
  if (parsed.is(term.span.first, SourceToken::Kind::number)) {
    return std::strtod(replaced(parsed.text(term.span), "'", "").c_str(), nullptr);
  }
  const SourceVariable* named = parsed.variable_at(term.span.first);
  return named && named->constant ? value_of(parsed, read_term(parsed, named->start), depth + 8)
                                  : NAN;
}

/// One byte for a type that is not known.
int item_bytes(std::string_view type) {
  for (const char* wide : {"long", "double", "64", "ll"}) {
    if (mentions(type, wide)) return 8;
  }
  if (mentions(type, "short")) return 2;
  return mentions(type, "int") || mentions(type, "float") ? 4 : 1;
}

}  // namespace

std::string DeclaredArray::words() const {
  if (!size) return fmt::format("`{}`, whose size is not fixed, may be the one", name);
  return fmt::format("`{}` takes {} MiB", name, size->count >> 20);
}

std::optional<DeclaredArray> largest_array(std::string_view source, const Idioms& idioms,
                                           Storage storage) {
  const ParsedSource parsed(source, idioms);
  std::optional<DeclaredArray> largest;
  for (const SourceVariable& variable : parsed.variables) {
    if (variable.sizes.empty() || variable.on_stack != (storage == Storage::stack)) continue;
    double bytes = item_bytes(parsed.text(variable.type));
    for (const TokenSpan size : variable.sizes)
      bytes *= size.empty() ? 1 : value_of(parsed, read_term(parsed, size));
    if (bytes < smallest_large_array) continue;
    DeclaredArray array{std::string(parsed.word(variable.token)),
                        parsed.tokens[variable.token].line};
    if (!std::isnan(bytes)) array.size = Bytes{static_cast<std::uint64_t>(std::min(bytes, 1e18))};
    if (!largest || array.size > largest->size) largest = std::move(array);
  }
  return largest;
}

}  // namespace gauntlet
