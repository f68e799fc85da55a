#include "runner/mutate/mutant_runner.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "runner/problem/jury_errors.hpp"

namespace gauntlet {
namespace {

/// An item of the shared memory, which Idioms::probes describes.
using ProbeItem = std::int32_t;

Bytes shared_size(std::size_t places) { return {(2 * places + 1) * sizeof(ProbeItem)}; }

ProbeItem item_in(const std::string& shared, std::size_t index) {
  ProbeItem item = 0;
  if ((index + 1) * sizeof item <= shared.size()) {
    std::memcpy(&item, &shared[index * sizeof item], sizeof item);
  }
  return item;
}

void set_item(std::string& shared, std::size_t index, ProbeItem item) {
  std::memcpy(&shared[index * sizeof item], &item, sizeof item);
}

}  // namespace

bool Traced::reaches(const Mutant& mutant) const {
  return !mutant.switched ||
         std::any_of(mutant.selections.begin(), mutant.selections.end(),
                     [&](const SwitchSetting& one) { return reached[one.place] || one.unprobed; });
}

MutantRunner::MutantRunner(const Problem& problem, const Mutator& mutator, const Limits& limits,
                           bool warm)
    : problem_(problem), mutator_(mutator), limits_(limits), warm_(warm) {}

void MutantRunner::start(const Mutant& mutant) {
  const Toolchain& toolchain = mutator_.toolchain();
  launcher_.reset();
  switched_ = mutant.switched;
  edits_ = mutant.change.edits;
  std::shared_ptr<const Program> program = switched_ ? switched_ : mutant.plain;
  if (!program) program = mutator_.build_plain(mutant.change);
  if (!program) return;
  const LaunchOptions options{.shared = shared_size(mutator_.places().size())};
  const Limits limits = program->sanitized ? with_sanitizer_room(limits_) : limits_;
  launcher_ = warm_ ? warm_launcher(toolchain, *program, limits, options)
                    : cold_launcher(toolchain.sandbox(), *program, limits, options);
}

std::vector<Run> MutantRunner::launch(const Mutant& mutant, std::span<const RunRequest> requests) {
  std::vector<Run> runs;
  const auto keep = [&](Run run) {
    runs.push_back(std::move(run));
    return true;
  };
  try {
    if (mutant.switched != switched_ || (!switched_ && mutant.change.edits != edits_))
      start(mutant);
    if (launcher_) launcher_->run_each(requests, keep);
  } catch (const CannotKeepWarm&) {
    warm_ = false;
    start(mutant);
    launcher_->run_each(requests.subspan(runs.size()), keep);
  }
  return runs;
}

RunRequest MutantRunner::request_for(const Mutant& mutant, const TestCase& test,
                                     std::int64_t steps) const {
  RunRequest request{.input = test.input};
  if (!mutant.switched) return request;
  request.shared.resize(shared_size(mutator_.places().size()).count);
  set_item(
      request.shared, 0,
      static_cast<ProbeItem>(std::min<std::int64_t>(steps, std::numeric_limits<ProbeItem>::max())));
  for (const SwitchSetting& one : mutant.selections)
    set_item(request.shared, 2 * one.place + 1, one.number);
  return request;
}

Verdict MutantRunner::verdict_of(const TestCase& test, Run run) const try {
  if (item_in(run.shared, 0) < 0) return Verdict::time_limit;
  return assess(problem_, limits_, test, std::move(run)).verdict;
} catch (const CheckerFailed&) {
  return Verdict::wrong_answer;  // Mutants print what no checker's author has thought of.
}

Traced MutantRunner::run(const Mutant& mutant, const TestCase& test, std::int64_t steps) {
  const RunRequest request = request_for(mutant, test, steps);
  const std::vector<Run> runs = launch(mutant, {&request, 1});
  if (runs.empty()) return {Verdict::compile_error};
  const Run& run = runs.front();
  Traced traced{verdict_of(test, run), steps - item_in(run.shared, 0), {}, run.usage.cpu};
  for (std::size_t place = 0; place < mutator_.places().size(); ++place) {
    traced.reached.push_back(item_in(run.shared, 2 * place + 2) != 0);
  }
  return traced;
}

std::vector<bool> MutantRunner::pass_each(std::span<const Mutant* const> mutants,
                                          const TestCase& test, std::int64_t steps) {
  if (mutants.empty()) return {};
  std::vector<RunRequest> requests;
  for (const Mutant* mutant : mutants) requests.push_back(request_for(*mutant, test, steps));
  std::vector<bool> passes;
  for (Run& run : launch(*mutants.front(), requests))
    passes.push_back(verdict_of(test, std::move(run)) == Verdict::accepted);
  return passes;
}

std::size_t work_through(std::size_t count, const std::function<MutantRunner()>& make_runner,
                         const std::function<void(MutantRunner&, std::size_t)>& work, int jobs,
                         Instant deadline) {
  if (time_until(deadline).count() == 0) return 0;
  const auto make_evaluator = [&] {
    return evaluator_from([&work, runner = std::make_shared<MutantRunner>(make_runner())](
                              Trial& trial, const Oracle&) { work(*runner, trial.index); });
  };
  std::size_t done = 0;
  const auto count_done = [&](const Trial&) {
    ++done;
    return Progression::go_on;
  };
  run_search({*source_from([] { return std::optional(Trial{}); }), make_evaluator, {}, count_done},
             {count, time_until(deadline), jobs});
  return done;
}

}  // namespace gauntlet
