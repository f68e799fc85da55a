#include "generator/infer/sketch.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

namespace gauntlet::infer {
namespace {

/// A variable with its constant bounds.
struct Bounded {
  std::size_t variable = 0;
  long double low = -1e18;
  long double high = 1e18;
  bool is_string = false;

  std::int64_t nearest(int wanted) const {
    return static_cast<std::int64_t>(std::min(std::max<long double>(wanted, low), high));
  }
};

/// Variables that one sentence brings in, and the one that says how often they come.
struct Group {
  std::vector<Bounded> members;
  std::optional<std::size_t> count;
  bool is_rows = false;
};

std::vector<Bounded> bounded_variables(const Statement& statement) {
  std::map<std::size_t, Bounded> by_place;
  for (const Claim& claim : statement.claims) {
    for (const bool is_high : {true, false}) {
      const Term& term = is_high ? claim.left : claim.right;
      const Term& bound = is_high ? claim.right : claim.left;
      if (term.kind != Term::Kind::variable || statement.variables[term.variable].place == SIZE_MAX)
        continue;
      Bounded& entry =
          by_place.emplace(statement.variables[term.variable].place, Bounded{term.variable})
              .first->second;
      if (bound.kind != Term::Kind::number || claim.kind == Claim::Kind::differs) continue;
      const int step = claim.kind == Claim::Kind::below ? 1 : 0;
      (is_high ? entry.high : entry.low) = is_high ? bound.value - step : bound.value + step;
      entry.is_string |= term.in_bars && (!is_high || !statement.alphabet.empty());
    }
  }
  std::vector<Bounded> all;
  all.reserve(by_place.size());
  for (const auto& [place, bounded] : by_place) all.push_back(bounded);
  return all;
}

std::vector<Group> groups_of(const Statement& statement) {
  std::vector<Group> groups;
  std::vector<std::size_t> unused;
  const Variable* previous = nullptr;
  for (const Bounded& bounded : bounded_variables(statement)) {
    const Variable& variable = statement.variables[bounded.variable];
    const bool is_listed = variable.is_indexed || variable.counted_by;
    const bool joins = previous && is_listed == groups.back().count.has_value() &&
                       (previous->sentence == variable.sentence || !statement.describes_input);
    if (!joins) {
      Group& group =
          groups.emplace_back(Group{.count = variable.counted_by, .is_rows = variable.is_in_rows});
      if (is_listed && !group.count && unused.empty()) return {};
      if (is_listed && !group.count) group.count = unused.front();
      if (group.count && unused.size() > 1) std::erase(unused, *group.count);
    }
    groups.back().members.push_back(bounded);
    if (!is_listed && !bounded.is_string) unused.push_back(bounded.variable);
    previous = &variable;
  }
  return groups;
}

class Sketcher {
 public:
  /// `turned` swaps rows for columns in lists, and `apart` gives each other value its own line.
  Sketcher(const Statement& statement, bool turned, bool apart)
      : statement_(statement), groups_(groups_of(statement)), turned_(turned), apart_(apart) {}

  /// Counts differ with `size`, so that two samples leave one layout.
  std::string sample(int size) {
    if (groups_.size() < 2 || !statement_.stances.contains("cases") ||
        groups_[0].members.size() > 1) {
      return lines(groups_, size);
    }
    const std::int64_t cases = groups_[0].members[0].nearest(size - 2);
    std::string text = fmt::format("{}\n", cases);
    for (int one = 0; one < std::min<std::int64_t>(cases, 20); ++one) {
      text += lines(std::span(groups_).subspan(1), size + 2 + one);
    }
    return text;
  }

 private:
  std::string word(const Bounded& member, int wanted) {
    const std::int64_t value = values_[member.variable] = member.nearest(wanted);
    const char letter = statement_.alphabet.starts_with('A') ? 'A' : 'a';
    return member.is_string ? std::string(std::clamp<std::int64_t>(value, 1, 1000), letter)
                            : fmt::to_string(value);
  }

  std::string lines(std::span<const Group> groups, int size) {
    std::string text;
    int counts = 0;
    for (const Group& group : groups) {
      const std::int64_t items =
          group.count ? std::clamp<std::int64_t>(values_[*group.count], 0, 200) : 1;
      const std::int64_t width = std::ssize(group.members);
      const bool is_rows = !group.count || (group.is_rows || width > 1) != turned_;
      for (std::int64_t cell = 0; cell < items * width; ++cell) {
        const int column = static_cast<int>(is_rows ? cell % width : cell / items);
        const Bounded& member = group.members[column];
        const bool is_count = std::ranges::count(groups, member.variable, &Group::count) > 0;
        const int small = group.count ? 1 + column : 3;
        text += word(member, is_count || member.is_string ? size + 3 * (counts++ % 3) : small);
        const bool ends_line =
            (cell + 1) % (is_rows ? width : items) == 0 || (apart_ && !group.count);
        text += ends_line ? '\n' : ' ';
      }
    }
    return text;
  }

  const Statement& statement_;
  std::vector<Group> groups_;
  bool turned_;
  bool apart_;
  std::map<std::size_t, std::int64_t> values_;
};

}  // namespace

std::vector<std::vector<std::string>> sketch_samples(const Statement& statement) {
  std::vector<std::vector<std::string>> sets;
  for (const int way : {0, 1, 2, 3}) {
    Sketcher sketcher(statement, way % 2 == 1, way >= 2);
    std::vector<std::string> set{sketcher.sample(4), sketcher.sample(6)};
    if (!set[0].empty() && std::ranges::count(sets, set) == 0) sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace gauntlet::infer
