#include "runner/language/parsed_source.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace gauntlet {
namespace {

std::vector<std::size_t> pair_brackets(const ParsedSource& parsed) {
  std::vector<std::size_t> partner(parsed.tokens.size() + 1);
  std::iota(partner.begin(), partner.end(), 0);
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < parsed.tokens.size(); ++at) {
    if (parsed.is(at, "( [ {")) {
      open.push_back(at);
    } else if (parsed.is(at, ") ] }") && !open.empty()) {
      partner[at] = open.back();
      partner[open.back()] = at;
      open.pop_back();
    }
  }
  return partner;
}

/// Takes each `#define NAME value` for a constant.
void read_macros(ParsedSource& parsed, TokenSpan code) {
  for (std::size_t at = code.last; at < parsed.tokens.size(); ++at) {
    if (!parsed.word(at).ends_with("define") || !parsed.is(at, SourceToken::Kind::directive)) {
      continue;
    }
    TokenSpan value{at + 2, at + 2};
    bool numeric = false;
    while (value.last < parsed.tokens.size() &&
           !parsed.is(value.last, SourceToken::Kind::directive)) {
      numeric = numeric || parsed.is(value.last, SourceToken::Kind::number);
      ++value.last;
    }
    if (!numeric || parsed.begin(value) == parsed.end({at, at + 2})) continue;
    parsed.variables.push_back({.token = at + 1, .scope = code, .start = value, .constant = true});
  }
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

ParsedSource::ParsedSource(std::string_view text, const Idioms& language)
    : source(text), idioms(language), tokens(lex(text, language.syntax)) {
  const auto directives = std::stable_partition(
      tokens.begin(), tokens.end(), [](const SourceToken& token) { return !token.in_directive; });
  const TokenSpan code{0, static_cast<std::size_t>(directives - tokens.begin())};
  partner = pair_brackets(*this);
  read_macros(*this, code);
  (idioms.indented ? read_indented : read_braced)(*this, code);
  find_shapes(*this);
}

std::string_view ParsedSource::word(std::size_t token) const {
  return token < tokens.size() ? tokens[token].text : std::string_view();
}

bool ParsedSource::is(std::size_t token, std::string_view words) const {
  return is_among(word(token), words);
}

bool ParsedSource::is(std::size_t token, SourceToken::Kind kind) const {
  return token < tokens.size() && tokens[token].kind == kind;
}

std::size_t ParsedSource::find(TokenSpan span, std::string_view words) const {
  std::size_t at = span.first;
  while (at < span.last && !is(at, words)) at = after(at);
  return std::min(at, span.last);
}

std::vector<TokenSpan> ParsedSource::split(TokenSpan span, std::string_view separator) const {
  std::vector<TokenSpan> parts;
  if (span.empty()) return parts;
  std::size_t first = span.first;
  for (std::size_t at = first; at < span.last;) {
    if (is(at, separator)) {
      parts.push_back({first, at});
      first = at + 1;
    }
    at = after_type_arguments(at).value_or(after(at));
  }
  parts.push_back({first, span.last});
  return parts;
}

std::optional<std::size_t> ParsedSource::after_type_arguments(std::size_t token) const {
  constexpr std::size_t longest = 60;
  if (idioms.script || word(token) != "<" || !is(token - 1, SourceToken::Kind::name) ||
      variable_at(token - 1) != nullptr) {
    return std::nullopt;
  }
  int depth = 0;
  for (std::size_t at = token; at < token + longest; ++at) {
    if (word(at) == "<") {
      ++depth;
    } else if (is(at, "> >> >>>")) {
      depth -= static_cast<int>(word(at).size());
      if (depth <= 0) return at + 1;
    } else if (!is(at, SourceToken::Kind::name) && !is(at, SourceToken::Kind::number) &&
               !is(at, ", :: * & [ ] . ?")) {
      break;
    }
  }
  return std::nullopt;
}

std::size_t ParsedSource::end(TokenSpan span) const {
  const SourceToken& last = tokens[span.last - 1];
  return last.offset + last.text.size();
}

std::string ParsedSource::text(TokenSpan span) const {
  return span.empty() ? "" : std::string(source.substr(begin(span), end(span) - begin(span)));
}

std::string_view ParsedSource::indent(std::size_t token) const {
  const std::size_t line = source.rfind('\n', tokens[token].offset) + 1;
  return source.substr(line, source.find_first_not_of(" \t", line) - line);
}

bool ParsedSource::starts_line(std::size_t token) const {
  const std::size_t offset = tokens[token].offset;
  const std::size_t before = offset == 0 ? 0 : source.find_last_not_of(" \t", offset - 1);
  return offset == 0 || before == std::string_view::npos || source[before] == '\n';
}

const SourceVariable* ParsedSource::variable_at(std::size_t token) const {
  const SourceVariable* nearest = nullptr;
  for (const SourceVariable& variable : variables) {
    if (!variable.scope.holds(token) || word(variable.token) != word(token)) continue;
    if (nearest == nullptr || variable.scope.first >= nearest->scope.first) nearest = &variable;
  }
  return nearest;
}

std::vector<const SourceVariable*> ParsedSource::visible_at(std::size_t token) const {
  std::vector<const SourceVariable*> visible;
  for (const SourceVariable& variable : variables) {
    if (variable.scope.holds(token)) visible.push_back(&variable);
  }
  std::stable_sort(visible.begin(), visible.end(),
                   [](const SourceVariable* one, const SourceVariable* other) {
                     return one->scope.first > other->scope.first;
                   });
  std::set<std::string_view> names;
  std::erase_if(visible,
                [&](const SourceVariable* one) { return !names.insert(word(one->token)).second; });
  return visible;
}

}  // namespace gauntlet
