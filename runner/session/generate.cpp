#include "runner/session/generate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/process/interrupt.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t usual_count = 20;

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
  return {count, [=, random = Random(context.seed())](std::size_t position) mutable {
            const Scenario& scenario = scenarios[position % scenarios.size()];
            const double share = (position + 1.0) / count;
            const auto size = static_cast<Size>(share * share * largest_size);
            return GeneratedInput{scenario.make(random, size), scenario.name};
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
  for (std::size_t position = 0; position < list.count; ++position) {
    throw_if_interrupted();
    listener.update(fmt::format("Case {} of {}", position + 1, list.count));
    const GeneratedInput input = list.input(position);
    const auto path = write_case(made.folder, numbered_stem(position, list.count, input.scenario),
                                 input.text, problem.reference.solve(input.text));
    made.cases.push_back({path, input.scenario, input.text.size()});
  }
  return made;
}

}  // namespace gauntlet
