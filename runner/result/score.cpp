#include "runner/result/score.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

/// Shares of a group's points may not add up to it exactly.
bool exceeds(double points, double bound) { return points > bound + 1e-9 * (1 + std::abs(bound)); }

double aggregated(const Scoring& group, const std::vector<double>& points, bool accepted) {
  if (group.aggregation == Aggregation::pass_fail) return accepted ? *group.max_points : 0;
  if (points.empty()) return 0;
  if (group.aggregation == Aggregation::minimum) return std::ranges::min(points);
  if (group.aggregation == Aggregation::maximum) return std::ranges::max(points);
  const double sum = std::accumulate(points.begin(), points.end(), 0.0);
  return group.aggregation == Aggregation::sum ? sum : sum / static_cast<double>(points.size());
}

class Scorer {
 public:
  struct Earned {
    double points = 0;
    bool accepted = false;
    std::optional<Verdict> verdict;  ///< Of the first case to fail. None if none was looked at.
  };

  /// With `hopeful`, a case that is missing is taken to pass.
  Scorer(const std::vector<CaseResult>& run, bool hopeful) : hopeful_(hopeful) {
    for (const CaseResult& test : run) run_[test.name] = &test;
  }

  Earned visit(const Scoring& node, const Scoring* parent = nullptr) {
    const bool is_case = node.aggregation == Aggregation::single_case;
    if (!std::ranges::all_of(node.require_pass,
                             [&](auto& name) { return groups[name].accepted; })) {
      leave_out(node);
      return {};
    }
    const Earned earned = is_case ? of_case(node, *parent) : of_group(node);
    (is_case ? cases : groups)[node.name] = earned;
    if (!hopeful_ && (earned.accepted || earned.points != 0)) check_range(node, earned.points);
    return earned;
  }

  std::map<std::string, Earned> cases;
  std::map<std::string, Earned> groups;
  std::set<std::string> left_out;

 private:
  [[noreturn]] static void refuse(const Scoring& node, std::string_view fault) {
    throw JudgeError(fmt::format("the scoring of {} is broken: {}. Mend the checker or the points.",
                                 node.name.empty() ? "the problem" : printable_line(node.name),
                                 fault));
  }

  static void check_range(const Scoring& node, double points) {
    if (node.max_points && exceeds(points, *node.max_points)) {
      refuse(node, fmt::format("it got {} points, and has only {}", as_points(points),
                               as_points(*node.max_points)));
    }
    if (node.min_points && exceeds(*node.min_points, points)) {
      refuse(node, fmt::format("it got {} points, and the least is {}", as_points(points),
                               as_points(*node.min_points)));
    }
  }

  void leave_out(const Scoring& node) {
    if (node.aggregation == Aggregation::single_case) left_out.insert(node.name);
    for (const Scoring& part : node.parts) leave_out(part);
  }

  Earned of_case(const Scoring& node, const Scoring& group) const {
    const auto found = run_.find(node.name);
    if (found == run_.end()) return {.accepted = hopeful_};
    const CaseResult& test = *found->second;
    const bool accepted = test.verdict == Verdict::accepted;
    const auto earns = [&](double points) { return Earned{points, accepted, test.verdict}; };
    if (!group.counts) return earns(0);
    if ((test.points || test.share) && group.aggregation == Aggregation::pass_fail) {
      refuse(node, "the checker gave it a score, though its group is pass-fail");
    }
    if (test.points && test.share) refuse(node, "the checker gave both a score and a multiplier");
    if (test.share) {
      if (!node.max_points) refuse(node, "the checker gave a multiplier, but it has no maximum");
      return earns(*test.share * *node.max_points);
    }
    if (test.points && node.per_point != 0) return earns(*test.points * node.per_point);
    if (!accepted) return earns(node.if_rejected);
    if (!node.if_accepted) refuse(node, "it has no maximum, and the checker gave it no score");
    return earns(*node.if_accepted);
  }

  Earned of_group(const Scoring& group) {
    // Once one part has nothing, so has the whole.
    const bool needs_all = group.min_points == 0 && (group.aggregation == Aggregation::minimum ||
                                                     group.aggregation == Aggregation::pass_fail);
    std::vector<double> points;
    std::optional<Verdict> verdict;
    std::size_t accepted_parts = 0;
    bool stopped = false;
    for (const Scoring& part : group.parts) {
      if (stopped) {
        leave_out(part);
        continue;
      }
      const Earned earned = visit(part, &group);
      stopped = !earned.accepted &&
                (group.stops || (needs_all && earned.points == 0 && !group.accepted_if_any));
      if (!part.counts && !stopped) continue;
      points.push_back(earned.points);
      accepted_parts += static_cast<int>(earned.accepted);
      if (earned.verdict && verdict.value_or(Verdict::accepted) == Verdict::accepted) {
        verdict = earned.verdict;
      }
    }
    const bool accepted = group.always_accepted || accepted_parts == points.size() ||
                          (group.accepted_if_any && accepted_parts > 0);
    const bool earns = accepted || !group.must_be_accepted;
    return {earns ? aggregated(group, points, accepted) : 0, accepted, verdict};
  }

  bool hopeful_;
  std::map<std::string, const CaseResult*> run_;
};

/// The subtasks of a package lie in `secret`, which is then not one itself.
void list_groups(const Scoring& whole, Scorer& scorer, std::vector<GroupResult>& groups) {
  for (const Scoring& part : whole.parts) {
    if (part.aggregation == Aggregation::single_case || !part.counts) continue;
    const std::size_t listed = groups.size();
    if (part.name == "secret") list_groups(part, scorer, groups);
    if (groups.size() > listed) continue;
    const Scorer::Earned& earned = scorer.groups[part.name];
    groups.push_back(
        {part.name, earned.verdict ? earned.points : 0, part.max_points, earned.verdict});
  }
}

const Scoring* case_named(const Scoring& node, const std::string& name) {
  if (node.aggregation == Aggregation::single_case) return node.name == name ? &node : nullptr;
  for (const Scoring& part : node.parts) {
    if (const Scoring* found = case_named(part, name)) return found;
  }
  return nullptr;
}

void add_plain_score(SubmissionResult& result) {
  const std::size_t marked = result.total_cases - result.unmarked_cases;
  double sum = 0;
  for (std::size_t at = 0; at < std::min(marked, result.cases.size()); ++at) {
    CaseResult& test = result.cases[at];
    test.earned = test.verdict == Verdict::accepted ? 1 : 0;
    sum += *test.earned;
  }
  result.score = 100 * sum / static_cast<double>(std::max<std::size_t>(marked, 1));
}

}  // namespace

bool add_score(const std::optional<Scoring>& scoring, SubmissionResult& result) {
  add_plain_score(result);
  if (!scoring) return result.score == 100;
  Scorer scorer(result.cases, false);
  const Scorer::Earned whole = scorer.visit(*scoring);
  // Rounded, so that thirds add up to the whole.
  result.points = whole.verdict ? std::round(whole.points * 1e9) / 1e9 : 0;
  result.max_points = scoring->max_points;
  if (scoring->max_points > 0 && !scoring->lower_is_better) {
    result.score = 100 * *result.points / *scoring->max_points;
  }
  result.groups.clear();
  list_groups(*scoring, scorer, result.groups);
  for (GroupResult& group : result.groups) group.points = std::round(group.points * 1e9) / 1e9;
  for (CaseResult& test : result.cases) {
    test.earned.reset();
    if (scorer.left_out.contains(test.name)) test.earned = 0;
    if (scorer.cases.contains(test.name)) test.earned = scorer.cases[test.name].points;
  }
  return whole.accepted;
}

std::set<std::string> needless_cases(const Scoring& scoring, const std::vector<CaseResult>& run) {
  Scorer scorer(run, true);
  scorer.visit(scoring);
  return std::move(scorer.left_out);
}

bool has_full_points(const Scoring& scoring, const CaseResult& test) {
  const Scoring* node = test.points ? case_named(scoring, test.name) : nullptr;
  if (node == nullptr || !node->max_points) return false;
  return *test.points > 0 && !exceeds(*node->max_points, *test.points * node->per_point);
}

std::string as_points(double points, int decimals) {
  std::string text = fmt::format("{:.{}f}", points, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace gauntlet
