#include "runner/load/scoring.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

constexpr double most_points = 1e9;

/// A pattern may leave out the folders above a test, as "easy*" does for "tests/easy1".
bool names_case(const std::string& pattern, std::string_view name) {
  while (!matches_glob(pattern, name)) {
    const std::size_t slash = name.find('/');
    if (slash == std::string_view::npos) return false;
    name.remove_prefix(slash + 1);
  }
  return true;
}

Scoring pattern_group(const Yaml& rule, const std::vector<std::string>& cases) {
  if (!rule.members.empty()) rule.allow_only({"each", "total", "all", "require_pass"});
  const auto member = [&](const char* key) {
    return rule.members.empty() ? nullptr : rule.find(key);
  };
  const Yaml* each = rule.members.empty() ? &rule : member("each");
  const Yaml* total = member("total");
  const Yaml* all = member("all");
  if (std::ranges::count(std::array{each, total, all}, nullptr) != 2) {
    rule.refuse("give one of 'each', 'total' and 'all'");
  }
  if (all) return all_or_nothing(rule.key, cases, all->number(0, most_points));
  const double points = each ? each->number(0, most_points)
                             : total->number(0, most_points) / static_cast<double>(cases.size());
  std::vector<Scoring> parts;
  parts.reserve(cases.size());
  for (const std::string& name : cases) parts.push_back(case_worth(name, points));
  return sum_of(rule.key, std::move(parts));
}

}  // namespace

Scoring sum_of(std::string name, std::vector<Scoring> parts) {
  double most = 0;
  for (const Scoring& part : parts) most += *part.max_points;
  return {std::move(name), Aggregation::sum, std::round(most * 1e9) / 1e9, 0, std::move(parts)};
}

Scoring all_or_nothing(std::string name, const std::vector<std::string>& cases, double points) {
  Scoring group{std::move(name), Aggregation::minimum, points, 0};
  for (const std::string& test : cases) group.parts.push_back(case_worth(test, points));
  return group;
}

std::optional<Scoring> scoring_of(const ProblemFiles& files,
                                  const std::vector<std::string>& cases) {
  if (auto own = pattern_scoring(read_yaml(files.folder / "gauntlet.yaml"), cases)) return own;
  if (!std::ranges::equal(cases, files.data.cases, {}, {}, &StoredCase::name)) return std::nullopt;
  return exists(files.folder / "problem.xml") ? polygon_scoring(files) : package_scoring(files);
}

std::optional<Scoring> pattern_scoring(const Yaml& settings,
                                       const std::vector<std::string>& cases) {
  const Yaml* points = settings.find("points");
  if (!points) return std::nullopt;
  std::vector<std::string> rest = cases;
  std::vector<Scoring> groups;
  for (const Yaml& rule : points->map()) {
    const auto own = std::ranges::stable_partition(
        rest, [&](const std::string& name) { return !names_case(rule.key, name); });
    if (own.empty() && rule.key == "*") continue;
    if (own.empty()) {
      rule.refuse(
          fmt::format("it matches no test that an earlier pattern left. Tests have names "
                      "such as {}",
                      printable_line((rest.empty() ? cases : rest).front())));
    }
    Scoring group = pattern_group(rule, {own.begin(), own.end()});
    rest.erase(own.begin(), own.end());
    if (const Yaml* needs = rule.members.empty() ? nullptr : rule.find("require_pass")) {
      group.require_pass = needs->words();
      for (const std::string& name : group.require_pass) {
        if (std::ranges::count(groups, name, &Scoring::name) > 0) continue;
        needs->refuse(fmt::format("'{}' is not an earlier pattern", printable_line(name)));
      }
    }
    groups.push_back(std::move(group));
  }
  if (!rest.empty()) {
    points->refuse(fmt::format(R"(no pattern matches the test {}. End with "*": 1, or "*": 0)",
                               printable_line(rest.front())));
  }
  Scoring whole = sum_of("", std::move(groups));
  if (whole.max_points == 0) points->refuse("they add up to 0, so there is no mark to give");
  return whole;
}

}  // namespace gauntlet
