#include "runner/mutate/places.hpp"

#include <algorithm>
#include <tuple>

#include "runner/language/term.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

/// Each change within a place copies it, so a longer one is not worth having.
constexpr std::size_t longest_place = 1500;

class PlaceFinder {
 public:
  explicit PlaceFinder(const ParsedSource& parsed) : parsed_(parsed) {}

  void visit(const SourceStatement& statement) {
    using Of = SourceStatement::Kind;
    const TokenSpan span = statement.span;
    if (span.empty()) return;
    if (statement.condition.size() != 1 || !parsed_.is(statement.condition.first, "true True")) {
      add(Kind::condition, statement.condition);
    }
    for (const TokenSpan effect : statement.effects) add(Kind::effect, effect);
    for (const TokenSpan value : statement.values) add(Kind::value, value);
    if (statement.kind == Of::simple || statement.kind == Of::jump) add(Kind::statement, span);
    if ((statement.kind == Of::branch || statement.kind == Of::loop) &&
        parsed_.word(span.first) != "elif") {
      add(Kind::compound, span);
    }
    if (statement.kind == Of::block && !statement.children.empty()) add_block(statement);
    for (const SourceStatement& child : statement.children) {
      if (statement.kind != Of::members || child.kind == Of::other) visit(child);
    }
  }

  void visit(const SourceVariable& variable) {
    if ((variable.constant && variable.sizes.empty()) || parsed_.idioms.indented) return;
    for (const TokenSpan argument : variable.arguments) add(Kind::value, argument);
    if (variable.start.empty()) return;
    const bool typed = variable.shape.empty();
    add_values(read_term(parsed_, variable.start), typed ? parsed_.text(variable.type) : "");
  }

  std::vector<SwitchPlace> places;

 private:
  using Kind = SwitchPlace::Kind;

  void add_values(const SourceTerm& term, const std::string& type) {
    if (term.kind == SourceTerm::Kind::listing && !parsed_.idioms.script) {
      for (const SourceTerm& item : term.parts) add_values(item, "");
    } else if (term.span.size() != 1 || !parsed_.is(term.span.first, SourceToken::Kind::string)) {
      add(Kind::value, term.span, type);
    }
  }

  void add_block(const SourceStatement& block) {
    const std::vector<SourceStatement>& all = block.children;
    // The cases of a `switch` cannot be copied within it.
    if (!parsed_.is(all.front().span.first, "case default")) {
      add(Kind::compound, {all.front().span.first, all.back().span.last});
    }
    for (std::size_t position = 0; position <= all.size(); ++position) {
      if (position > 0 && all[position - 1].kind == SourceStatement::Kind::jump) continue;
      const bool at_end = position == all.size();
      const TokenSpan beside = all[at_end ? position - 1 : position].span;
      const std::size_t offset = at_end ? parsed_.end(beside) : parsed_.begin(beside);
      places.push_back({Kind::gap, offset, offset,
                        parsed_.tokens[at_end ? beside.last - 1 : beside.first].line,
                        std::string(parsed_.indent(beside.first))});
    }
  }

  void add(Kind kind, TokenSpan span, std::string type = "") {
    if (span.empty() || span.size() > longest_place) return;
    for (std::size_t at = span.first; parsed_.idioms.indented && at < span.last; ++at) {
      // Indenting would alter a long string, and what declares a name must not be copied.
      if (mentions(parsed_.word(at), "\n") || parsed_.is(at, "global nonlocal import")) return;
    }
    std::string indent(parsed_.indent(span.first));
    if (!parsed_.starts_line(span.first)) indent += ' ';
    places.push_back({kind, parsed_.begin(span), parsed_.end(span), parsed_.tokens[span.first].line,
                      std::move(indent), std::move(type)});
  }

  const ParsedSource& parsed_;
};

}  // namespace

std::vector<SwitchPlace> switch_places(const ParsedSource& parsed) {
  PlaceFinder finder(parsed);
  finder.visit(parsed.root);
  for (const SourceVariable& variable : parsed.variables) finder.visit(variable);
  // A gap lies before, not within, what starts there.
  const auto order = [](const SwitchPlace& place) {
    return std::tuple(place.begin, place.begin != place.end, ~place.end,
                      place.begin == place.end ? ~place.indent.size() : 0,
                      place.kind != SwitchPlace::Kind::compound);
  };
  std::stable_sort(finder.places.begin(), finder.places.end(),
                   [&](const auto& one, const auto& other) { return order(one) < order(other); });
  return std::move(finder.places);
}

}  // namespace gauntlet
