#include "runner/mutate/mutant_runner.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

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
  // A mutant may write anywhere in its memory, so no process is used twice.
  const LaunchOptions options{.shared = shared_size(mutator_.places().size()),
                              .reuse_process = false};
  const Limits limits = program->sanitized ? with_sanitizer_room(limits_) : limits_;
  launcher_ = warm_ ? warm_launcher(toolchain, *program, limits, options)
                    : cold_launcher(toolchain.sandbox(), *program, limits, options);
}

Run MutantRunner::launch(const Mutant& mutant, const RunRequest& request) {
  try {
    if (mutant.switched != switched_ || (!switched_ && mutant.change.edits != edits_))
      start(mutant);
    return launcher_ ? launcher_->run(request) : Run{};
  } catch (const CannotKeepWarm&) {
    warm_ = false;
    start(mutant);
    return launcher_->run(request);
  }
}

Traced MutantRunner::run(const Mutant& mutant, const TestCase& test, std::int64_t steps) {
  const std::size_t places = mutator_.places().size();
  steps = std::min<std::int64_t>(steps, std::numeric_limits<ProbeItem>::max());
  RunRequest request{.input = test.input};
  if (mutant.switched) {
    request.shared.resize(shared_size(places).count);
    set_item(request.shared, 0, static_cast<ProbeItem>(steps));
    for (const SwitchSetting& one : mutant.selections)
      set_item(request.shared, 2 * one.place + 1, one.number);
  }
  Run run = launch(mutant, request);
  if (!launcher_) return {Verdict::compile_error};

  const ProbeItem left = item_in(run.shared, 0);
  Traced traced{Verdict::time_limit, steps - left, std::vector<bool>(places), run.usage.cpu};
  for (std::size_t place = 0; place < places; ++place) {
    traced.reached[place] = item_in(run.shared, 2 * place + 2) != 0;
  }
  if (left >= 0) traced.verdict = assess(problem_, limits_, test, std::move(run)).verdict;
  return traced;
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
