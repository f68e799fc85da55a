#include "runner/judge/grade.hpp"

#include <atomic>

#include <fmt/format.h>

#include "runner/classroom/state.hpp"
#include "runner/cli/deliver.hpp"
#include "runner/cli/examine.hpp"
#include "runner/cli/job.hpp"
#include "runner/cli/options.hpp"
#include "runner/cli/verify.hpp"
#include "runner/judge/in_order.hpp"
#include "runner/load/test_folder.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/minimise.hpp"

namespace gauntlet {
namespace {

std::vector<TestCase> cases_to_grade(const Context& context) {
  const auto folder = context.arguments().text("cases");
  std::vector<TestCase> cases =
      folder ? load_test_folder(*folder, context.problem()) : context.problem().load_cases();
  confirm_small_answers(cases, context.problem());
  if (!cases.empty()) return cases;
  throw UsageError(fmt::format("{} has no test cases. A case is a pair such as 1.in and 1.ans.",
                               shell_word(folder.value_or(context.arguments().operands()[0]))));
}

Roster roster_to_grade(const Context& context) {
  const std::vector<std::string>& operands = context.arguments().operands();
  if (!context.arguments().has("one-program")) {
    return context.roster({operands.begin() + 1, operands.end()});
  }
  if (operands.size() > 2)
    throw UsageError("--one-program takes one folder, which holds its files");
  return {.submissions = {lone_submission(operands[1])}};
}

/// One call of `grade`. A lone submission has its cases spread over the jobs and shards; a class
/// has its submissions spread.
class Grading {
 public:
  explicit Grading(const Context& context)
      : context_(context),
        arguments_(context.arguments()),
        roster_(roster_to_grade(context)),
        cases_(cases_to_grade(context)),
        looks_closely_(arguments_.has("shrink") || arguments_.has("html") || names_only_files()) {
    if (const auto folder = arguments_.text("state")) {
      state_.emplace(*folder);
      tools_ = context.toolchain().fingerprint();
    }
    if (state_ || context.shard()) settings_ = settings_digest(context, cases_);
  }

  ExitStatus run() {
    Report report = context_.new_report();
    report.is_class = roster_.is_class;
    report.keep_going = arguments_.has("all");
    if (context_.shard()) report.job = job_digest(settings_, roster_.submissions);
    context_.problem_limits();  // Any timing of the jury's solutions needs the machine to itself.
    if (roster_.is_class) {
      grade_class(report.submissions);
    } else {
      progress_.begin("Building " + roster_.submissions[0].name);
      report.submissions.push_back(recall_or_grade(roster_.submissions[0]));
    }
    progress_.end();
    if (recalled_ > 0)
      complain(fmt::format("reused {} of {} results from --state", recalled_.load(),
                           report.submissions.size()));
    report.interrupted = interrupted();
    // A class leaves nothing on disk that was not asked for.
    const bool saves = names_only_files() || arguments_.has("shrink") || arguments_.has("out");
    return saves ? save_and_deliver(context_, report) : deliver(report, arguments_);
  }

 private:
  bool names_only_files() const { return !roster_.has_folder_or_zip; }

  void grade_class(std::vector<SubmissionResult>& results) {
    std::vector<const Submission*> share;
    for (std::size_t at = 0; at < roster_.submissions.size(); ++at) {
      if (context_.shard().value_or(Shard{}).owns(at)) share.push_back(&roster_.submissions[at]);
    }
    results.resize(share.size());
    std::atomic<std::size_t> done = 0;
    std::size_t upcoming = 0;
    progress_.begin(fmt::format("Graded 0 of {}", share.size()));
    run_in_order(context_.jobs(), [&]() -> Task {
      if (upcoming == share.size()) return {};
      return [&, at = upcoming++](int /*worker*/) {
        results[at] = recall_or_grade(*share[at]);
        progress_.update(fmt::format("Graded {} of {}: {} {}", ++done, share.size(),
                                     results[at].name, code_of(results[at].verdict)));
        return Outcome{};
      };
    });
  }

  SubmissionResult recall_or_grade(const Submission& submission) {
    if (interrupted()) {
      return {.path = submission.path,
              .name = submission.name,
              .total_cases = cases_.size(),
              .finished = false};
    }
    if (!state_) return grade(submission);
    const std::string key = state_key(submission);
    if (std::optional<SubmissionResult> known = state_->find(key)) {
      ++recalled_;
      known->path = submission.path;
      known->name = submission.name;
      restore_playbacks(context_.problem(), *known);
      return std::move(*known);
    }
    SubmissionResult result = grade(submission);
    state_->save(key, result);
    return result;
  }

  std::string state_key(const Submission& submission) const {
    const Shard shard = case_shard();
    return Digest()
        .add(settings_)
        .add(fmt::format("{} {} {} {}/{}", name_of(context_.toolchain().sandbox().level()),
                         context_.problem_limits().time.count(), looks_closely_, shard.index,
                         shard.count))
        .add(tools_)
        .add(content_digest(submission))
        .hex();
  }

  Shard case_shard() const {
    return roster_.is_class ? Shard{} : context_.shard().value_or(Shard{});
  }

  SubmissionResult grade(const Submission& submission) {
    const Examination run_cases = [&](const BuiltSubmission& built, SubmissionResult& result) {
      GradeOptions options{.all = arguments_.has("all"), .shard = case_shard()};
      if (!roster_.is_class) {
        options.jobs = context_.jobs();
        options.on_progress = [&](std::size_t done) {
          progress_.update(fmt::format("Case {} of {}", done, cases_.size()));
        };
      }
      const auto failure = grade_cases(built.problem, built.contestant, cases_, options, result);
      if (failure && looks_closely_) look_into(*failure, built, result);
    };
    SubmissionResult result = roster_.is_class
                                  ? examine_among_others(context_, submission, run_cases)
                                  : examine(context_, submission, run_cases);
    result.total_cases = cases_.size();
    if (arguments_.has("all") && result.verdict == Verdict::compile_error) result.score = 0;
    return result;
  }

  void look_into(const FailedCase& failure, const BuiltSubmission& built,
                 SubmissionResult& result) {
    MinimiseOptions options{.seed = context_.seed()};
    if (!roster_.is_class) options.on_progress = shrinking_shown_on(progress_);
    WarmTrust trust;
    result.counterexamples.push_back(
        arguments_.has("no-shrink")
            ? counterexample_from(failure.judgement)
            : minimise(built.problem, built.contestant, trust, failure.judgement, options));
    result.counterexamples.back().index = failure.index;
    trust.report_to(result.warnings);
    if (!roster_.is_class) progress_.begin("Looking for the cause");
    explain(context_, built, result);
  }

  const Context& context_;
  const Arguments& arguments_;
  const Roster roster_;
  const std::vector<TestCase> cases_;
  const bool looks_closely_;  ///< Whether a failure is shrunk and explained.
  std::optional<StateFolder> state_;
  std::string settings_;
  std::string tools_;
  std::atomic<std::size_t> recalled_ = 0;
  Progress progress_;
};

ExitStatus run_grade(const Arguments& arguments) {
  if (arguments.has("shrink") && arguments.has("no-shrink")) {
    throw UsageError("--shrink and --no-shrink contradict each other");
  }
  const Context context(arguments);
  check_report_files(arguments);
  if (arguments.operands().size() == 1) return verify_package(context);
  return Grading(context).run();
}

}  // namespace

Command grade_command() {
  const std::vector<Option> own{
      {"all", "", "run every case, and give a score"},
      {"shrink", "", "shrink and explain the failures in a folder or zip too"},
      no_shrink_option,
      no_explain_option,
      {"one-program", "", "the folder is one program of several files, not a class"},
      {"cases", "DIR", "use these inputs and answers as the test set"},
      {"state", "DIR", "keep results here, so that a stopped run can go on"},
      shard_option,
      counterexamples_option,
  };
  return {.name = "grade",
          .operands = "PROBLEM SUBMISSION...",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Run the test set on a program, or on a class in a folder or zip",
          .example = "gauntlet grade snake my_snake.cpp",
          .options = all_of({own, report_options(), running_options()}),
          .run = run_grade};
}

}  // namespace gauntlet
