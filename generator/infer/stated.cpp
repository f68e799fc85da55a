#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "generator/infer/traits.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet::infer {
namespace {

/// The field that each variable of the statement stands for, or `no_node`.
using Matching = std::vector<NodeId>;

constexpr std::size_t most_variables = 24;

long double real_value(const Node& field, std::int64_t held) {
  return static_cast<long double>(held) / static_cast<long double>(ten_to(field.places));
}

std::vector<std::size_t> variables_of(const Claim& claim) {
  std::vector<std::size_t> all = claim.left.variables();
  for (const std::size_t variable : claim.right.variables()) all.push_back(variable);
  return all;
}

/// The last field that a claim names, if it can be checked as that field is read.
NodeId subject_of(const Table& table, const Claim& claim, const Matching& matching) {
  std::vector<NodeId> fields;
  for (const std::size_t variable : variables_of(claim)) fields.push_back(matching[variable]);
  std::ranges::sort(fields);
  if (fields.empty() || fields.front() == no_node) return no_node;
  const NodeId last = fields.back();
  const bool is_checkable = std::all_of(fields.begin(), fields.end() - 1, [&](NodeId other) {
    return table.is_in_sight(other, last) && table.node(other).is_integer() &&
           table.node(last).places == 0;
  });
  return is_checkable ? last : no_node;
}

/// The first value of `subject` for which a claim is false.
std::optional<std::size_t> exception_to(const Table& table, const Claim& claim, NodeId subject,
                                        const Matching& matching, std::size_t most = SIZE_MAX) {
  for (std::size_t cell = 0; cell < std::min(most, table[subject].values.size()); ++cell) {
    const auto lookup = [&](const Term& term) {
      const NodeId field = matching[term.variable];
      const long double value = real_value(table.node(field), table.beside(subject, cell, field));
      return term.in_bars ? std::abs(value) : value;
    };
    const long double left = claim.left.evaluate(lookup);
    const long double right = claim.right.evaluate(lookup);
    const bool holds = claim.kind == Claim::Kind::differs ? left != right
                       : claim.kind == Claim::Kind::below ? left < right
                                                          : left <= right;
    if (!holds) return cell;
  }
  return std::nullopt;
}

bool is_plain_bound(const Claim& claim) {
  using enum Term::Kind;
  return claim.kind != Claim::Kind::differs && !claim.left.summed &&
         ((claim.left.kind == number && claim.right.kind == variable) ||
          (claim.left.kind == variable && claim.right.kind == number));
}

/// Subtasks bound a variable many times. The widest bound on each side is the problem's own.
std::vector<Claim> without_subtasks(const std::vector<Claim>& claims) {
  std::vector<Claim> kept;
  std::map<std::pair<std::size_t, bool>, Claim> bounds;
  const auto rank = [](const Claim& claim) {
    return std::pair{!claim.is_implied, claim.right.value - claim.left.value};
  };
  for (const Claim& claim : claims) {
    if (is_plain_bound(claim)) {
      const bool is_high = claim.right.kind == Term::Kind::number;
      Claim& best = bounds.emplace(std::pair{variables_of(claim)[0], is_high}, claim).first->second;
      if (rank(claim) > rank(best)) best = claim;
    } else if (kept.size() < 100) {
      kept.push_back(claim);
    }
  }
  for (const auto& [side, claim] : bounds) kept.push_back(claim);
  return kept;
}

/// Finds the matching under which the statement best fits the samples: its claims hold, its lists
/// are lists, and it names the fields in their order.
class Matcher {
 public:
  Matcher(const Table& table, const Statement& statement, const std::vector<Claim>& claims)
      : table_(table), statement_(statement), claims_(claims) {}

  /// With its score.
  std::pair<double, Matching> best() const {
    constexpr std::size_t beam_width = 60;
    std::vector<std::pair<double, Matching>> beam{
        {0, Matching(statement_.variables.size(), no_node)}};
    for (const std::size_t variable : in_order_of_mention()) {
      std::vector<std::pair<double, Matching>> next = beam;
      for (const auto& [score, matching] : beam) {
        for (NodeId field = 1; field < table_.size(); ++field) {
          const Node& node = table_.node(field);
          if (node.kind != Node::Kind::field || std::ranges::count(matching, field) > 0) {
            continue;
          }
          Matching longer = matching;
          longer[variable] = field;
          next.emplace_back(score + fit(variable, longer), std::move(longer));
        }
      }
      std::ranges::stable_sort(next, std::greater{}, &std::pair<double, Matching>::first);
      next.resize(std::min(next.size(), beam_width));
      beam = std::move(next);
    }
    return beam.front();
  }

 private:
  std::vector<std::size_t> in_order_of_mention() const {
    std::vector<std::size_t> order;
    for (std::size_t variable = 0; variable < statement_.variables.size(); ++variable) {
      if (statement_.variables[variable].place != SIZE_MAX) order.push_back(variable);
    }
    std::ranges::sort(order, {}, [&](std::size_t one) { return statement_.variables[one].place; });
    order.resize(std::min(order.size(), most_variables));
    return order;
  }

  double fit(std::size_t variable, const Matching& matching) const {
    constexpr std::size_t cells_to_check = 200;
    const Variable& about = statement_.variables[variable];
    const NodeId field = matching[variable];
    const bool is_string = table_.node(field).is_string();
    const bool is_in_array = table_.node(table_[field].parent).kind == Node::Kind::array;
    // A bare list of bounds may come in any order.
    const double disorder = statement_.describes_input ? 1.5 : 0.5;
    double score = 1.5 - 0.001 * field - disorder * std::ranges::count_if(matching, [&](NodeId id) {
                                           return id > field;
                                         });
    if (about.is_indexed) score += is_in_array ? 2 : table_[field].home != 0 || is_string ? 1 : -6;
    if (!about.is_indexed && is_in_array && !about.name.empty()) score -= 1;

    if (about.counts && table_.is_count(field)) score += 2;

    bool is_bounded = false;
    bool is_measured = false;
    bool is_broken = false;
    for (const Claim& claim : claims_) {
      const std::vector<std::size_t> named = variables_of(claim);
      if (std::ranges::count(named, variable) == 0) continue;
      is_bounded = true;
      if (claim.left.summed && table_[field].home == 0) score -= 3;
      const bool is_plain = is_plain_bound(claim);
      is_measured |= is_plain && (claim.left.in_bars || claim.right.in_bars);
      if (is_plain && table_.is_count(field)) {
        score += claim.right.value > 1e7 || claim.left.value < 0 ? -2 : 0.1;
      }
      const NodeId subject = subject_of(table_, claim, matching);
      if (subject == no_node || !exception_to(table_, claim, subject, matching, cells_to_check)) {
        continue;
      }
      is_broken |= is_plain;
      score -= is_plain ? 0 : 2;
    }
    if (is_bounded) score += about.name.empty() ? 1 : 3;
    if (is_bounded && is_string) score += is_measured ? 1 : about.name.empty() ? -0.5 : -4.6;
    // A broken bound is a contradiction only if no other field will do.
    return score - (!is_broken ? 0 : about.name.empty() ? 10 : about.is_indexed ? 5 : 4);
  }

  const Table& table_;
  const Statement& statement_;
  const std::vector<Claim>& claims_;
};

std::int64_t held(long double value) {
  return static_cast<std::int64_t>(std::clamp(value, -0x1p63L + 1, 0x1p63L - 1));
}

/// `level` is how tightly the operation around it binds.
std::string term_text(const Term& term, const Matching& matching, int level = 0) {
  using enum Term::Kind;
  if (term.kind == number) {
    const std::string text = number_text(held(term.value));
    return level > 1 && text.find_first_of("-*^") != text.npos ? "(" + text + ")" : text;
  }
  if (term.kind == variable) {
    return term.in_bars ? "abs(" + mark(matching[term.variable]) + ")"
                        : mark(matching[term.variable]);
  }
  const auto side = [&](int which, int at) {
    return term_text(term.operands[which], matching, at);
  };
  if (term.kind == min || term.kind == max) {
    return fmt::format("{}({}, {})", term.kind == min ? "min" : "max", side(0, 0), side(1, 0));
  }
  const int own = term.kind == power ? 3 : term.kind == add || term.kind == subtract ? 1 : 2;
  const char sign = std::string_view("+-*/^")[static_cast<int>(term.kind) - static_cast<int>(add)];
  const std::string text = side(0, own - 1) + sign + side(1, own);
  return own <= level ? "(" + text + ")" : text;
}

class ClaimWriter {
 public:
  ClaimWriter(const Table& table, const Matching& matching, Findings& findings)
      : table_(table), matching_(matching), findings_(findings) {}

  void add(const Claim& claim, NodeId subject) {
    const auto is_subject = [&](const Term& term) {
      return term.kind == Term::Kind::variable && matching_[term.variable] == subject;
    };
    const bool is_high = is_subject(claim.left);
    const Term& other = is_high ? claim.right : claim.left;
    const int step = claim.kind != Claim::Kind::below ? 0 : is_high ? -1 : 1;
    if (claim.left.summed) return add_sum(claim, subject);
    if (is_plain_bound(claim)) return add_constant(claim, subject, is_high);
    Trait trait{subject, is_high ? Trait::Kind::high : Trait::Kind::low};
    const std::vector<Term>& factors = claim.left.operands;
    if (claim.kind != Claim::Kind::differs && (is_high || is_subject(claim.right)) &&
        !claim.left.in_bars && !claim.right.in_bars) {
      trait.text = text(other) + (step == 0 ? "" : fmt::format("{:+}", step));
      trait.value = step;
      if (other.kind == Term::Kind::variable) trait.other = matching_[other.variable];
    } else if (claim.kind == Claim::Kind::at_most && claim.left.kind == Term::Kind::multiply &&
               is_subject(factors[1]) && factors[0].kind == Term::Kind::variable) {
      // A bound can be aimed at, where a condition must be met by chance.
      trait.kind = Trait::Kind::high;
      trait.text = fmt::format("{}/max({}, 1)", text(claim.right, 1), text(factors[0]));
    } else if (table_.node(subject).is_integer()) {
      constexpr std::array signs{"<=", "<", "!="};
      trait.kind = Trait::Kind::condition;
      trait.text = fmt::format("{} {} {}", text(claim.left), signs[static_cast<int>(claim.kind)],
                               text(claim.right));
    } else {
      return;
    }
    trait.holds = [claim, subject, matching = matching_](const Table& table) {
      return !exception_to(table, claim, subject, matching);
    };
    findings_.traits.push_back(std::move(trait));
  }

 private:
  std::string text(const Term& term, int level = 0) const {
    return term_text(term, matching_, level);
  }

  void add_constant(const Claim& claim, NodeId subject, bool is_high) {
    const Node& field = table_.node(subject);
    const long double scaled =
        (is_high ? claim.right : claim.left).value * static_cast<long double>(ten_to(field.places));
    const bool is_exact = std::abs(scaled - std::round(scaled)) < 1e-6L;
    const int step = claim.kind == Claim::Kind::below ? (is_high ? -1 : 1) : 0;
    const std::int64_t bound = held(is_exact  ? std::round(scaled) + step
                                    : is_high ? std::floor(scaled)
                                              : std::ceil(scaled));
    const bool is_size = (is_high ? claim.left : claim.right).in_bars && !field.is_string();
    if (is_size && !is_high) return;
    findings_.add_bound(subject, is_high ? Trait::Kind::high : Trait::Kind::low, bound, unbounded);
    if (is_size) findings_.add_bound(subject, Trait::Kind::low, -bound, unbounded);
  }

  /// A count is summed over the test cases, and a list's items over the list.
  void add_sum(const Claim& claim, NodeId subject) {
    const NodeId list = table_[subject].home;
    if (claim.right.kind != Term::Kind::number || !table_.node(list).is_list() ||
        table_.node(subject).places > 0) {
      return;
    }
    const bool is_array = table_.node(list).kind == Node::Kind::array;
    findings_.traits.push_back(
        {.node = list,
         .text = fmt::format("sum{} <= {}", is_array ? "" : "(" + mark(subject) + ")",
                             text(claim.right)),
         .holds = [](const Table&) { return true; }});
    if (!findings_.has(subject, Trait::Kind::high)) add_constant(claim, subject, true);
  }

  const Table& table_;
  const Matching& matching_;
  Findings& findings_;
};

bool is_usable_name(const std::string& name) {
  static const std::set<std::string> reserved{"index", "min",   "max",    "repeat", "if",   "else",
                                              "one",   "and",   "or",     "not",    "abs",  "sum",
                                              "grid",  "table", "string", "length", "where"};
  return !name.empty() && !reserved.contains(name) &&
         std::ranges::all_of(name, [](unsigned char byte) { return std::isalnum(byte) != 0; });
}

}  // namespace

void add_stated(const Table& table, const Statement& statement, Findings& findings) {
  std::vector<Claim> claims = without_subtasks(statement.claims);
  std::ranges::stable_partition(claims, is_plain_bound);
  Matching matching;
  std::tie(findings.statement_fit, matching) = Matcher(table, statement, claims).best();
  for (std::size_t variable = 0; variable < matching.size(); ++variable) {
    const std::string& name = statement.variables[variable].name;
    if (matching[variable] != no_node && is_usable_name(name))
      findings.names[matching[variable]] = name;
  }
  for (const Claim& claim : claims) {
    const NodeId subject = subject_of(table, claim, matching);
    if (subject == no_node) continue;
    const std::optional<std::size_t> exception = exception_to(table, claim, subject, matching);
    if (!exception) {
      ClaimWriter(table, matching, findings).add(claim, subject);
    } else if (is_plain_bound(claim) && findings.names.contains(subject)) {
      const bool is_high = claim.right.kind == Term::Kind::number;
      const bool is_strict = claim.kind == Claim::Kind::below;
      const std::string what =
          (table.node(subject).is_string() ? "the length of " : "") + mark(subject);
      findings.contradiction = fmt::format(
          "the statement says that {} is {} {}, but a sample has {}", what,
          is_high ? (is_strict ? "below" : "at most") : (is_strict ? "above" : "at least"),
          static_cast<double>(claim.left.value + claim.right.value),
          number_text(table[subject].values[*exception], table.node(subject).places));
    }
  }
  findings.is_stated = !findings.traits.empty();
  findings.notes = statement.notes;
}

}  // namespace gauntlet::infer
