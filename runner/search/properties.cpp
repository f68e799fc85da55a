#include "runner/search/properties.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

/// Adds a run to `evidence`. A run that gives no answer breaks every property.
bool add_answer(Evidence& evidence, Judgement judgement) {
  const bool answered = gave_answer(judgement.verdict);
  if (!answered) evidence.breach = fmt::format("the program {}", judgement.detail);
  evidence.runs.push_back(std::move(judgement));
  return answered;
}

std::string output_of(const Judgement& judgement) { return judgement.run.output.text(); }

Evidence examine_agreement(const std::string& input, Random& /*random*/, const RunOn& run_on) {
  Evidence evidence;
  if (add_answer(evidence, run_on(input))) evidence.breach = evidence.runs[0].detail;
  if (evidence.breach.empty() && evidence.runs[0].verdict != Verdict::accepted) {
    evidence.breach = "the output is not accepted";
  }
  return evidence;
}

Evidence examine_repetition(const std::string& input, Random& /*random*/, const RunOn& run_on) {
  Evidence evidence;
  if (add_answer(evidence, run_on(input)) && add_answer(evidence, run_on(input)) &&
      output_of(evidence.runs[0]) != output_of(evidence.runs[1])) {
    evidence.breach = "two runs on one input printed different things";
  }
  return evidence;
}

Property range_property(const Checker& checker) {
  const auto examine = [&checker](const std::string& input, Random&, const RunOn& run_on) {
    Evidence evidence;
    if (add_answer(evidence, run_on(input))) {
      evidence.breach = checker.out_of_range(input, output_of(evidence.runs[0])).value_or("");
    }
    return evidence;
  };
  return {"answer-in-range", "the answer is one that the input makes possible", examine};
}

Property relation_property(const Relation& relation) {
  const auto examine = [&relation](const std::string& input, Random& random, const RunOn& run_on) {
    const std::optional<Relation::Changed> changed = relation.apply(input, random);
    Evidence evidence{.applies = changed.has_value()};
    if (!changed || !add_answer(evidence, run_on(input)) ||
        !add_answer(evidence, run_on(changed->input))) {
      return evidence;
    }
    const std::string first = output_of(evidence.runs[0]);
    const std::string due = changed->translate ? changed->translate(first) : first;
    const Comparison by_words{.mode = CompareMode::tokens};
    if (compare_outputs(due, output_of(evidence.runs[1]), by_words).match != Match::same) {
      evidence.breach = fmt::format("by its first answer, the second had to be \"{}\"",
                                    printable_line(due.substr(0, due.find_last_not_of('\n') + 1)));
    }
    return evidence;
  };
  return {relation.name, relation.description, examine};
}

}  // namespace

std::vector<Property> properties_of(const Problem& problem) {
  if (!problem.generator.explore || !problem.reference.solve) return {};
  std::vector<Property> properties{
      {"agrees-with-reference", "the answer is right", examine_agreement},
      {"same-answer-twice", "two runs on one input print the same", examine_repetition, true},
  };
  if (problem.checker.out_of_range) properties.push_back(range_property(problem.checker));
  for (const Relation& relation : problem.generator.relations) {
    properties.push_back(relation_property(relation));
  }
  return properties;
}

}  // namespace gauntlet
