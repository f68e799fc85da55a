#include "runner/session/proptest.hpp"

#include "runner/process/interrupt.hpp"
#include "runner/search/proptest.hpp"
#include "runner/session/examine.hpp"

namespace gauntlet {

Report proptest(const ProptestRequest& request, Listener& listener) {
  const Context context({"proptest", true}, request, listener);
  context.require_generator();
  std::vector<Property> properties = properties_of(context.problem());
  if (request.property) properties = {item_named("--property", *request.property, properties)};
  const ProptestOptions options{context.seed(), request.runs};

  Report report = examine_alone(context, [&](const BuiltSubmission& built, auto& result) {
    WarmTrust trust;
    for (const Property& property : properties) {
      throw_if_interrupted();
      listener.begin("Checking " + property.name);
      test_property(built.problem, built.contestant, trust, property, options, result);
    }
    trust.report_to(result.warnings);
  });
  save_counterexamples(context, report);
  return report;
}

}  // namespace gauntlet
