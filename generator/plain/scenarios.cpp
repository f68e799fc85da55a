#include "generator/plain/scenarios.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/roles.hpp"

namespace gauntlet {

std::vector<StyledScenario> scenarios_of(const Format& format) {
  using enum Pattern;
  constexpr Range full{largest_size, largest_size};
  const auto patterned = [](std::vector<Pattern> patterns, std::optional<bool> small = false) {
    return Style{.patterns = std::move(patterns), .small_values = small};
  };
  std::vector<StyledScenario> scenarios = {
      {"smallest", "every count at its lower bound", {}, {0, 0}},
      {"small-values", "values near zero, so that many coincide", patterned({uniform}, true)},
      {"random", "values from anywhere within their bounds", patterned({uniform})},
      {"mixed", "each field in a pattern of its own", {}},
      {"bounds", "values at or beside a bound, or zero", patterned({bounds})},
      {"lowest", "every value at its lower bound", patterned({lowest})},
      {"highest",
       "every value at its upper bound",
       {.patterns = {highest}, .small_values = false, .spends_early = true}},
  };
  if (format.sequences.size() == 1) return scenarios;

  scenarios.push_back({"repeated", "few different values: all equal, nearly so, or periodic",
                       patterned({few, mostly_one, periodic}, std::nullopt)});
  scenarios.push_back({"sorted", "values in rising order", patterned({ascending}, std::nullopt)});
  scenarios.push_back(
      {"reversed", "values in falling order", patterned({descending}, std::nullopt)});
  scenarios.push_back({"mirrored", "the same from both ends", patterned({mirrored}, std::nullopt)});
  scenarios.push_back(
      {.name = "nearly",
       .description = "sorted, equal, periodic or mirrored but for a small change",
       .style = patterned({ascending, descending, lowest, few, periodic, mirrored}, std::nullopt),
       .sizes = {0, 70},
       .changes = 2});
  if (std::any_of(format.sequences.begin(), format.sequences.end(), edge_rule)) {
    scenarios.push_back({"path", "edges that form one long path", {.shape = Shape::path}});
    scenarios.push_back({"star", "edges that meet in one vertex", {.shape = Shape::star}});
  }
  const std::vector<Dimension> dimensions = dimensions_of(format);
  if (dimensions.size() > 1) {
    scenarios.push_back({"lopsided",
                         "one count at its upper bound, the others small",
                         {.growth = Growth::one},
                         full});
  }
  if (!dimensions.empty() && format.fields[dimensions.back().field].sequence != 0) {
    scenarios.push_back({"many-small",
                         "as many cases or items as are allowed, each small",
                         {.growth = Growth::outer, .spends_early = false},
                         full});
    scenarios.push_back({"few-large",
                         "few cases or items, as large as is allowed",
                         {.growth = Growth::inner, .spends_early = true},
                         full});
  }
  scenarios.push_back({"largest", "every count at its upper bound",
                       patterned({uniform, uniform, highest, ascending, descending}), full});
  return scenarios;
}

}  // namespace gauntlet
