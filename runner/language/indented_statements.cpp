#include <algorithm>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {
namespace {

/// Reads the statements of a language whose blocks are indented.
class IndentedReader {
 public:
  IndentedReader(ParsedSource& parsed, TokenSpan code) : parsed_(parsed), code_(code) {}

  /// The lines from `first` on that are indented as far as it is.
  SourceStatement block(std::size_t first, TokenSpan scope) {
    SourceStatement read{Kind::block, {first, end_of_lines(first, depth_of(first))}};
    for (std::size_t at = first; at < read.span.last; at = read.children.back().span.last) {
      read.children.push_back(statement(at, scope));
    }
    return read;
  }

 private:
  using Kind = SourceStatement::Kind;

  std::size_t depth_of(std::size_t token) const { return parsed_.indent(token).size(); }

  std::size_t end_of_line(std::size_t first) const {
    std::size_t at = parsed_.after(first);
    while (at < code_.last && (!parsed_.starts_line(at) || is_continued(at))) {
      at = parsed_.after(at);
    }
    return std::min(at, code_.last);
  }

  bool is_continued(std::size_t token) const {
    const std::size_t line = parsed_.source.rfind('\n', parsed_.tokens[token].offset);
    return line != std::string_view::npos && line > 0 && parsed_.source[line - 1] == '\\';
  }

  std::size_t end_of_lines(std::size_t at, std::size_t depth) const {
    while (at < code_.last && depth_of(at) >= depth) at = end_of_line(at);
    return at;
  }

  SourceStatement statement(std::size_t first, TokenSpan scope) {
    const TokenSpan line{first, end_of_line(first)};
    const std::size_t colon = parsed_.find(line, ":");
    const bool compound =
        parsed_.is(first, "if elif else while for def class try except finally with") ||
        colon + 1 == line.last;
    if (!compound || colon == line.last) return simple(line, scope);

    SourceStatement read{Kind::other, {first, end_of_lines(line.last, depth_of(first) + 1)}};
    if (parsed_.is(first, "if elif while")) {
      read.kind = parsed_.word(first) == "while" ? Kind::loop : Kind::branch;
      read.condition = {first + 1, colon};
    } else if (parsed_.word(first) == "for") {
      read.kind = Kind::loop;
      const std::size_t in = parsed_.find(line, "in");
      read.values = {{in + 1, colon}};
      add_names({first + 1, in}, scope, {});
    } else if (parsed_.word(first) == "def" && parsed_.word(first + 2) == "(") {
      scope = read.span;
      for (const TokenSpan part : parsed_.split(parsed_.inside(first + 2), ",")) {
        add_names({part.first, parsed_.find(part, ": =")}, scope, {});
      }
    }
    if (colon + 1 < line.last) {
      read.children.push_back(simple({colon + 1, line.last}, scope));
    } else if (line.last < read.span.last) {
      read.children.push_back(block(line.last, scope));
      if (parsed_.is(first, "class match")) read.children.back().kind = Kind::members;
    }
    add_next_clause(read, scope);
    return read;
  }

  void add_next_clause(SourceStatement& read, TokenSpan scope) {
    const std::size_t next = read.span.last;
    if (next >= code_.last || depth_of(next) != depth_of(read.span.first) ||
        !parsed_.is(next, "elif else except finally")) {
      return;
    }
    SourceStatement clause = statement(next, scope);
    read.span.last = clause.span.last;
    const bool is_else = parsed_.word(next) == "else" && clause.children.size() == 1;
    read.children.push_back(std::move(is_else ? clause.children.front() : clause));
  }

  SourceStatement simple(TokenSpan line, TokenSpan scope) {
    if (parsed_.is(line.first, "return break continue raise")) return {Kind::jump, line};
    if (parsed_.is(line.first, "import from global nonlocal @") ||
        (line.size() == 1 && parsed_.is(line.first, SourceToken::Kind::string))) {
      return {Kind::other, line};
    }
    for (const TokenSpan part : parsed_.split(line, ";")) {
      const std::vector<TokenSpan> sides = parsed_.split(part, "=");
      for (std::size_t side = 0; side + 1 < sides.size(); ++side) {
        add_names(sides[side], scope, sides[side].size() == 1 ? sides.back() : TokenSpan{});
      }
    }
    return {Kind::simple, line};
  }

  void add_names(TokenSpan targets, TokenSpan scope, TokenSpan start) {
    for (const TokenSpan target : parsed_.split(targets, ",")) {
      if (parsed_.is(target.first, "( [")) add_names(parsed_.inside(target.first), scope, {});
      if (target.size() != 1 || parsed_.word(target.first) == "_") continue;
      const SourceVariable* known = parsed_.variable_at(target.first);
      if (known != nullptr && known->scope.first == scope.first) continue;
      parsed_.variables.push_back({.token = target.first, .scope = scope, .start = start});
    }
  }

  ParsedSource& parsed_;
  TokenSpan code_;
};

}  // namespace

void read_indented(ParsedSource& parsed, TokenSpan code) {
  // Nothing may be put before these lines.
  for (std::size_t at = 0; at < code.last; ++at) {
    if (parsed.word(at) != "__future__") continue;
    for (code.first = at; code.first < code.last && !parsed.starts_line(code.first);) {
      code.first = parsed.after(code.first);
    }
  }
  parsed.root = code.empty() ? SourceStatement{SourceStatement::Kind::block}
                             : IndentedReader(parsed, code).block(code.first, code);
}

}  // namespace gauntlet
