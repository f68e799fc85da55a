#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "generator/infer/matching.hpp"
#include "generator/infer/traits.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet::infer {
namespace {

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
    } else if (table_.node(subject).is_integer() && claim.source != Claim::Source::implied) {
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
    const bool is_lone = claim.left.kind == Term::Kind::variable;
    findings_.traits.push_back(
        {.node = list,
         .text =
             fmt::format("sum{} <= {}",
                         is_array ? "" : "(" + (is_lone ? mark(subject) : text(claim.left)) + ")",
                         text(claim.right)),
         .holds = [](const Table&) { return true; }});
    if (!findings_.has(subject, Trait::Kind::high)) add_constant(claim, subject, true);
  }

  const Table& table_;
  const Matching& matching_;
  Findings& findings_;
};

/// "Each number is at most 100" goes for every list or string that has no bound of its own.
void share_unnamed_bounds(const Table& table, const Statement& statement,
                          const std::vector<Claim>& claims, const Matching& matching,
                          Findings& findings) {
  const auto sort_of = [&](NodeId id) {
    const bool is_item =
        table.node(id).is_integer() && table.node(table[id].parent).kind == Node::Kind::array;
    return is_item ? 1 : table.node(id).is_string() && !table.node(id).count.is_written() ? 2 : 0;
  };
  for (NodeId id = 1; id < table.size(); ++id) {
    if (sort_of(id) == 0 || findings.has(id, Trait::Kind::high)) continue;
    for (const Claim& claim : claims) {
      if (!is_plain_bound(claim)) continue;
      const std::size_t variable =
          (claim.left.kind == Term::Kind::variable ? claim.left : claim.right).variable;
      if (!statement.variables[variable].name.empty() || matching[variable] == no_node ||
          sort_of(matching[variable]) != sort_of(id))
        continue;
      Matching shared = matching;
      shared[variable] = id;
      if (!exception_to(table, claim, id, shared))
        ClaimWriter(table, shared, findings).add(claim, id);
    }
  }
}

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
  std::tie(findings.statement_fit, matching) = best_matching(table, statement, claims);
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
  share_unnamed_bounds(table, statement, claims, matching, findings);
  findings.is_stated = !findings.traits.empty();
  findings.notes = statement.notes;
}

}  // namespace gauntlet::infer
