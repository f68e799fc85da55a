#include "runner/search/probed_source.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runner/language/term.hpp"

namespace gauntlet {
namespace {

class ProbeWriter {
 public:
  ProbeWriter(const ParsedSource& parsed, bool with_comparisons)
      : parsed_(parsed), with_comparisons_(with_comparisons) {}

  ProbedSource finish() {
    visit(parsed_.root);
    std::ranges::stable_sort(insertions_, {}, &Insertion::offset);
    std::size_t copied = 0;
    for (const auto& [offset, text] : insertions_) {
      made_.text.append(parsed_.source.substr(copied, offset - copied)).append(text);
      copied = offset;
    }
    made_.text += parsed_.source.substr(copied);
    return std::move(made_);
  }

 private:
  using Kind = SourceStatement::Kind;

  struct Insertion {
    std::size_t offset = 0;
    std::string text;
  };

  void visit(const SourceStatement& statement) {
    if (statement.span.empty()) return;
    if (statement.kind == Kind::branch || statement.kind == Kind::loop) {
      probe_comparisons(statement.condition);
    } else if (statement.kind <= Kind::jump && statement.children.empty()) {
      const TokenSpan span = statement.span;
      probe_comparisons(
          {span.first + (statement.kind == Kind::jump ? 1 : 0), parsed_.find(span, ";")});
    }
    for (const SourceStatement& child : statement.children) {
      const bool is_bare_body = (statement.kind == Kind::branch || statement.kind == Kind::loop) &&
                                child.kind <= Kind::jump && !child.span.empty();
      if (is_bare_body) insertions_.push_back({parsed_.begin(child.span), "{"});
      if (is_bare_body || (statement.kind == Kind::block && can_follow_a_probe(child)))
        add_probe(child);
      // Nothing runs among the members of a class, and no probe has set the observer up.
      if (statement.kind != Kind::members || child.kind == Kind::other) visit(child);
      if (is_bare_body) insertions_.push_back({parsed_.end(child.span), "}"});
    }
  }

  /// A constructor must start with its call of another.
  bool can_follow_a_probe(const SourceStatement& statement) const {
    const std::size_t first = statement.span.first;
    const bool delegates = parsed_.is(first, "this super") && parsed_.word(first + 1) == "(";
    return statement.kind <= Kind::loop && !statement.span.empty() && !delegates &&
           parsed_.word(first) != ";";
  }

  void add_probe(const SourceStatement& statement) {
    insertions_.push_back({parsed_.begin(statement.span),
                           fmt::format("GauntletObserver.hit({});", made_.lines.size())});
    made_.lines.push_back(parsed_.tokens[statement.span.first].line);
  }

  void probe_comparisons(TokenSpan span) {
    if (with_comparisons_ && !span.empty()) probe_comparisons(read_term(parsed_, span));
  }

  void probe_comparisons(const SourceTerm& term) {
    using Of = SourceTerm::Kind;
    if (term.kind == Of::binary && parsed_.is(term.op, "< <= > >= == != === !==")) {
      return probe_pair(term.parts[0], term.parts[1]);
    }
    if (term.kind == Of::call && term.parts.size() == 2 && term.parts[0].kind == Of::member &&
        parsed_.word(term.op - 1) == "equals") {
      return probe_pair(term.parts[0].parts[0], term.parts[1]);
    }
    // What follows `new` may be a type, whose angle brackets compare nothing.
    if (term.kind == Of::unary && parsed_.word(term.op) == "new") return;
    for (const SourceTerm& part : term.parts) probe_comparisons(part);
  }

  void probe_pair(const SourceTerm& left, const SourceTerm& right) {
    if (left.span.empty() || right.span.empty()) return;
    const int site = ++sites_;
    for (const auto& [side, operand] : {std::pair{"left", &left}, {"right", &right}}) {
      insertions_.push_back(
          {parsed_.begin(operand->span), fmt::format(" GauntletObserver.{}({}, ", side, site)});
      probe_comparisons(*operand);
      insertions_.push_back({parsed_.end(operand->span), ")"});
    }
  }

  const ParsedSource& parsed_;
  bool with_comparisons_;
  std::vector<Insertion> insertions_;
  int sites_ = 0;
  ProbedSource made_;
};

}  // namespace

ProbedSource probed_source(const ParsedSource& parsed, bool with_comparisons) {
  return ProbeWriter(parsed, with_comparisons).finish();
}

}  // namespace gauntlet
