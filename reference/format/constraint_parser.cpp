#include "reference/format/constraint_parser.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/format/cell_parser.hpp"
#include "reference/format/expression_parser.hpp"
#include "reference/format/parts.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

/// In the order of Constraint::Kind.
const std::array<std::string, 12>& constraint_names() {
  static const std::array<std::string, 12> names = {
      "distinct", "increasing", "decreasing", "sorted", "nonincreasing", "different",
      "simple",   "connected",  "tree",       "forest", "acyclic",       "sum"};
  return names;
}

/// A sum of fields by their factors, with the constant under `constant_term`.
using LinearSum = std::map<std::int64_t, Wide>;
constexpr std::int64_t constant_term = -1;

/// Nothing for an expression that does more than add and subtract.
std::optional<LinearSum> as_linear_sum(const Expression& expression) {
  using enum Expression::Kind;
  if (expression.kind == number) return LinearSum{{constant_term, expression.value}};
  if (expression.kind == field) return LinearSum{{expression.value, 1}};
  if (expression.operands.size() != 2) return std::nullopt;
  auto left = as_linear_sum(expression.operands[0]);
  const auto right = as_linear_sum(expression.operands[1]);
  if (!left || !right) return std::nullopt;
  if ((expression.kind == min || expression.kind == max) && left == right) return left;
  if (expression.kind != add && expression.kind != subtract) return std::nullopt;
  for (const auto& [term, factor] : *right) {
    (*left)[term] += expression.kind == add ? factor : -factor;
  }
  std::erase_if(*left, [](const auto& term) { return term.second == 0; });
  return left;
}

class ConstraintParser {
 public:
  ConstraintParser(Scanner& scanner, Format& format, SequenceId sequence)
      : scanner_(scanner), format_(format), sequence_(sequence), start_(scanner.position()) {}

  /// A rule that follows a field is about that one, and names none.
  void parse(std::optional<FieldId> field_before) {
    take_kind();
    if (!field_before) {
      take_fields();
    } else if (takes_two_fields()) {
      fail(fmt::format("{0} relates two fields; put it on a repeat, like repeat M {0}(u, v):",
                       name_));
    } else {
      rule_.fields = {*field_before};
    }
    for (const FieldId field : rule_.fields) check(format_.fields[field]);
    if (rule_.kind == Constraint::Kind::sum) take_limit();
    if (rule_.is_about_edges()) find_vertices();
    if (rule_.kind == Constraint::Kind::tree) check_edge_count();
    rule_.text = scanner_.since(start_);
    format_.sequences[sequence_].constraints.push_back(rule_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { scanner_.fail(start_, message); }

  bool takes_two_fields() const {
    return rule_.is_about_edges() || rule_.kind == Constraint::Kind::different;
  }

  void take_kind() {
    name_ = scanner_.take_name();
    const auto& names = constraint_names();
    const auto found = std::find(names.begin(), names.end(), name_);
    if (found == names.end()) {
      std::vector<std::string> known(names.begin(), names.end());
      known.insert(known.end(), cell_rule_names.begin(), cell_rule_names.end());
      const auto close = closest_word(name_, known);
      fail(fmt::format("{} is not a rule; {}", name_,
                       close ? fmt::format("did you mean {}?", *close)
                             : fmt::format("use one of {}", fmt::join(known, ", "))));
    }
    rule_.kind = static_cast<Constraint::Kind>(found - names.begin());
  }

  void take_fields() {
    const std::string cure =
        fmt::format("write it like {}({})", name_, takes_two_fields() ? "u, v" : "x");
    scanner_.expect("(", cure);
    do {
      const FieldId field =
          rule_.kind == Constraint::Kind::sum ? take_term() : take_ruled_field(scanner_, format_);
      if (std::count(rule_.fields.begin(), rule_.fields.end(), field) > 0) {
        fail(fmt::format("{} is named twice; {}", format_.fields[field].name, cure));
      }
      rule_.fields.push_back(field);
    } while (scanner_.take(","));
    scanner_.expect(")", cure);
    if (rule_.kind != Constraint::Kind::distinct &&
        rule_.fields.size() != (takes_two_fields() ? 2U : 1U)) {
      fail(fmt::format("{} takes {}; {}", name_, takes_two_fields() ? "two fields" : "one field",
                       cure));
    }
  }

  /// A field, or arithmetic such as `N*M`, which becomes a field that the input does not write.
  FieldId take_term() {
    const std::size_t start = scanner_.position();
    const bool is_name =
        !scanner_.take_name().empty() && (scanner_.sees(")") || scanner_.sees(","));
    scanner_.rewind(start);
    if (is_name) return take_ruled_field(scanner_, format_);
    const Operand term = ExpressionParser(scanner_, format_, sequence_).parse();
    return add_field(format_,
                     {.name = scanner_.since(start),
                      .kind = Field::Kind::derived,
                      .low = term.expression,
                      .high = term.expression,
                      .extent = {any_value.nearest(term.least), any_value.nearest(term.most)},
                      .places = term.places},
                     sequence_);
  }

  void check(const Field& field) const {
    if (field.kind == Field::Kind::derived) return;
    const bool is_string = field.kind == Field::Kind::character;
    const SequenceId home = is_string ? format_.sequences[field.sequence].parent : field.sequence;
    const bool any_depth = rule_.kind == Constraint::Kind::sum;
    if (any_depth ? !format_.is_within(home, sequence_) : home != sequence_) {
      fail(
          fmt::format("{} does not occur once in each round of this repeat; name a field that "
                      "does, or put the rule after an array, like a[N]: 1..9 distinct",
                      field.name));
    }
    if (rule_.kind == Constraint::Kind::distinct || (any_depth && is_string)) return;
    if (rule_.kind == Constraint::Kind::different && !is_string) return;
    if (field.kind != Field::Kind::number || (rule_.is_about_edges() && field.places > 0)) {
      fail(fmt::format("{} cannot apply to {}; give that field bounds like 1..N", name_,
                       field.name));
    }
  }

  void take_limit() {
    const bool is_exact = scanner_.take("==");
    const bool is_floor = !is_exact && scanner_.take(">=");
    if (!is_exact && !is_floor) scanner_.expect("<=", "write it like sum(N) <= 200000");
    ExpressionParser parser(scanner_, format_, format_.sequences[sequence_].parent);
    Operand limit = parser.parse();
    const int places = format_.fields[rule_.fields[0]].places;
    if (limit.places > places) fail("this limit has more decimals than its field; use fewer");
    const Expression bound = parser.rescaled(std::move(limit), places).expression;
    rule_.low = is_exact || is_floor ? bound : Expression{.value = any_value.low};
    rule_.high = is_floor ? Expression{.value = any_value.high} : bound;
  }

  /// The vertices span the bounds of both ends, leaving out one like `u+1` that varies by edge.
  void find_vertices() {
    const auto varies = [&](const Expression& bound) {
      return bound.names_index() || names_own_field(bound);
    };
    const auto widest = [&](Expression::Kind pick, const Expression& one, const Expression& other) {
      if (varies(one) && varies(other)) {
        fail(fmt::format("{} cannot tell what the vertices are; give an end bounds like 1..N",
                         name_));
      }
      if (varies(one) || varies(other)) return varies(one) ? other : one;
      return Expression{.kind = pick, .operands = {one, other}};
    };
    const Field& from = format_.fields[rule_.fields[0]];
    const Field& to = format_.fields[rule_.fields[1]];
    rule_.low = widest(Expression::Kind::min, from.low, to.low);
    rule_.high = widest(Expression::Kind::max, from.high, to.high);
  }

  void check_edge_count() const {
    const Expression needed{.kind = Expression::Kind::subtract,
                            .operands = {rule_.high, rule_.low}};
    const auto excess = as_linear_sum({.kind = Expression::Kind::subtract,
                                       .operands = {format_.sequences[sequence_].count, needed}});
    if (excess && excess->size() == 1 && excess->contains(constant_term)) {
      fail("a tree has one edge fewer than it has vertices; write repeat N-1 with ends in 1..N");
    }
  }

  bool names_own_field(const Expression& bound) const {
    const std::vector<FieldId> named = bound.fields();
    return std::any_of(named.begin(), named.end(),
                       [&](FieldId id) { return format_.fields[id].sequence == sequence_; });
  }

  Scanner& scanner_;
  Format& format_;
  SequenceId sequence_;
  std::size_t start_;
  std::string name_;
  Constraint rule_;
};

}  // namespace

void parse_repeat_constraints(Scanner& scanner, Format& format, SequenceId repeat) {
  while (!scanner.peek_name().empty()) {
    if (!parse_repeat_cell_rule(scanner, format, repeat)) {
      ConstraintParser(scanner, format, repeat).parse(std::nullopt);
    }
    scanner.take(",");
  }
}

void parse_constraint(Scanner& scanner, Format& format, SequenceId list, FieldId field) {
  ConstraintParser(scanner, format, list).parse(field);
}

}  // namespace gauntlet
