#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/cli/against.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/options.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/report/layout.hpp"
#include "runner/search/saved.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t usual_count = 20;

struct Batch {
  std::size_t count = 0;
  std::function<GeneratedInput(std::size_t position)> input;
};

Batch fixed_set(const Generator& generator) {
  const auto inputs = std::make_shared<std::vector<GeneratedInput>>(generator.test_set());
  return {inputs->size(), [inputs](std::size_t position) { return inputs->at(position); }};
}

/// The scenarios take turns, while sizes grow from the least to the largest.
Batch spread_of_scenarios(const Context& context, std::size_t count) {
  std::vector<Scenario> scenarios = context.problem().generator.scenarios;
  const std::string wanted = context.scenario();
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

ExitStatus run_generate(const Arguments& arguments) {
  const Context context(arguments);
  context.require_generator();
  if (!arguments.has("out")) throw UsageError("say where the cases go, with --out DIR");
  const std::filesystem::path folder = context.counterexample_folder();
  const auto count = arguments.integer("count", 1, 1'000'000);
  if (arguments.has("against")) {
    if (count) throw UsageError("--against chooses how many cases are needed; leave out --count");
    return generate_against(context, folder);
  }
  if (arguments.has("runs") || arguments.has("budget")) {
    throw UsageError("--runs and --budget bound the searches of --against; did you mean --count?");
  }

  const Problem& problem = context.problem();
  const bool asks_for_new = count || arguments.has("scenario") || arguments.has("seed");
  const Batch batch = asks_for_new || !problem.generator.test_set
                          ? spread_of_scenarios(context, count.value_or(usual_count))
                          : fixed_set(problem.generator);
  Progress progress;
  auto cases = nlohmann::ordered_json::array();
  for (std::size_t position = 0; position < batch.count; ++position) {
    throw_if_interrupted();
    progress.update(fmt::format("Case {} of {}", position + 1, batch.count));
    const GeneratedInput input = batch.input(position);
    const auto path = write_case(folder, numbered_stem(position, batch.count, input.scenario),
                                 input.text, problem.reference.solve(input.text));
    if (!arguments.has("json")) continue;
    cases.push_back(
        {{"path", path.string()}, {"scenario", input.scenario}, {"bytes", input.text.size()}});
  }
  progress.end();
  if (arguments.has("json")) {
    print_json("generate", problem.name, {{"seed", context.seed()}, {"cases", cases}});
  } else {
    print(
        fmt::format("Wrote {} to {}\n", counted(batch.count, "case"), shell_word(folder.string())));
  }
  return ExitStatus::passed;
}

}  // namespace

Command generate_command() {
  const std::vector<Option> own{
      {"out", "DIR", "where the .in and .ans files go; nothing there is overwritten"},
      {"count", "N", "make N new cases instead of the problem's test set"},
      scenario_option,
      {"against", "SUBMISSION...", "make a small set that breaks these files or folders"},
      {"runs", "N", "with --against, the most inputs to try on each (2000)"},
      {"budget", "SECONDS", "with --against, the longest search for each (10)"},
  };
  return {.name = "generate",
          .operands = "PROBLEM --out DIR",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Write test cases, or a small set that breaks given programs",
          .example = "gauntlet generate snake --out tests --count 50 --scenario tail-chase",
          .options = all_of({own, running_options()}),
          .run = run_generate};
}

}  // namespace gauntlet
