#include "generator/plain/maker.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/draft.hpp"
#include "generator/edit/edit.hpp"
#include "generator/plain/builder.hpp"
#include "generator/plain/plain.hpp"

namespace gauntlet {
namespace {

/// A scenario that promises nothing.
const StyledScenario& any_scenario() {
  static const StyledScenario scenario{.name = "mixed"};
  return scenario;
}

}  // namespace

LegalMaker::LegalMaker(FormatPtr format, Rule rule)
    : format_(std::move(format)), rule_(std::move(rule)) {}

LegalMaker::Made LegalMaker::make(const StyledScenario& scenario, Size size, Random& random,
                                  DrawControl* control) {
  constexpr Size cheap_size = 30;
  // Where even the smallest input is large, hundreds of tries would take minutes.
  constexpr std::int64_t most_cheap_values = 20'000'000;
  control_ = control;
  const Style wanted = scenario.at(size);
  const int faithful_tries = wanted.size > 2 * cheap_size ? 4 : 8;
  const int most_tries = earlier_ ? 3 * faithful_tries : 400;
  for (int tries = 0; tries < most_tries; ++tries) {
    if (tries <= 2 * faithful_tries) values_built_ = 0;
    if (values_built_ > most_cheap_values) break;
    const StyledScenario& tried = tries < faithful_tries ? scenario : any_scenario();
    const Size tried_size =
        tries < 2 * faithful_tries ? wanted.size : random.between(0, std::min(tries, cheap_size));
    if (auto document = attempt(tried, tried_size, random)) return {*std::move(document), tried};
  }
  if (!earlier_) throw NoLegalInput(last_);
  for (int tries = 0; tries < most_tries; ++tries) {
    if (accept(changed(*earlier_, random))) break;
  }
  return {*earlier_, any_scenario()};
}

GeneratedInput LegalMaker::make_input(const StyledScenario& scenario, Size size, Random& random,
                                      DrawControl* control) {
  const Made made = make(scenario, size, random, control);
  return {to_text(made.document), made.scenario.name};
}

std::optional<Document> LegalMaker::attempt(const StyledScenario& scenario, Size size,
                                            Random& random) {
  stop_if_told();
  try {
    Document document = built(scenario.at(size), random);
    if (const auto violation = find_violation(document)) throw IllegalInput(*violation);
    for (int change = 0; change < scenario.changes; ++change) document = changed(document, random);
    if (accept(document)) return document;
  } catch (const IllegalInput& error) {
    last_ = error.violation();
  }
  return std::nullopt;
}

Document LegalMaker::built(const Style& style, Random& random) {
  BuildLimits limits{control_ != nullptr ? control_->most_count : INT64_MAX, [this] {
                       values_built_ += values_per_report;
                       stop_if_told();
                     }};
  try {
    return build_document(format_, style, random, limits);
  } catch (const OutOfRoom&) {
    limits.most_count = std::min(limits.most_count, roomy_count(*format_));
    return build_document(format_, style, random, limits);
  }
}

Document LegalMaker::changed(const Document& document, Random& random) const {
  Document result = mutated(document, random);
  const bool is_capped = control_ != nullptr && control_->most_count < INT64_MAX;
  if (is_capped &&
      largest_count(result) > std::max(control_->most_count, largest_count(document))) {
    return document;
  }
  return result;
}

bool LegalMaker::accept(const Document& document) {
  stop_if_told();
  if (const auto violation = rule_ ? rule_(document) : std::nullopt) {
    last_ = *violation;
    if (control_ != nullptr) ++control_->rejected;
    return false;
  }
  if (count_values(document) <= 1000) earlier_ = document;
  return true;
}

void LegalMaker::stop_if_told() const {
  if (control_ != nullptr && control_->should_stop && control_->should_stop()) throw Stopped{};
}

}  // namespace gauntlet
