#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/scoring.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

/// Polygon lets a group depend on any other, and they are scored in order.
std::vector<Scoring> dependencies_first(std::vector<Scoring> groups, const std::string& place) {
  std::vector<Scoring> ordered;
  const auto is_placed = [&](const std::string& name) {
    return std::ranges::count(ordered, name, &Scoring::name) > 0;
  };
  while (!groups.empty()) {
    const auto next = std::ranges::find_if(groups, [&](const Scoring& group) {
      return std::ranges::all_of(group.require_pass, is_placed);
    });
    if (next == groups.end()) {
      throw UsageError(fmt::format("{}: the group {} depends on itself, or on one with no tests.",
                                   place, printable_line(groups.front().name)));
    }
    ordered.push_back(std::move(*next));
    groups.erase(next);
  }
  return ordered;
}

}  // namespace

std::optional<Scoring> polygon_scoring(const ProblemFiles& files) {
  const std::filesystem::path file = files.folder / "problem.xml";
  const std::string text = read_text(file, mebibytes(16));
  pugi::xml_document document;
  document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node judging = document.child("problem").child("judging");
  const pugi::xml_node named = judging.find_child_by_attribute("testset", "name", "tests");
  const pugi::xml_node testset = named.empty() ? judging.child("testset") : named;
  if (!testset.select_node(".//*[@points]")) return std::nullopt;
  const auto points_of = [&](const pugi::xml_node& node) {
    return Yaml{shown(file), "points", node.attribute("points").as_string("0")}.number(0, 1e9);
  };

  std::vector<std::string> order;
  std::map<std::string, std::vector<Scoring>> tests;
  std::size_t number = 0;
  for (const pugi::xml_node& test : testset.child("tests").children("test")) {
    const std::string group = test.attribute("group").as_string("tests");
    if (!tests.contains(group)) order.push_back(group);
    tests[group].push_back(case_worth(files.data.cases.at(number++).name, points_of(test)));
  }

  std::vector<Scoring> groups;
  for (const std::string& name : order) {
    const auto stated = testset.child("groups").find_child_by_attribute("name", name.c_str());
    Scoring group = sum_of(name, tests[name]);
    if (stated.attribute("points-policy").value() == std::string_view("complete-group")) {
      std::vector<std::string> cases;
      cases.reserve(group.parts.size());
      for (const Scoring& test : group.parts) cases.push_back(test.name);
      const bool has_own = !stated.attribute("points").empty();
      group = all_or_nothing(name, cases, has_own ? points_of(stated) : *group.max_points);
    }
    for (const pugi::xml_node& dependency : stated.child("dependencies").children()) {
      group.require_pass.emplace_back(dependency.attribute("group").value());
    }
    const bool percent = judging.attribute("treat-points-from-checker-as-percent").as_bool();
    for (Scoring& test : group.parts) {
      if (percent || test.max_points == 0) test.per_point = *test.max_points / 100;
    }
    groups.push_back(std::move(group));
  }
  return sum_of("", dependencies_first(std::move(groups), shown(file)));
}

}  // namespace gauntlet
