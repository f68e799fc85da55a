#include "runner/search/observing_prober.hpp"

#include <algorithm>
#include <utility>

#include "runner/language/fault.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

std::vector<Content> inputs_of(std::span<const Trial> trials) {
  std::vector<Content> inputs;
  inputs.reserve(trials.size());
  for (const Trial& trial : trials) inputs.push_back(trial.test.input);
  return inputs;
}

}  // namespace

ObservingProber::ObservingProber(const Problem& problem, const Contestant& contestant,
                                 WarmTrust& trust, const ObservedPair& observed)
    : problem_(problem), observed_(observed), plain_(problem, contestant, trust) {}

std::size_t ObservingProber::evaluate(std::span<Trial> trials, const Oracle& oracle) {
  const bool observing = !trials.front().observations.empty();
  trials = {trials.begin(), std::ranges::find_if(trials, [&](const Trial& trial) {
              return trial.observations.empty() == observing;
            })};
  if (observing && observed_.reference && trials.front().answering == Answering::pending) {
    observe_reference(trials);
  }
  if (!observing || !observed_.submission) return plain_.evaluate(trials, oracle);

  trials = with_hints(trials, oracle);
  std::vector<Run> runs = observe_submission(trials);
  for (std::size_t at = 0; at < runs.size(); ++at) {
    Trial& trial = trials[at];
    trial.run = std::move(runs[at]);
    const bool passes = ended_well(trial.run) &&
                        (!trial.has_answer() ||
                         check_output(problem_, trial.test, trial.run.output).match == Match::same);
    if (passes) continue;
    plain_.evaluate({&trial, 1}, oracle);
    if (trial.failed()) return at + 1;
  }
  return runs.size();
}

void ObservingProber::observe_reference(std::span<Trial> trials) {
  if (!reference_)
    reference_.emplace(observed_.reference->program, observed_.reference->work_limit);
  auto trial = trials.begin();
  const auto share = share_machine();
  reference_->observe_each(inputs_of(trials), [&](const Run& run, Observation seen) {
    if (ended_well(run) && trial->answering == Answering::pending) {
      trial->test.answer = run.output;
      trial->answering = Answering::hint;
    }
    trial++->observations[1] = std::move(seen);
    return true;
  });
}

std::vector<Run> ObservingProber::observe_submission(std::span<Trial> trials) {
  if (!submission_)
    submission_.emplace(observed_.submission->program, observed_.submission->work_limit);
  std::vector<Run> runs;
  const auto share = share_machine();
  submission_->observe_each(inputs_of(trials), [&](Run run, Observation seen) {
    trials[runs.size()].observations[0] = std::move(seen);
    return ended_well(runs.emplace_back(std::move(run)));
  });
  return runs;
}

}  // namespace gauntlet
