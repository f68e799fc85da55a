#include "generator/infer/matching.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace gauntlet::infer {
namespace {

constexpr std::size_t most_variables = 24;

long double real_value(const Node& field, std::int64_t held) {
  return static_cast<long double>(held) / static_cast<long double>(ten_to(field.places));
}

std::vector<std::size_t> variables_of(const Claim& claim) {
  std::vector<std::size_t> all = claim.left.variables();
  for (const std::size_t variable : claim.right.variables()) all.push_back(variable);
  return all;
}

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
    const NodeId count = about.counted_by ? matching[*about.counted_by] : no_node;
    if (count != no_node && table_.node(table_[field].home).count.field == count) score += 1;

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
      if (claim.is_least_length() && !is_string) score -= 2;
      if (is_plain && table_.is_count(field)) {
        score += claim.right.value > 1e7 || claim.left.value < 0 ? -2
                 : about.name.empty()                            ? 0
                                                                 : 0.1;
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

}  // namespace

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

std::optional<std::size_t> exception_to(const Table& table, const Claim& claim, NodeId subject,
                                        const Matching& matching, std::size_t most) {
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

std::vector<Claim> without_subtasks(const std::vector<Claim>& claims) {
  std::vector<Claim> kept;
  std::map<std::pair<std::size_t, bool>, Claim> bounds;
  const auto rank = [](const Claim& claim) {
    return std::pair{claim.source, claim.right.value - claim.left.value};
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

std::pair<double, Matching> best_matching(const Table& table, const Statement& statement,
                                          const std::vector<Claim>& claims) {
  return Matcher(table, statement, claims).best();
}

}  // namespace gauntlet::infer
