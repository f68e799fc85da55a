#include "generator/property/property.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace gauntlet {
namespace {

using rc::detail::CaseDescription;
using rc::detail::CaseResult;

CaseDescription case_that(bool held) {
  return {CaseResult(held ? CaseResult::Type::Success : CaseResult::Type::Failure), {}, [] {
            return rc::detail::Example();
          }};
}

/// One check of one property. RapidCheck evaluates a case more than once and swallows exceptions,
/// so each case is run as it is generated, and an exception is kept until RapidCheck has returned.
class PropertyCheck {
 public:
  PropertyCheck(const Generator& generator, const Holds& holds, const PropertyOptions& options)
      : generator_(generator),
        holds_(holds),
        options_(options),
        inputs_(generator.explore(options.seed, {})) {}

  PropertyOutcome run() {
    // RapidCheck reserves memory for every run that it is asked for.
    constexpr int batch = 10'000;
    const rc::detail::Property property = [this](const rc::Random&, int) { return next_case(); };
    rc::detail::TestListenerAdapter silence;
    while (outcome_.runs < options_.runs && !outcome_.found) {
      const rc::detail::TestParams parameters{
          .seed = options_.seed, .maxSuccess = std::min(batch, options_.runs - outcome_.runs)};
      rc::detail::checkProperty(property, {}, parameters, silence, {});
      if (error_) std::rethrow_exception(error_);
    }
    return outcome_;
  }

 private:
  rc::Shrinkable<CaseDescription> next_case() {
    try {
      GeneratedInput input = inputs_();
      ++outcome_.runs;
      if (holds_(input.text)) return rc::shrinkable::just(case_that(true));
      outcome_.shrunk.input = input.text;
      outcome_.found = std::move(input);
    } catch (...) {
      error_ = std::current_exception();
      return rc::shrinkable::just(case_that(false));
    }
    return rc::shrinkable::lambda([] { return case_that(false); }, [this] { return shrinks(); });
  }

  /// The one shrink of the falsifying case: the input on which the shrinker ends.
  rc::Seq<rc::Shrinkable<CaseDescription>> shrinks() {
    if (!generator_.shrink) return {};
    try {
      outcome_.shrunk = generator_.shrink(
          outcome_.found->text, [this](const std::string& input) { return !holds_(input); },
          {options_.shrink_runs, options_.seed, options_.should_stop});
    } catch (...) {
      error_ = std::current_exception();
      return {};
    }
    return rc::seq::just(rc::shrinkable::just(case_that(false)));
  }

  const Generator& generator_;
  const Holds& holds_;
  const PropertyOptions& options_;
  InputStream inputs_;
  PropertyOutcome outcome_;
  std::exception_ptr error_;
};

}  // namespace

PropertyOutcome check_property(const Generator& generator, const Holds& holds,
                               const PropertyOptions& options) {
  return PropertyCheck(generator, holds, options).run();
}

}  // namespace gauntlet
