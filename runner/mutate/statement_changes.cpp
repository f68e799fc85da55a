#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "runner/mutate/change_list.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t longest_to_move = 80;
constexpr std::size_t longest_to_repeat = 30;

/// Walks the statements, and adds the changes to each one and to their order.
class StatementChanger {
 public:
  StatementChanger(ChangeList& list, const SourceStatement& root)
      : list_(list), parsed_(list.parsed), idioms_(list.idioms) {
    gather_repeatable(root, root.span);
    for (const SourceVariable& variable : parsed_.variables) {
      if (!variable.constant && is_ever_altered(variable)) altered_.insert(&variable);
    }
  }

  /// `block` is the one that the statement stands in, or null for a body without braces.
  void visit(const SourceStatement& statement, const SourceStatement* block, bool in_loop) {
    if (statement.span.empty()) return;
    if (!is_constant(statement.condition))
      add_term_changes(list_, statement.condition, Role::truth);
    for (const TokenSpan span : statement.effects) add_term_changes(list_, span, Role::effect);
    for (const TokenSpan span : statement.values) add_term_changes(list_, span, Role::value);
    switch (statement.kind) {
      case Kind::simple:
      case Kind::jump: change_simple(statement, block, in_loop); break;
      case Kind::branch: change_branch(statement); break;
      case Kind::loop: change_loop(statement); break;
      case Kind::block: change_block(statement, in_loop); break;
      default: break;
    }
    if (is_movable(statement, statement.span.size()) &&
        parsed_.word(statement.span.first) != "elif") {
      list_.add(Rarity::common, statement.span.first, {removal(statement, block)});
    }
    const bool runs = statement.kind == Kind::block;
    const bool loops = statement.kind == Kind::loop || (in_loop && statement.kind != Kind::other);
    for (const SourceStatement& child : statement.children) {
      if (statement.kind == Kind::members && child.kind != Kind::other) continue;
      visit(child, runs ? &statement : nullptr, loops);
    }
  }

 private:
  using Kind = SourceStatement::Kind;

  std::string text(const SourceStatement& statement) const { return parsed_.text(statement.span); }
  bool is_constant(TokenSpan span) const {
    return span.size() == 1 && parsed_.is(span.first, "1 true True");
  }
  bool is_empty(const SourceStatement& statement) const {
    return parsed_.is(statement.span.first, "; pass");
  }

  bool is_movable(const SourceStatement& statement, std::size_t longest = longest_to_move) const {
    if (statement.span.size() > longest || is_empty(statement)) return false;
    if (statement.kind == Kind::jump) {
      return !idioms_.checks_flow || parsed_.is(statement.span.first, "break continue");
    }
    return statement.kind == Kind::simple || statement.kind == Kind::branch ||
           statement.kind == Kind::loop;
  }

  void gather_repeatable(const SourceStatement& statement, TokenSpan function) {
    if ((statement.kind == Kind::simple || statement.kind == Kind::jump) &&
        is_movable(statement, longest_to_repeat) &&
        !parsed_.is(statement.span.first, "break continue")) {
      repeatable_.emplace_back(&statement, function);
    }
    for (const SourceStatement& child : statement.children) {
      gather_repeatable(child, statement.kind == Kind::other ? statement.span : function);
    }
  }

  TextEdit removal(const SourceStatement& statement, const SourceStatement* block) const {
    const bool leaves_a_hole = !block || (idioms_.indented && block->children.size() == 1);
    return list_.edit(statement.span, std::string(leaves_a_hole ? idioms_.nothing : ""));
  }

  /// A statement's text for a place that is indented like `token`.
  std::string reindented(const SourceStatement& statement, std::size_t token) const {
    std::string code = text(statement);
    const std::string from = fmt::format("\n{}", parsed_.indent(statement.span.first));
    const std::string to = fmt::format("\n{}", parsed_.indent(token));
    for (auto at = code.find(from); at != std::string::npos; at = code.find(from, at + to.size())) {
      code.replace(at, from.size(), to);
    }
    return code;
  }

  /// Puts `code` before the block's statement at `position`, or after its last.
  TextEdit insertion(const SourceStatement& block, std::size_t position,
                     const std::string& code) const {
    const bool at_end = position == block.children.size();
    const TokenSpan beside = block.children[at_end ? position - 1 : position].span;
    const std::string gap =
        parsed_.starts_line(beside.first) ? fmt::format("\n{}", parsed_.indent(beside.first)) : " ";
    const std::size_t offset = at_end ? parsed_.end(beside) : parsed_.begin(beside);
    return {offset, offset, at_end ? gap + code : code + gap};
  }

  /// Two statements, where only one may stand.
  std::string together(const std::string& first, const std::string& second) const {
    return idioms_.indented ? fmt::format("{}; {}", first, second)
                            : fmt::format("{{ {} {} }}", first, second);
  }

  /// What may be missing at `token`: a reset, a step, a way out, or a statement from elsewhere.
  std::set<std::string> statements_for(std::size_t token, bool in_loop) const {
    std::set<std::string> made;
    if (!list_.wants(Rarity::uncommon)) return made;
    const auto add = [&](const std::string& code) { made.insert(code + std::string(idioms_.end)); };
    if (in_loop) add("break");
    if (in_loop) add("continue");
    if (!idioms_.indented && !idioms_.checks_flow) add("return 0");
    for (const SourceVariable* variable : parsed_.visible_at(token)) {
      const std::string_view name = parsed_.word(variable->token);
      if (!altered_.contains(variable)) continue;
      if (is_in_scope(variable->start, token) && variable->start.size() <= longest_to_repeat &&
          !variable->start.empty() && variable->sizes.empty()) {
        add(fmt::format("{} = {}", name, parsed_.text(variable->start)));
      }
      if (variable->shape.empty()) {
        for (const char* step : {"= 0", "= 1", "+= 1", "-= 1"})
          add(fmt::format("{} {}", name, step));
        continue;
      }
      for (const std::string_view reset : idioms_.resets) {
        if (reset.starts_with('{') != variable->sizes.empty()) continue;
        add(fmt::format(fmt::runtime(reset), name));
      }
    }
    for (const auto& [other, function] : repeatable_) {
      if (other->kind == Kind::jump && !function.holds(token)) continue;
      if (is_in_scope(other->span, token)) made.insert(text(*other));
    }
    return made;
  }

  bool is_ever_altered(const SourceVariable& variable) const {
    for (std::size_t at = variable.scope.first; at < variable.scope.last; ++at) {
      if (at == variable.token || parsed_.word(at) != parsed_.word(variable.token)) continue;
      if (!variable.shape.empty() || parsed_.is(at - 1, "++ --") ||
          parsed_.is(at + 1, "= += -= *= /= //= %= |= ^= ++ --")) {
        return true;
      }
    }
    return false;
  }

  bool is_in_scope(TokenSpan span, std::size_t token) const {
    for (std::size_t at = span.first; at < span.last; ++at) {
      const SourceVariable* used = parsed_.variable_at(at);
      if (used != nullptr && !used->scope.holds(token) && !span.holds(used->token)) return false;
    }
    return true;
  }

  void change_simple(const SourceStatement& statement, const SourceStatement* block, bool in_loop) {
    if (is_empty(statement)) return;
    TokenSpan code = statement.span;
    if (parsed_.word(code.last - 1) == ";") --code.last;
    if (statement.kind == Kind::simple) {
      add_term_changes(list_, code, Role::effect);
    } else if (parsed_.word(code.first) == "return") {
      add_term_changes(list_, {code.first + 1, code.last}, Role::value);
    } else if (parsed_.is(code.first, "break continue") && in_loop) {
      list_.replace(Rarity::common, code.first, "break");
      list_.replace(Rarity::common, code.first, "continue");
    }
    if (list_.wants(Rarity::rare) && is_movable(statement) && (block || !idioms_.indented)) {
      for (const std::string& test : list_.tests_near(code)) {
        const std::string guarded = idioms_.indented
                                        ? fmt::format("if {}: {}", test, text(statement))
                                        : fmt::format("if ({}) {}", test, text(statement));
        // An `else` that follows must stay with its own `if`.
        const bool before_else = !idioms_.indented && parsed_.word(statement.span.last) == "else";
        list_.replace(Rarity::rare, statement.span,
                      before_else ? fmt::format("{{ {} }}", guarded) : guarded);
      }
    }
    if (block != nullptr) return;
    for (const std::string& added : statements_for(code.first, in_loop)) {
      list_.replace(Rarity::uncommon, statement.span,
                    statement.kind == Kind::jump ? together(added, text(statement))
                                                 : together(text(statement), added));
    }
  }

  void change_branch(const SourceStatement& branch) {
    if (branch.children.empty()) return;
    const std::size_t first = branch.span.first;
    const SourceStatement& body = branch.children.front();
    if (parsed_.word(first) == "elif") list_.replace(Rarity::common, first, "if");
    if (branch.children.size() == 1) {
      if (parsed_.word(first) == "if") list_.replace(Rarity::common, first, "while");
      if (idioms_.indented) {
        list_.replace(Rarity::common, branch.condition, "True");
      } else if (!body.span.empty()) {
        list_.add(Rarity::common, first,
                  {{parsed_.begin(branch.span), parsed_.begin(body.span), ""}});
      }
    } else if (!idioms_.indented && !branch.children.back().span.empty()) {
      const std::size_t keyword = body.span.last;
      list_.add(Rarity::common, keyword,
                {{parsed_.tokens[keyword].offset, parsed_.tokens[keyword + 1].offset, ""}});
    }
  }

  void change_loop(const SourceStatement& loop) {
    if (parsed_.word(loop.span.first) == "while" && !is_constant(loop.condition)) {
      list_.replace(Rarity::common, loop.span.first, "if");
    }
  }

  void change_block(const SourceStatement& block, bool in_loop) {
    const std::vector<SourceStatement>& all = block.children;
    for (std::size_t position = 0; !all.empty() && position <= all.size(); ++position) {
      if (position > 0 && all[position - 1].kind == Kind::jump) continue;
      const std::size_t token =
          position < all.size() ? all[position].span.first : all.back().span.last - 1;
      for (const std::string& code :
           statements_for(std::min(token, all.back().span.first), in_loop)) {
        list_.add(Rarity::uncommon, token, {insertion(block, position, code)});
      }
    }
    for (std::size_t position = 0; position < all.size(); ++position) {
      if (position + 1 < all.size()) change_neighbours(block, position);
      for (const SourceStatement& body : all[position].children) {
        if (all[position].kind != Kind::other) move_across(block, position, body);
      }
    }
  }

  void move(const SourceStatement& moved, const SourceStatement* from, const SourceStatement& to,
            std::size_t position) {
    if (!is_movable(moved) || to.children.empty()) return;
    const SourceStatement& beside = to.children[std::min(position, to.children.size() - 1)];
    if (!is_in_scope(moved.span, beside.span.first)) return;
    if (position > 0 && to.children[position - 1].kind == Kind::jump) return;
    list_.add(
        Rarity::common, moved.span.first,
        {removal(moved, from), insertion(to, position, reindented(moved, beside.span.first))});
  }

  void change_neighbours(const SourceStatement& block, std::size_t position) {
    const SourceStatement& one = block.children[position];
    const SourceStatement& next = block.children[position + 1];
    if (one.kind != Kind::jump && next.kind != Kind::jump && next.kind != Kind::other &&
        one.kind != Kind::other) {
      if (is_movable(one) && one.span.size() <= next.span.size()) {
        move(one, &block, block, position + 2);
      } else {
        move(next, &block, block, position);
      }
    }
    if (one.kind != Kind::branch && one.kind != Kind::loop) return;
    // Each edit takes in a token of both statements, since it alters how they belong together.
    const TokenSpan seam{one.span.last - 1, next.span.first + 1};
    const std::string joint = parsed_.text(seam);
    const std::string lead = joint.substr(0, joint.size() - parsed_.word(next.span.first).size());
    if (!one.children.empty() && is_empty(one.children.back()) && !idioms_.indented) {
      list_.replace(Rarity::common, seam, joint.substr(1));
    }
    if (one.kind != Kind::branch || !is_movable(next, next.span.size())) return;
    const SourceStatement* last = &one;
    while (last->children.size() == 2 && last->children[1].kind == Kind::branch) {
      last = &last->children[1];
    }
    if (last->children.size() == 2 || (idioms_.indented && next.kind != Kind::branch)) return;
    list_.add(Rarity::common, next.span.first,
              {list_.edit(seam, fmt::format("{}{}{}", lead, idioms_.indented ? "el" : "else ",
                                            parsed_.word(next.span.first)))});
  }

  /// Moves a statement over either end of `body`, which belongs to the one at `position`.
  void move_across(const SourceStatement& block, std::size_t position,
                   const SourceStatement& body) {
    const SourceStatement* next =
        position + 1 < block.children.size() ? &block.children[position + 1] : nullptr;
    if (body.kind == Kind::simple && next && next->kind <= Kind::jump && is_movable(*next)) {
      list_.add(Rarity::common, next->span.first,
                {removal(*next, &block), list_.edit(body.span, together(text(body), text(*next)))});
    }
    if (body.kind != Kind::block || body.children.empty()) return;
    const auto move_out = [&](const SourceStatement& inner, std::size_t to) {
      const bool needs_loop = parsed_.find(inner.span, "break continue") < inner.span.last;
      if (!needs_loop || block.children[position].kind != Kind::loop) move(inner, &body, block, to);
    };
    move_out(body.children.back(), position + 1);
    move_out(body.children.front(), position);
    if (next) move(*next, &block, body, body.children.size());
    if (position > 0) move(block.children[position - 1], &block, body, 0);
  }

  ChangeList& list_;
  const ParsedSource& parsed_;
  const Idioms& idioms_;
  std::vector<std::pair<const SourceStatement*, TokenSpan>>
      repeatable_;  ///< Each with its function.
  std::set<const SourceVariable*> altered_;
};

}  // namespace

void add_statement_changes(ChangeList& list, const SourceStatement& root) {
  StatementChanger(list, root).visit(root, nullptr, false);
}

}  // namespace gauntlet
