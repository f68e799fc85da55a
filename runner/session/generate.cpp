#include "runner/session/generate.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "runner/process/digest.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t usual_count = 20;
constexpr int most_redraws = 30;

struct InputList {
  std::size_t count = 0;
  std::function<GeneratedInput(std::size_t position)> input;
};

InputList fixed_set(const Generator& generator) {
  const auto inputs = std::make_shared<std::vector<GeneratedInput>>(generator.test_set());
  return {inputs->size(), [inputs](std::size_t position) { return inputs->at(position); }};
}

/// The scenarios take turns, while sizes grow from the least to the largest.
InputList spread_of_scenarios(const Context& context, const std::string& wanted,
                              std::size_t count) {
  std::vector<Scenario> scenarios = context.problem().generator.scenarios;
  std::erase_if(scenarios,
                [&](const Scenario& one) { return !wanted.empty() && one.name != wanted; });
  if (scenarios.empty()) {
    return {count, [inputs = context.problem().generator.explore(context.seed(), "")](std::size_t) {
              return inputs();
            }};
  }
  return {count, [=, random = Random(context.seed()), spare = Random(~context.seed()),
                  made = std::set<std::size_t>(),
                  redraws = 4 * count + 200](std::size_t position) mutable {
            const Scenario& scenario = scenarios[position % scenarios.size()];
            const double share = (position + 1.0) / count;
            auto size = static_cast<Size>(share * share * largest_size);
            std::string text = scenario.make(random, size);
            // The small sizes have few inputs, so a repeat is drawn again a little larger.
            for (int tries = 0; !made.insert(std::hash<std::string>{}(text)).second &&
                                tries < most_redraws && redraws > 0;
                 ++tries, --redraws) {
              throw_if_interrupted();
              size = std::min(size + 1 + tries / 4, largest_size);
              text = scenario.make(spare, size);
            }
            return GeneratedInput{std::move(text), scenario.name};
          }};
}

}  // namespace

Generated generate(const GenerateRequest& request, Listener& listener) {
  const Context context({"generate"}, request, listener);
  context.require_generator();
  const Problem& problem = context.problem();
  const std::string scenario = context.search_options(request.searching).scenario;
  const bool asks_for_new = request.count || request.searching.scenario || request.seed;
  const InputList list =
      asks_for_new || !problem.generator.test_set
          ? spread_of_scenarios(context, scenario, request.count.value_or(usual_count))
          : fixed_set(problem.generator);
  Generated made{problem.name, context.counterexample_folder(), context.seed()};
  std::set<std::string> written;
  std::size_t repeats = 0;
  for (std::size_t position = 0; position < list.count; ++position) {
    throw_if_interrupted();
    listener.update(fmt::format("Case {} of {}", position + 1, list.count));
    const GeneratedInput input = list.input(position);
    if (!written.insert(Digest().add(input.text).hex()).second) ++repeats;
    const auto path = write_case(made.folder, numbered_stem(position, list.count, input.scenario),
                                 input.text, problem.reference.solve(input.text));
    made.cases.push_back({path, input.scenario, input.text.size()});
  }
  if (repeats > 0) {
    listener.warn(
        fmt::format("{} of the {} repeat another, since no more different inputs came out.",
                    repeats, counted(list.count, "case")));
  }
  return made;
}

}  // namespace gauntlet
