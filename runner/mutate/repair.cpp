#include "runner/mutate/repair.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "runner/language/words.hpp"
#include "runner/mutate/change_trials.hpp"
#include "runner/mutate/diff.hpp"
#include "runner/mutate/input_traits.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {
namespace {

constexpr int most_mistakes = 4;
constexpr int most_checks_of_a_kind = 8;
constexpr std::size_t most_suspects = 5;
constexpr std::uint64_t fresh_inputs = 5'000;
constexpr std::chrono::milliseconds time_for_fresh_inputs{4000};

class RepairFinder {
 public:
  RepairFinder(const BuiltSubmission& built, const RepairOptions& options)
      : built_(built), options_(options), failures_(options.failures) {}

  RepairResult run() {
    const SourceFile& file = built_.program.sources->files.front();
    result_.search = {file.name.original, file.text};
    try {
      options_.on_step("Gathering failing and passing inputs");
      std::vector<ObservedCase> observations;
      observations.reserve(failures_.size());
      for (const TestCase& test : failures_)
        observations.push_back({test, true, has_cause("crash")});
      for (ObservedCase& one : observe(built_.problem, observed(built_.contestant), options_.stored,
                                       options_.seed, options_.jobs)) {
        const auto same = [&](const TestCase& known) {
          return known.input.size() == one.test.input.size() &&
                 known.input.text() == one.test.input.text();
        };
        if (std::none_of(failures_.begin(), failures_.end(), same))
          observations.push_back(std::move(one));
      }
      find_traits(observations);
      mend(built_, std::move(observations), 1);
    } catch (const Interrupted&) {
      // The lines that were ranked so far still stand.
    }
    result_.search.mended = result_.repair.has_value();
    result_.search.out_of_time = !result_.repair && !has_time();
    list_suspects();
    return std::move(result_);
  }

 private:
  bool has_time() const { return time_until(deadline_).count() > 0; }
  bool goes_on() const { return !result_.repair && has_time(); }

  Contestant observed(const Contestant& contestant) const {
    return options_.hangs ? in_a_hurry(contestant) : contestant;
  }

  Contestant contestant_of(const Program& program) const {
    return contestant_for(built_.toolchain, program, built_.contestant.limits,
                          built_.contestant.start_warm != nullptr);
  }

  void find_traits(const std::vector<ObservedCase>& observations) {
    std::vector<std::string> failing;
    std::vector<std::string> passing;
    for (const ObservedCase& one : observations)
      (one.fails ? failing : passing).push_back(one.test.input.text());
    result_.search.traits = shared_traits(built_.problem.format, failing, passing);
  }

  /// Tries the kinds of change from the likeliest on. `mistake` counts from 1.
  void mend(const BuiltSubmission& built, std::vector<ObservedCase> observations, int mistake) {
    options_.on_step(mistake == 1 ? "Building changes" : "Looking for another mistake");
    const bool crashes =
        built.program.has_sanitizers() && std::ranges::any_of(observations, &ObservedCase::crashes);
    ChangeTrials trials(built, std::move(observations), options_.jobs,
                        mistake == 1 ? Instant::max() : deadline_, crashes);
    // However long the first build took, there is time to use it.
    if (mistake == 1)
      deadline_ = std::max(deadline_, std::chrono::steady_clock::now() + options_.budget / 2);
    trials.end_at(deadline_);
    std::uint64_t counted_so_far = 0;
    const auto attempt = [&](const auto& try_changes) {
      if (!goes_on()) return;
      options_.on_step(fmt::format("Trying changes, {} so far",
                                   counted(result_.search.changes_tried, "change")));
      try_changes();
      result_.search.changes_tried +=
          trials.tried() - std::exchange(counted_so_far, trials.tried());
      if (mistake == 1) ranked_ = trials.suspects(options_.causes);
      check_candidates(built, trials);
      if (mistake == 1) ranked_ = trials.suspects(options_.causes);
    };
    // A fault of memory is often hidden, but not mended, by a change to the code.
    const bool storage_first =
        !trials.has_faithful_failure() || (mistake == 1 && has_cause("crash"));
    if (storage_first) attempt([&] { trials.try_storage(); });
    if (goes_on() && !crashes && !trials.has_faithful_failure() && built.program.has_sanitizers()) {
      trials.prepare(true);
    }
    attempt([&] { trials.try_code(Rarity::common); });
    // Where one mistake has been mended, the next is likelier to be another common one than rare.
    bool stepped = step_on(built, trials, mistake, mistake == 1 ? Step::decisive : Step::any);
    if (goes_on() && crashes) {
      trials.prepare(false);
      attempt([&] { trials.try_code(Rarity::common); });
    }
    if (!storage_first) attempt([&] { trials.try_storage(); });
    attempt([&] { trials.try_code(Rarity::uncommon); });
    attempt([&] { trials.try_pairs(); });
    stepped = stepped || step_on(built, trials, mistake, Step::large);
    if (mistake == 1) attempt([&] { trials.try_code(Rarity::rare); });
    stepped = stepped || step_on(built, trials, mistake, Step::any);
    if (!stepped || mistake == 1) attempt([&] { trials.try_unswitched(); });
  }

  bool has_cause(std::string_view id) const {
    return std::any_of(options_.causes.begin(), options_.causes.end(),
                       [&](const Cause& cause) { return cause.id == id; });
  }

  enum class Step : std::uint8_t {
    decisive,  ///< The program passed nothing, and a statement less makes it pass most.
    large,     ///< It mends a third of the failures.
    any,
  };

  /// Keeps the change that helps most, and looks for the next mistake. False if there is none.
  bool step_on(const BuiltSubmission& built, ChangeTrials& trials, int mistake, Step kind) {
    const std::vector<ObservedCase>& observations = trials.observations();
    const auto failing = std::count_if(observations.begin(), observations.end(),
                                       [](const ObservedCase& one) { return one.fails; });
    const bool hardly_works = failing * 10 >= std::ssize(observations) * 9;
    if (!goes_on() || mistake == most_mistakes || (kind == Step::decisive && !hardly_works))
      return false;
    const Effect* step = trials.best_step();
    if (!step || (kind == Step::decisive && !step->mutant.change.edits.front().text.empty()))
      return false;
    if (kind == Step::large && step->mended * 3 < step->failing) return false;
    const auto program = trials.mutator().build_plain(step->mutant.change);
    if (!program) return false;
    const Contestant contestant = contestant_of(*program);
    std::vector<TestCase> known;
    known.reserve(observations.size());
    for (const ObservedCase& one : observations) known.push_back(one.test);
    std::vector<ObservedCase> next =
        observe(built.problem, observed(contestant), known, options_.seed + mistake, options_.jobs);
    if (std::none_of(next.begin(), next.end(), [](const ObservedCase& one) { return one.fails; })) {
      // What it still fails is large or rare.
      const std::optional<TestCase> failure = check(*program);
      if (!failure) return true;
      next.push_back({*failure, true});
    }
    mend({built.problem, built.toolchain, *program, contestant}, std::move(next), mistake + 1);
    return true;
  }

  void check_candidates(const BuiltSubmission& built, ChangeTrials& trials) {
    for (int checks = 0; checks < most_checks_of_a_kind && !result_.repair; ++checks) {
      const Effect* candidate = trials.best_candidate();
      // One that was found in time is still checked.
      if (!candidate || (checks > 0 && !has_time())) return;
      options_.on_step(fmt::format("Checking a change to line {}", candidate->mutant.change.line));
      const auto program = trials.mutator().build_plain(candidate->mutant.change);
      const std::optional<TestCase> failure = program ? check(*program) : std::nullopt;
      if (result_.repair) return;
      std::optional<ObservedCase> joined;
      if (failure) {
        const Verdict before = Judge(built.problem, built.contestant).judge_once(*failure).verdict;
        joined = {*failure, before != Verdict::accepted};
      }
      trials.refute(*candidate, std::move(joined));
    }
  }

  /// A case that a plain build fails. If there is none, it is the repair.
  std::optional<TestCase> check(const Program& program) {
    const Contestant contestant = contestant_of(program);
    Judge judge(built_.problem, contestant);
    for (const TestCase& test : failures_) {
      if (judge.judge(test).verdict != Verdict::accepted) return test;
    }
    if (auto failed = first_failing(built_.problem, contestant, options_.stored, options_.jobs))
      return failed;
    std::uint64_t fresh_runs = 0;
    for (const Problem& reading : options_.readings) {
      const SearchResult fresh = search(reading, contestant,
                                        {.seed = options_.seed + most_mistakes + failures_.size(),
                                         .runs = fresh_inputs / options_.readings.size(),
                                         .budget = time_for_fresh_inputs / options_.readings.size(),
                                         .shrink_runs = 200,
                                         .shrink_time = std::chrono::seconds(1),
                                         .jobs = options_.jobs,
                                         .drop_unanswered = true,
                                         .is_illegal = options_.is_illegal,
                                         .run_alone = false});
      throw_if_interrupted();
      if (!fresh.counterexamples.empty()) {
        const Counterexample& found = fresh.counterexamples.front();
        return failures_.emplace_back(
            TestCase{found.origin, Content(found.input), Content(found.expected)});
      }
      fresh_runs += fresh.runs;
    }
    result_.repair = {.source = program.sources->files.front().text,
                      .checked_runs = failures_.size() + options_.stored.size() + fresh_runs,
                      .fresh_runs = fresh_runs};
    return std::nullopt;
  }

  void list_suspects() {
    const std::string& source = result_.search.source;
    std::vector<SuspectLine> all;
    if (result_.repair) {
      const bool searched = result_.repair->fresh_runs > 0;
      for (const int line : changed_lines(source, result_.repair->source)) {
        all.push_back({line, "", searched ? "high" : "medium",
                       fmt::format("with a small change here, the program passes {}",
                                   counted(result_.repair->checked_runs, "input")),
                       true});
      }
    }
    all.insert(all.end(), ranked_.begin(), ranked_.end());
    const std::vector<std::string_view> lines = lines_of(source);
    for (SuspectLine& suspect : all) {
      const auto same = [&](const SuspectLine& listed) { return listed.line == suspect.line; };
      std::vector<SuspectLine>& listed = result_.suspects;
      if (listed.size() == most_suspects || static_cast<std::size_t>(suspect.line) > lines.size() ||
          std::any_of(listed.begin(), listed.end(), same)) {
        continue;
      }
      suspect.code = lines[suspect.line - 1];
      listed.push_back(std::move(suspect));
    }
  }

  const BuiltSubmission& built_;
  const RepairOptions& options_;
  Instant deadline_ = std::chrono::steady_clock::now() + options_.budget;
  std::vector<TestCase> failures_;  ///< Of the program, and of each candidate.
  std::vector<SuspectLine> ranked_;
  RepairResult result_;
};

}  // namespace

RepairResult find_repair(const BuiltSubmission& built, const RepairOptions& options) {
  return RepairFinder(built, options).run();
}

}  // namespace gauntlet
