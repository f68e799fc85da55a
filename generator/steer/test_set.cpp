#include "generator/steer/test_set.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "generator/cover.hpp"

namespace gauntlet {
namespace {

/// The inputs that added something when they were drawn, shortest first.
struct Shortlist {
  std::vector<ProfiledInput> entries;
  Coverage coverage;
};

Shortlist draw_shortlist(const std::function<ProfiledInput()>& next, int draws) {
  constexpr int least_gain = Coverage::novelty / 32;
  Shortlist list;
  std::set<std::string> scenarios;
  while (draws-- > 0) {
    ProfiledInput entry = next();
    const int gain = list.coverage.gain(entry.profile);
    list.coverage.add(entry.profile);
    const bool first_of_scenario = scenarios.insert(entry.input.scenario).second;
    if (first_of_scenario || gain >= least_gain) list.entries.push_back(std::move(entry));
  }
  std::ranges::stable_sort(list.entries, {},
                           [](const ProfiledInput& entry) { return entry.input.text.size(); });
  return list;
}

std::set<std::size_t> record_holders(const Shortlist& list) {
  std::map<std::uint64_t, std::size_t> places;
  for (const ProfiledInput& entry : list.entries) {
    for (const Feature& feature : entry.profile.features()) {
      places.try_emplace(feature.topic, places.size());
    }
  }
  std::vector<CoverCandidate> candidates;
  for (const ProfiledInput& entry : list.entries) {
    std::vector<bool> holds(places.size());
    for (const Feature& feature : entry.profile.features()) {
      holds[places[feature.topic]] = list.coverage.is_record(feature);
    }
    candidates.push_back({entry.input.text.size(), std::move(holds)});
  }
  const std::vector<std::size_t> cover = choose_cover(candidates);
  return {cover.begin(), cover.end()};
}

void add_shortest_of_each_scenario(const Shortlist& list, std::set<std::size_t>& chosen) {
  std::set<std::string_view> scenarios;
  for (std::size_t i = 0; i < list.entries.size(); ++i) {
    if (scenarios.insert(list.entries[i].input.scenario).second) chosen.insert(i);
  }
}

void fill_up(const Shortlist& list, std::set<std::size_t>& chosen) {
  // What a case costs a grader however short it is, in bytes of input.
  constexpr std::int64_t overhead = 1000;
  Coverage coverage;
  for (const std::size_t i : chosen) coverage.add(list.entries[i].profile);
  while (chosen.size() < std::min(most_secret_cases, list.entries.size())) {
    std::size_t best = 0;
    std::int64_t best_worth = -1;
    for (std::size_t i = 0; i < list.entries.size(); ++i) {
      if (chosen.contains(i)) continue;
      const ProfiledInput& entry = list.entries[i];
      const std::int64_t worth =
          coverage.gain(entry.profile) * overhead / (overhead + std::ssize(entry.input.text));
      if (worth <= best_worth) continue;
      best = i;
      best_worth = worth;
    }
    chosen.insert(best);
    coverage.add(list.entries[best].profile);
  }
}

}  // namespace

std::vector<GeneratedInput> choose_test_set(const std::function<ProfiledInput()>& next, int draws) {
  const Shortlist list = draw_shortlist(next, draws);
  std::set<std::size_t> chosen = record_holders(list);
  add_shortest_of_each_scenario(list, chosen);
  if (chosen.size() > most_secret_cases) {
    throw std::logic_error(fmt::format("the profiles need {} cases, but a test set has room for {}",
                                       chosen.size(), most_secret_cases));
  }
  fill_up(list, chosen);

  std::vector<GeneratedInput> cases;
  cases.reserve(chosen.size());
  for (const std::size_t i : chosen) cases.push_back(list.entries[i].input);
  return cases;
}

}  // namespace gauntlet
