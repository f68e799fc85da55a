#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "checker/range.hpp"
#include "runner/mutate/change_list.hpp"

namespace gauntlet {
namespace {

/// Operators that are taken for each other.
constexpr std::array<std::string_view, 8> operator_groups = {
    "< <= > >= == !=", "=== !== < <= > >=", "+ - * / %", "&& ||", "and or", "& | ^",
    "<< >>",           "= += -= *="};

/// Walks an expression, and adds the changes that each of its parts allows.
class TermChanger {
 public:
  explicit TermChanger(ChangeList& list) : list_(list), parsed_(list.parsed) {}

  /// `outer` is how tightly what stands around the term holds it.
  void visit(const SourceTerm& term, Role role, Binding outer) {
    if (term.span.empty()) return;
    switch (term.kind) {
      case Kind::atom: change_atom(term, role); break;
      case Kind::binary: change_binary(term, role); break;
      case Kind::unary: change_unary(term, role); break;
      case Kind::group: change_group(term, role, outer); break;
      case Kind::listing: change_arguments(term, 0); break;
      case Kind::call: change_call(term); break;
      case Kind::index: change_index(term); break;
      case Kind::member: change_member(term); break;
    }
    if (role == Role::value && is_number(term) && term.kind != Kind::group) {
      change_number(term, outer);
    }
  }

  void change_condition(const SourceTerm& term) {
    list_.replace(Rarity::common, term.span,
                  fmt::format(fmt::runtime(list_.idioms.negation), text(term)));
    if (!list_.wants(Rarity::rare)) return;
    const std::string held = operand(term, Binding::both);
    for (const std::string& test : list_.tests_near(term.span)) {
      list_.replace(Rarity::rare, term.span, join(held, list_.idioms.both, test));
      list_.replace(Rarity::rare, term.span, join(text(term), list_.idioms.either, test));
      list_.replace(Rarity::rare, term.span, test);
    }
  }

 private:
  using Kind = SourceTerm::Kind;
  using TokenKind = SourceToken::Kind;

  std::string text(const SourceTerm& term) const { return parsed_.text(term.span); }

  /// The term's text, in brackets if an operator of that binding would tear it.
  std::string operand(const SourceTerm& term, Binding binding) const {
    return term.binding < binding ? fmt::format("({})", text(term)) : text(term);
  }

  static std::string join(std::string_view left, std::string_view op, std::string_view right) {
    return fmt::format("{} {} {}", left, op, right);
  }

  bool is_literal(const SourceTerm& term) const {
    if (term.kind == Kind::unary && parsed_.word(term.op) == "-") return is_literal(term.parts[0]);
    return term.span.size() == 1 && !parsed_.is(term.span.first, TokenKind::name);
  }

  /// False where arithmetic on the term is sure to make no sense.
  bool is_number(const SourceTerm& term) const {
    const std::size_t first = term.span.first;
    if (term.span.empty() || parsed_.is(first, TokenKind::string)) return false;
    switch (term.kind) {
      case Kind::atom: {
        const SourceVariable* variable = parsed_.variable_at(first);
        return term.span.size() == 1 && (variable ? variable->shape.empty() : is_literal(term));
      }
      case Kind::binary:
        return term.binding >= Binding::shift && is_number(term.parts[0]) &&
               is_number(term.parts[1]);
      case Kind::unary: return !parsed_.is(term.op, "& ! not new");
      case Kind::listing: return false;
      case Kind::call:
        return !parsed_.is(term.op - 1, "begin end rbegin rend split map list input range");
      default: return true;
    }
  }

  void change_number(const SourceTerm& term, Binding outer) {
    const auto apply = [&](Rarity rarity, std::string_view op, std::string_view by) {
      const Binding binding = is_among(op, "+ -") ? Binding::sum : Binding::product;
      const std::string made = join(operand(term, binding), op, by);
      list_.replace(rarity, term.span, outer >= binding ? fmt::format("({})", made) : made);
    };
    if (is_literal(term)) return;
    // Within a sum it is all the same which part is one too large.
    const bool whole = outer != Binding::sum;
    if (whole) {
      apply(Rarity::common, "+", "1");
      apply(Rarity::common, "-", "1");
    }
    if (list_.wants(Rarity::common)) return;
    for (const char* by : {"0", "1"}) list_.replace(Rarity::uncommon, term.span, by);
    for (const std::string_view op : {std::string_view("*"), list_.idioms.quotient}) {
      apply(Rarity::uncommon, op, "2");
    }
    for (const std::string_view conversion : list_.idioms.conversions) {
      const bool bracketed = conversion.ends_with(')');
      list_.replace(Rarity::uncommon, term.span,
                    fmt::format(fmt::runtime(conversion),
                                bracketed ? text(term) : operand(term, Binding::operand)));
    }
    for (const std::string& other : list_.operands_near(term.span)) {
      list_.replace(Rarity::uncommon, term.span, other);
      if (whole) apply(Rarity::uncommon, "+", other);
      if (whole) apply(Rarity::uncommon, "-", other);
      for (const char* op : {"*", "%"}) apply(Rarity::rare, op, other);
      apply(Rarity::rare, list_.idioms.quotient, other);
      list_.replace(Rarity::rare, term.span,
                    fmt::format("({} - {})", other, operand(term, Binding::product)));
    }
    for (const std::string& number : list_.literals_near(term.span.first, TokenKind::number)) {
      if (number == "0" || number == "1") continue;
      apply(Rarity::uncommon, "%", number);
      for (const char* op : {"+", "-", "*"}) apply(Rarity::rare, op, number);
    }
    if (whole) apply(Rarity::uncommon, "+", "2");
    if (whole) apply(Rarity::uncommon, "-", "2");
  }

  void change_atom(const SourceTerm& term, Role role) {
    const std::size_t token = term.span.last - 1;
    if (is_literal(term)) {
      add_literal_changes(list_, token);
    } else if (const SourceVariable* variable = parsed_.variable_at(token)) {
      for (const std::string& name : list_.names_at(token, variable->shape)) {
        list_.replace(Rarity::common, token, name);
      }
    } else {
      change_word(token);
    }
    if (role == Role::truth && !is_literal(term)) {
      list_.replace(Rarity::common, term.span,
                    fmt::format(fmt::runtime(list_.idioms.negation), text(term)));
    }
  }

  void replace_within(std::size_t token, std::string_view group) {
    for (const std::string_view other : words_in(group)) {
      list_.replace(Rarity::common, token, other == "/" ? list_.idioms.quotient : other);
    }
  }

  void change_word(std::size_t token) {
    for (const std::string_view group : list_.idioms.confusable) {
      if (parsed_.is(token, group)) replace_within(token, group);
    }
  }

  void change_binary(const SourceTerm& term, Role role) {
    const SourceTerm& left = term.parts[0];
    const SourceTerm& right = term.parts[1];
    if (term.binding == Binding::shift && !is_number(left)) {
      // A stream, not a number.
      visit(left, Role::effect, Binding::shift);
      visit(right, parsed_.word(term.op) == "<<" ? Role::value : Role::place, Binding::shift);
      if (left.kind == Kind::binary) list_.replace(Rarity::common, term.span, text(left));
      return;
    }
    change_operator(term, role);
    const bool logical = term.binding == Binding::either || term.binding == Binding::both;
    Role left_role = term.binding == Binding::list ? role : Role::value;
    Role right_role = left_role;
    if (logical) left_role = right_role = Role::truth;
    if (term.binding == Binding::assignment) left_role = Role::place;
    if (parsed_.word(term.op) == "?") left_role = Role::truth;
    if (parsed_.word(term.op) == "if") right_role = Role::truth;
    visit(left, left_role, term.binding);
    visit(right, right_role, term.binding);
    if (left.span.empty() || right.span.empty() || term.binding <= Binding::selection) return;

    if (logical || (term.binding >= Binding::shift && role != Role::truth)) {
      list_.replace(Rarity::common, term.span, text(left));
      list_.replace(Rarity::common, term.span, text(right));
    }
    if (parsed_.is(term.op, "- / // % << >> **")) {
      list_.replace(Rarity::common, term.span,
                    join(operand(right, term.binding), parsed_.word(term.op),
                         operand(left, Binding::operand)));
    }
    if (parsed_.is(term.op, "/ //")) {
      list_.replace(Rarity::uncommon, term.span,
                    fmt::format("({} + {} - 1) {} {}", text(left), text(right),
                                parsed_.word(term.op), text(right)));
    }
    regroup(term);
    change_bound(term);
  }

  void change_operator(const SourceTerm& term, Role role) {
    const std::string_view op = parsed_.word(term.op);
    if (op == "=" && role == Role::truth) list_.replace(Rarity::common, term.op, "==");
    if (op == "," && role == Role::truth) {
      list_.replace(Rarity::common, term.span,
                    join(text(term.parts[0]), list_.idioms.both, text(term.parts[1])));
    }
    if (op == "==" && role == Role::effect) list_.replace(Rarity::common, term.op, "=");
    if (is_among(op, "/ //") && list_.idioms.quotient != "/") {
      list_.replace(Rarity::common, term.op, op == "/" ? "//" : "/");
    }
    const bool numeric = is_number(term.parts[0]) || is_number(term.parts[1]);
    if (!numeric && term.binding >= Binding::shift) return;
    if (op == "=" && !(is_number(term.parts[0]) && is_number(term.parts[1]))) return;
    for (const std::string_view group : operator_groups) {
      if (!is_among(op == "//" ? "/" : op, group)) continue;
      replace_within(term.op, group);
      break;
    }
    if (is_among(op, "/= //= %=")) replace_within(term.op, "= *= /= %=");
  }

  /// A loop that runs to the wrong bound often also takes in one item too many.
  void change_bound(const SourceTerm& term) {
    const SourceTerm& bound = term.parts[1];
    if (parsed_.word(term.op) != "<=" || bound.kind != Kind::atom || is_literal(bound)) return;
    for (const std::string& name : list_.names_at(bound.span.first)) {
      if (name != text(bound))
        list_.replace(Rarity::common, {term.op, term.span.last}, "< " + name);
    }
  }

  /// Moves brackets, so that `a + b * c` is `(a + b) * c`.
  void regroup(const SourceTerm& term) {
    const auto bracket = [&](std::size_t first, std::size_t last) {
      list_.replace(Rarity::common, {first, last},
                    fmt::format("({})", parsed_.text({first, last})));
    };
    const SourceTerm& left = term.parts[0];
    const SourceTerm& right = term.parts[1];
    const auto is_kin = [&](const SourceTerm& part) {
      const auto level = [](Binding binding) {
        return binding <= Binding::both ? 0 : binding >= Binding::shift ? 2 : 1;
      };
      return part.kind == Kind::binary && level(part.binding) == level(term.binding);
    };
    if (is_kin(right)) bracket(term.span.first, right.op);
    if (is_kin(left) &&
        (parsed_.word(left.op) != parsed_.word(term.op) || parsed_.is(term.op, "- / //"))) {
      bracket(left.op + 1, term.span.last);
    }
    if (parsed_.is(term.op, "& | ^") && right.kind == Kind::binary) {
      bracket(term.span.first, right.op);
    }
  }

  void change_unary(const SourceTerm& term, Role role) {
    const SourceTerm& part = term.parts[0];
    const std::string_view op = parsed_.word(term.op);
    if (is_among(op, "++ --")) {
      replace_within(term.op, "++ --");
      if (role == Role::effect) {
        list_.replace(Rarity::uncommon, term.span, join(text(part), op == "++" ? "+=" : "-=", "2"));
      } else {
        list_.replace(Rarity::common, term.span, text(part));
        list_.replace(
            Rarity::common, term.span,
            term.op == term.span.first ? text(part).append(op) : std::string(op) + text(part));
      }
    }
    if (is_among(op, "! not - ~ (")) list_.replace(Rarity::common, term.span, text(part));
    const Role inner = is_among(op, "! not") ? Role::truth : Role::value;
    visit(part, is_among(op, "++ -- & * new") ? Role::place : inner, Binding::operand);
  }

  void change_group(const SourceTerm& term, Role role, Binding outer) {
    if (term.parts.size() != 1) return change_arguments(term, 0);
    if (term.parts[0].binding <= outer)
      list_.replace(Rarity::common, term.span, text(term.parts[0]));
    visit(term.parts[0], role, Binding::list);
  }

  void swap(const SourceTerm& one, const SourceTerm& other) {
    if (one.span.empty() || other.span.empty() || text(one) == text(other)) return;
    const std::size_t end = parsed_.end(one.span);
    const auto between = parsed_.source.substr(end, parsed_.begin(other.span) - end);
    list_.replace(Rarity::common, {one.span.first, other.span.last},
                  fmt::format("{}{}{}", text(other), between, text(one)));
  }

  void change_arguments(const SourceTerm& term, std::size_t first) {
    for (std::size_t at = first; at < term.parts.size(); ++at) {
      const SourceTerm& argument = term.parts[at];
      visit(argument, Role::value, Binding::list);
      if (at > first && !parsed_.is(term.parts[at - 1].span.first, TokenKind::string)) {
        swap(term.parts[at - 1], argument);
      }
    }
  }

  void change_call(const SourceTerm& term) {
    const std::string_view name = parsed_.word(term.op - 1);
    if (is_among(name, "sizeof freopen require sync_with_stdio tie")) return;
    visit(term.parts[0], Role::place, Binding::operand);
    change_arguments(term, 1);
    if (term.parts.size() == 2 && is_among(name, "abs fabs ceil floor round int sorted")) {
      list_.replace(Rarity::common, term.span, operand(term.parts[1], Binding::operand));
    }
    for (std::size_t at = 2; name.ends_with("scanf") && at < term.parts.size(); ++at) {
      const SourceTerm& argument = term.parts[at];
      if (is_number(argument)) list_.replace(Rarity::common, argument.span, "&" + text(argument));
    }
  }

  void change_index(const SourceTerm& term) {
    const SourceTerm& table = term.parts[0];
    visit(table, Role::place, Binding::operand);
    change_arguments(term, 1);
    if (table.kind == Kind::index && table.parts.size() == 2 && term.parts.size() == 2) {
      swap(table.parts[1], term.parts[1]);
    }
  }

  void change_member(const SourceTerm& term) {
    visit(term.parts[0], Role::place, Binding::operand);
    const std::size_t name = term.op + 1;
    change_word(name);
    // The other fields of a structure are those that are declared beside this one.
    const auto declared = std::find_if(
        parsed_.variables.begin(), parsed_.variables.end(), [&](const SourceVariable& variable) {
          return parsed_.word(variable.token) == parsed_.word(name) && !variable.scope.holds(name);
        });
    if (declared == parsed_.variables.end() || parsed_.word(name + 1) == "(") return;
    for (const SourceVariable& field : parsed_.variables) {
      if (field.scope.last == declared->scope.last && field.shape == declared->shape) {
        list_.replace(Rarity::common, name, parsed_.word(field.token));
      }
    }
  }

  ChangeList& list_;
  const ParsedSource& parsed_;
};

}  // namespace

void add_term_changes(ChangeList& list, TokenSpan span, Role role) {
  if (span.empty()) return;
  const SourceTerm term = read_term(list.parsed, span);
  TermChanger changer(list);
  changer.visit(term, role, Binding::list);
  if (role == Role::truth) changer.change_condition(term);
}

}  // namespace gauntlet
