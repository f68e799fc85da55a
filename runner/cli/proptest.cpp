#include "runner/search/proptest.hpp"

#include <algorithm>

#include "runner/cli/examine.hpp"
#include "runner/cli/options.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

std::vector<Property> wanted_properties(const Context& context) {
  std::vector<Property> properties = properties_of(context.problem());
  std::vector<std::string> names;
  names.reserve(properties.size());
  for (const Property& property : properties) names.push_back(property.name);
  if (const auto chosen = context.arguments().choice("property", names)) {
    return {properties[*chosen]};
  }
  return properties;
}

ExitStatus run_proptest(const Arguments& arguments) {
  const Context context(arguments);
  context.require_generator();
  const std::vector<Property> properties = wanted_properties(context);
  const ProptestOptions options{context.seed(), arguments.integer("runs", 1, most_runs)};
  Progress progress;
  Report report =
      examine_operand(context, progress, [&](const BuiltSubmission& built, auto& result) {
        WarmTrust trust;
        for (const Property& property : properties) {
          throw_if_interrupted();
          progress.begin("Checking " + property.name);
          test_property(built.problem, built.contestant, trust, property, options, result);
        }
        trust.report_to(result.warnings);
      });
  report.repeat = context.repeat_line({});
  return save_and_deliver(context, report);
}

}  // namespace

Command proptest_command() {
  const std::vector<Option> own{
      {"property", "NAME", "check only this one; `problems` lists them"},
      {"runs", "N", "inputs a property (300, or 50 where every run is cold)"},
      counterexamples_option,
  };
  return {.name = "proptest",
          .operands = "PROBLEM SUBMISSION",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Check named properties of a program, and shrink what falsifies them",
          .example = "gauntlet proptest robots my_robots.py",
          .options = all_of({own, report_options(), running_options()}),
          .run = run_proptest};
}

}  // namespace gauntlet
