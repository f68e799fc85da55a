#include "runner/language/lexer.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>

namespace gauntlet {
namespace {

using Kind = SourceToken::Kind;

constexpr std::string_view shared_operators =
    "<<= >>= <=> ... << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> ::";

bool is_decimal(unsigned char c) { return std::isdigit(c) != 0; }
bool in_name(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c > 127; }

/// Whether `word` is among those that `list` has between spaces.
bool is_listed(std::string_view word, std::string_view list) {
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

class SourceLexer {
 public:
  SourceLexer(std::string_view source, const Syntax& syntax) : source_(source), syntax_(syntax) {}

  std::vector<SourceToken> read() {
    while (at_ < source_.size()) {
      if (peek(at_) == '\n') in_directive_ = false;
      std::size_t end = filler_end();
      if (end == at_) end = read_token();
      line_ += static_cast<int>(std::count(source_.begin() + at_, source_.begin() + end, '\n'));
      at_ = end;
    }
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t at) const { return at < source_.size() ? source_[at] : '\0'; }

  bool has(std::size_t at, std::string_view text) const {
    return !text.empty() && source_.substr(at).starts_with(text);
  }

  /// Just past the next `close`, or the end of the source.
  std::size_t past(std::string_view close, std::size_t from) const {
    const std::size_t found = source_.find(close, from);
    return found == std::string_view::npos ? source_.size() : found + close.size();
  }

  std::size_t name_end(std::size_t at) const {
    while (in_name(peek(at))) ++at;
    return at;
  }

  /// The end of the comment or white space that starts here.
  std::size_t filler_end() const {
    if (has(at_, syntax_.comment_start)) {
      return past(syntax_.comment_end, at_ + syntax_.comment_start.size());
    }
    if (has(at_, syntax_.line_comment) || (at_ == 0 && has(0, "#!"))) {
      return std::min(source_.find('\n', at_), source_.size());
    }
    if (has(at_, "\\\n")) return at_ + 2;
    return at_ + (std::isspace(static_cast<unsigned char>(peek(at_))) != 0 ? 1 : 0);
  }

  /// An unclosed literal ends with its line, unless it may span lines.
  std::size_t quoted_end(std::size_t at, std::string_view close, bool spans_lines) const {
    for (; at < source_.size(); at += peek(at) == '\\' ? 2 : 1) {
      if (has(at, close)) return at + close.size();
      if (peek(at) == '\n' && !spans_lines) return at;
    }
    return source_.size();
  }

  std::size_t string_end(std::size_t at) const {
    const bool is_long = has(at, syntax_.long_quote);
    if (is_long || (syntax_.long_quote.size() == 3 && has(at, "'''"))) {
      const std::string_view quote = source_.substr(at, syntax_.long_quote.size());
      return quoted_end(at + quote.size(), quote, true);
    }
    if (syntax_.raw_strings && at > at_ && peek(at - 1) == 'R') {
      constexpr std::size_t longest_delimiter = 16;
      const std::string_view start = source_.substr(at + 1, longest_delimiter + 1);
      return past(")" + std::string(start.substr(0, start.find('('))) + '"', at + 1);
    }
    return quoted_end(at + 1, source_.substr(at, 1), false);
  }

  /// Rust's lifetimes are no characters.
  bool starts_character(std::size_t at) const {
    if (peek(at) != '\'') return false;
    return !in_name(peek(at + 1)) || peek(name_end(at + 1)) == '\'';
  }

  bool starts_string(std::size_t at) const {
    return peek(at) == '"' || (peek(at) == '\'' && syntax_.single_quoted_text) ||
           (at < source_.size() && has(at, syntax_.long_quote));
  }

  std::size_t number_end() const {
    const char exponent = has(at_, "0x") || has(at_, "0X") ? 'p' : 'e';
    for (std::size_t at = name_end(at_);; at = name_end(at + 1)) {
      const char c = peek(at);
      const bool is_point = c == '.' && peek(at + 1) != '.';
      const bool is_sign = (c == '+' || c == '-') && (peek(at - 1) | ' ') == exponent;
      const bool is_separator = c == '\'' && syntax_.raw_strings && in_name(peek(at + 1));
      if (!is_point && !is_sign && !is_separator) return at;
    }
  }

  bool value_may_follow() const {
    if (tokens_.empty()) return true;
    const SourceToken& last = tokens_.back();
    return last.kind == Kind::symbol ? !is_listed(last.text, ") ] } ++ --")
                                     : is_listed(last.text, "return case typeof in of else when");
  }

  std::size_t pattern_end() const {
    std::size_t at = at_ + 1;
    for (bool in_class = false; at < source_.size() && peek(at) != '\n';
         at += peek(at) == '\\' ? 2 : 1) {
      if (peek(at) == '/' && !in_class) return name_end(at + 1);
      in_class = peek(at) == '[' || (in_class && peek(at) != ']');
    }
    return std::min(at, source_.size());
  }

  std::size_t symbol_end() const {
    for (std::size_t size = 4; size > 1; --size) {
      const std::string_view word = source_.substr(at_, size);
      if (word.find(' ') != std::string_view::npos) continue;
      if (is_listed(word, shared_operators) || is_listed(word, syntax_.operators)) {
        return at_ + word.size();
      }
    }
    return at_ + 1;
  }

  std::pair<Kind, std::size_t> next() const {
    const char c = peek(at_);
    if (is_decimal(c) || (c == '.' && is_decimal(peek(at_ + 1)))) {
      return {Kind::number, number_end()};
    }
    const std::size_t word = name_end(at_);
    constexpr std::string_view prefixes = "L u U u8 R LR uR UR u8R r b B f F rb br rf fr";
    if (word == at_ || (!syntax_.primes && is_listed(source_.substr(at_, word - at_), prefixes))) {
      if (starts_string(word)) return {Kind::string, string_end(word)};
      if (starts_character(word)) return {Kind::character, quoted_end(word + 1, "'", false)};
    }
    if (word > at_) {
      const std::size_t primed = std::min(source_.find_first_not_of('\'', word), source_.size());
      return {Kind::name, syntax_.primes ? primed : word};
    }
    if (c == '#' && syntax_.directives && !in_directive_) {
      const std::size_t name = std::min(source_.find_first_not_of(" \t", at_ + 1), source_.size());
      return {Kind::directive, name_end(name)};
    }
    if (c == '<' && in_directive_ && tokens_.back().text.ends_with("include")) {
      return {Kind::string, quoted_end(at_ + 1, ">", false)};
    }
    if (c == '/' && syntax_.patterns && value_may_follow()) return {Kind::string, pattern_end()};
    return {Kind::symbol, symbol_end()};
  }

  std::size_t read_token() {
    const auto [kind, end] = next();
    const std::string_view text = source_.substr(at_, end - at_);
    if (kind == Kind::directive) {
      in_directive_ = true;
      const std::string_view name = text.substr(text.find_last_of("# \t") + 1);
      if (name.starts_with("if")) ++open_conditions_;
      if (name == "endif" && open_conditions_ > 0) --open_conditions_;
    }
    tokens_.push_back({kind, text, at_, line_, in_directive_, open_conditions_ > 0});
    return end;
  }

  std::string_view source_;
  const Syntax& syntax_;
  std::size_t at_ = 0;
  int line_ = 1;
  int open_conditions_ = 0;
  bool in_directive_ = false;
  std::vector<SourceToken> tokens_;
};

}  // namespace

std::string_view SourceToken::content() const {
  std::string_view inside = text.substr(std::min(text.find_first_of("\"'`</"), text.size()));
  if (inside.size() < 2) return {};
  const std::size_t quote = inside.size() >= 6 && inside[1] == inside[0] ? 3 : 1;
  return inside.substr(quote, inside.size() - 2 * quote);
}

std::vector<SourceToken> lex(std::string_view source, const Syntax& syntax) {
  return SourceLexer(source, syntax).read();
}

}  // namespace gauntlet
