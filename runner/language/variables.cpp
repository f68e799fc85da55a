#include <algorithm>
#include <map>
#include <set>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {
namespace {

using TokenKind = SourceToken::Kind;

constexpr std::string_view qualifiers =
    "const constexpr static register volatile inline extern final public private protected "
    "auto var let";
constexpr std::string_view number_types =
    "int long short char signed unsigned float double bool byte size_t __int128 __int64 "
    "int32_t int64_t uint32_t uint64_t Integer Long";

/// The first token after a type's name: `long long`, `std::map<int, int>`, `int[][]`.
std::size_t end_of_type(const ParsedSource& parsed, TokenSpan span) {
  std::size_t at = span.first;
  while (at < span.last && parsed.is(at, TokenKind::name)) {
    std::size_t next = parsed.after_type_arguments(at + 1).value_or(at + 1);
    while (parsed.word(next) == "[" && parsed.word(next + 1) == "]") next += 2;
    const bool qualified = parsed.is(next, ":: .");
    std::size_t name = qualified ? next + 1 : next;
    while (!qualified && parsed.is(name, "* & &&")) ++name;
    if (name >= span.last || !parsed.is(name, TokenKind::name)) break;
    at = qualified ? name : next;
  }
  // In `a.b = 1` the last name belongs to what is before it.
  return at > span.first && parsed.is(at - 1, ":: .") ? span.first : at;
}

void add_declared(ParsedSource& parsed, TokenSpan part, SourceVariable variable) {
  std::size_t at = part.first;
  for (; parsed.is(at, "* & &&"); ++at) variable.shape += parsed.word(at) == "*" ? "[]" : "";
  const std::size_t equals = parsed.find({at, part.last}, "=");
  variable.start = {equals + 1, part.last};
  variable.scope.first = part.last;
  if (parsed.is(at, "[ {")) {
    // One value, taken apart into several names.
    for (const TokenSpan name : parsed.split(parsed.inside(at), ",")) {
      if (name.size() != 1) continue;
      variable.token = name.first;
      parsed.variables.push_back(variable);
      variable.start = {};
    }
    return;
  }
  if (at >= part.last || !parsed.is(at, TokenKind::name)) return;
  variable.token = at++;
  for (; at < equals && parsed.word(at) == "["; at = parsed.after(at)) {
    variable.sizes.push_back(parsed.inside(at));
    variable.shape += "[]";
  }
  if (at < equals && parsed.word(at) == "(") {
    variable.arguments = parsed.split(parsed.inside(at), ",");
  }
  variable.unset = variable.on_stack && at == part.last;
  parsed.variables.push_back(std::move(variable));
}

/// The names that `typedef`, `using` or `#define` give to types of numbers.
std::set<std::string_view> number_aliases(const ParsedSource& parsed) {
  std::set<std::string_view> aliases;
  for (std::size_t at = 0; at < parsed.tokens.size(); ++at) {
    const bool is_typedef = parsed.word(at) == "typedef";
    if (!is_typedef && !parsed.is(at, "using #define")) continue;
    std::size_t type = is_typedef ? at + 1 : parsed.word(at + 2) == "=" ? at + 3 : at + 2;
    if (!parsed.is(type, number_types)) continue;
    while (parsed.is(type, number_types)) ++type;
    aliases.insert(parsed.word(is_typedef ? type : at + 1));
  }
  return aliases;
}

/// For each name, the most that follows it anywhere: "[][]" for a table, "." for an object.
std::map<std::string_view, std::string> shapes_in_use(const ParsedSource& parsed) {
  std::map<std::string_view, std::string> shapes;
  for (std::size_t at = 0; at < parsed.tokens.size(); ++at) {
    if (!parsed.is(at, TokenKind::name)) continue;
    std::string shape = parsed.is(at + 1, ". -> (") ? "." : "";
    for (std::size_t next = at + 1; parsed.word(next) == "["; next = parsed.after(next)) {
      shape += "[]";
    }
    std::string& known = shapes[parsed.word(at)];
    if (shape.size() > known.size()) known = shape;
  }
  return shapes;
}

}  // namespace

bool read_declaration(ParsedSource& parsed, TokenSpan span, std::size_t scope_end, bool local) {
  if (parsed.is(span.first,
                "return throw goto new delete await yield typeof typedef using "
                "import package export assert case else")) {
    return false;
  }
  SourceVariable like{.scope = {0, scope_end}, .on_stack = local};
  std::size_t at = span.first;
  for (; at < span.last && parsed.is(at, qualifiers); ++at) {
    const bool fixed = !parsed.idioms.script && parsed.is(at, "const constexpr final");
    like.constant = like.constant || fixed;
    like.on_stack = like.on_stack && !parsed.is(at, "static extern");
  }
  like.type = {at, parsed.idioms.script ? at : end_of_type(parsed, {at, span.last})};
  if (like.type.last == span.first) return false;
  const std::size_t known = parsed.variables.size();
  for (const TokenSpan part : parsed.split({like.type.last, span.last}, ",")) {
    add_declared(parsed, part, like);
  }
  return parsed.variables.size() > known;
}

void find_shapes(ParsedSource& parsed) {
  const std::set<std::string_view> aliases = number_aliases(parsed);
  std::map<std::string_view, std::string> in_use = shapes_in_use(parsed);
  for (SourceVariable& variable : parsed.variables) {
    const std::size_t last = variable.type.last - 1;
    if (variable.type.empty()) {
      variable.shape = in_use[parsed.word(variable.token)];
      const bool listed = !variable.start.empty() && parsed.is(variable.start.first, "[ {");
      if (variable.shape.empty() && listed) variable.shape = "[]";
    } else if (!parsed.is(last, number_types) && !aliases.contains(parsed.word(last))) {
      variable.shape.insert(0, parsed.text(variable.type));
    }
  }
}

}  // namespace gauntlet
