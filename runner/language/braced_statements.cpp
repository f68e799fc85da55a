#include <algorithm>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {
namespace {

/// Reads the statements of a language whose blocks stand in braces.
class BracedReader {
 public:
  explicit BracedReader(ParsedSource& parsed) : parsed_(parsed) {}

  SourceStatement sequence(TokenSpan span, TokenSpan content, SourceStatement::Kind kind) {
    SourceStatement block{kind, span};
    while (!content.empty()) {
      block.children.push_back(statement(content, kind == Kind::block));
      content.first = block.children.back().span.last;
    }
    return block;
  }

 private:
  using Kind = SourceStatement::Kind;

  /// The statement that `rest` starts with. It takes at least one token.
  SourceStatement statement(TokenSpan rest, bool runs) {
    if (rest.empty() || depth_ == deepest_nesting) return {Kind::other, rest};
    ++depth_;
    SourceStatement read = by_first_word(rest, runs);
    --depth_;
    read.span.last = std::clamp(read.span.last, rest.first + 1, rest.last);
    return read;
  }

  SourceStatement by_first_word(TokenSpan rest, bool runs) {
    const std::size_t at = rest.first;
    const bool headed = parsed_.word(at + 1) == "(";
    if (parsed_.word(at) == "{") return braces(at, Kind::block);
    if (parsed_.word(at) == "if" && headed) return branch(rest);
    if (parsed_.is(at, "while for") && headed) return loop(rest);
    if (parsed_.word(at) == "do") return loop_tested_last(rest);
    if (parsed_.word(at) == "case") return {Kind::other, {at, parsed_.find(rest, ": ->") + 1}};
    if (is_name(at) && parsed_.word(at + 1) == ":") return {Kind::other, {at, at + 2}};
    if (runs && headed && is_name(at) && !parsed_.idioms.script && !is_jump(at) &&
        is_name(parsed_.after(at + 1))) {
      // A macro that stands for a loop's head.
      SourceStatement body = statement({parsed_.after(at + 1), rest.last}, true);
      return {.kind = Kind::other, .span = {at, body.span.last}, .children = {std::move(body)}};
    }
    return plain(rest, runs);
  }

  SourceStatement braces(std::size_t open, Kind kind) {
    return sequence({open, parsed_.after(open)}, parsed_.inside(open), kind);
  }

  void add_body(SourceStatement& owner, TokenSpan rest) {
    owner.children.push_back(statement(rest, true));
    owner.span.last = owner.children.back().span.last;
  }

  SourceStatement branch(TokenSpan rest) {
    SourceStatement read{Kind::branch, rest, parsed_.inside(rest.first + 1)};
    add_body(read, {parsed_.after(rest.first + 1), rest.last});
    if (read.span.last < rest.last && parsed_.word(read.span.last) == "else") {
      add_body(read, {read.span.last + 1, rest.last});
    }
    return read;
  }

  SourceStatement loop(TokenSpan rest) {
    SourceStatement read{Kind::loop, rest};
    const TokenSpan head = parsed_.inside(rest.first + 1);
    const std::vector<TokenSpan> parts = parsed_.split(head, ";");
    const std::size_t first_own = parsed_.variables.size();
    if (parsed_.word(rest.first) == "while") {
      read.condition = head;
    } else if (parts.size() == 3) {
      if (!read_declaration(parsed_, parts[0], rest.last, false)) read.effects = {parts[0]};
      read.condition = parts[1];
      read.effects.push_back(parts[2]);
    } else {
      read_declaration(parsed_, {head.first, parsed_.find(head, ": of in")}, rest.last, false);
    }
    const std::size_t last_own = parsed_.variables.size();
    add_body(read, {parsed_.after(rest.first + 1), rest.last});
    for (std::size_t own = first_own; own < last_own; ++own) {
      parsed_.variables[own].scope.last = read.span.last;
    }
    return read;
  }

  SourceStatement loop_tested_last(TokenSpan rest) {
    SourceStatement read{Kind::loop, rest};
    add_body(read, {rest.first + 1, rest.last});
    const std::size_t open = read.span.last + 1;
    if (open >= rest.last || parsed_.word(open) != "(") return read;
    read.condition = parsed_.inside(open);
    read.span.last = parsed_.after(open) + (parsed_.word(parsed_.after(open)) == ";" ? 1 : 0);
    return read;
  }

  /// Anything that no keyword leads: it ends at a `;`, or with the body that it defines.
  SourceStatement plain(TokenSpan rest, bool runs) {
    SourceStatement read{is_jump(rest.first) ? Kind::jump : Kind::simple, rest};
    bool is_value = read.kind == Kind::jump;
    std::size_t at = rest.first;
    while (at < rest.last && parsed_.word(at) != ";" && (at == rest.first || !line_ends_at(at))) {
      is_value = is_value || parsed_.is(at, "= =>");
      const bool defines = parsed_.word(at) == "{" && holds_statements(rest.first, at);
      add_blocks(read, {at, parsed_.after(at)}, rest.first);
      at = parsed_.after(at);
      if (defines && !is_value) {
        read.kind = Kind::other;
        read.span.last = at;
        return read;
      }
    }
    read.span.last = parsed_.word(at) == ";" ? at + 1 : at;
    const bool is_plain = read.children.empty() && (runs || !is_prototype({rest.first, at}));
    if (is_plain &&
        read_declaration(parsed_, {rest.first, std::min(at, rest.last)}, rest.last, runs)) {
      read.kind = Kind::declaration;
    } else if (!is_plain || !runs || parsed_.is(rest.first, "typedef using import export")) {
      read.kind = Kind::other;
    }
    return read;
  }

  bool is_prototype(TokenSpan span) const {
    const std::size_t open = parsed_.find(span, "( =");
    return parsed_.word(open) == "(" && !parsed_.is(open + 1, SourceToken::Kind::number) &&
           parsed_.variable_at(open + 1) == nullptr;
  }

  /// Reads the bodies of the functions, lambdas and classes in `span`.
  void add_blocks(SourceStatement& owner, TokenSpan span, std::size_t start) {
    for (std::size_t at = span.first; at < span.last; ++at) {
      if (parsed_.word(at) != "{" || !holds_statements(start, at)) continue;
      const bool members = is_class(start, at);
      if (!members) add_parameters(start, at);
      owner.children.push_back(braces(at, members ? Kind::members : Kind::block));
      at = std::max(at, parsed_.partner[at]);
    }
  }

  void add_parameters(std::size_t start, std::size_t body) {
    std::size_t close = body;
    while (close > start && !parsed_.is(close, ") }")) --close;
    if (parsed_.word(close) != ")" || parsed_.is(start, "switch")) return;
    const TokenSpan scope{body, parsed_.after(body)};
    for (const TokenSpan part : parsed_.split(parsed_.inside(parsed_.partner[close]), ",")) {
      if (parsed_.idioms.script && part.size() == 1) {
        parsed_.variables.push_back({.token = part.first, .scope = scope});
      } else if (read_declaration(parsed_, part, scope.last, false)) {
        parsed_.variables.back().start = {};
        parsed_.variables.back().sizes.clear();
      }
    }
  }

  bool is_class(std::size_t start, std::size_t open) const {
    return parsed_.find({start, open}, "class struct union enum namespace interface") < open &&
           parsed_.find({start, open}, "( =") == open;
  }

  /// Tells a body from a list of values.
  bool holds_statements(std::size_t start, std::size_t open) const {
    if (is_class(start, open) || parsed_.is(open - 1, "try finally")) return true;
    const TokenSpan content = parsed_.inside(open);
    if (parsed_.is(open - 1, ") =>") && (parsed_.idioms.script || content.empty())) return true;
    for (std::size_t at = content.first; at < content.last; ++at) {
      if (parsed_.word(at) == ";") return !parsed_.idioms.script;
    }
    return false;
  }

  /// Whether a script's statement ends before `token` for lack of a way to go on.
  bool line_ends_at(std::size_t token) const {
    return parsed_.idioms.script && parsed_.starts_line(token) &&
           (is_name(token) || parsed_.is(token, "++ --")) &&
           (!parsed_.is(token - 1, SourceToken::Kind::symbol) ||
            parsed_.is(token - 1, ") ] } ++ --"));
  }

  bool is_name(std::size_t token) const { return parsed_.is(token, SourceToken::Kind::name); }
  bool is_jump(std::size_t token) const {
    return parsed_.is(token, "return break continue goto throw");
  }

  ParsedSource& parsed_;
  int depth_ = 0;
};

}  // namespace

void read_braced(ParsedSource& parsed, TokenSpan code) {
  parsed.root = BracedReader(parsed).sequence(
      code, code,
      parsed.idioms.script ? SourceStatement::Kind::block : SourceStatement::Kind::members);
}

}  // namespace gauntlet
