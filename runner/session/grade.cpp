#include "runner/session/grade.hpp"

#include <atomic>

#include <fmt/format.h>

#include "runner/classroom/state.hpp"
#include "runner/judge/grade.hpp"
#include "runner/judge/in_order.hpp"
#include "runner/load/test_folder.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/job.hpp"

namespace gauntlet {
namespace {

std::vector<TestCase> cases_to_grade(const GradeRequest& request, const Problem& problem) {
  std::vector<TestCase> cases =
      request.cases ? load_test_folder(*request.cases, problem) : problem.load_cases();
  if (!cases.empty()) return cases;
  throw UsageError(fmt::format("{} has no test cases. A case is a pair such as 1.in and 1.ans.",
                               shell_word(request.cases.value_or(request.problem).string())));
}

Roster roster_to_grade(const GradeRequest& request, const Context& context) {
  if (!request.grading.one_program) return context.roster(request.submissions);
  if (request.submissions.size() > 1) {
    throw UsageError("--one-program takes one folder, which holds its files");
  }
  return {.submissions = {lone_submission(request.submissions[0])}};
}

/// One request to grade. A lone submission has its cases spread over the jobs and shards; a class
/// has its submissions spread.
class Grader {
 public:
  Grader(const GradeRequest& request, const Context& context)
      : context_(context),
        request_(request),
        listener_(context.listener()),
        roster_(roster_to_grade(request, context)),
        cases_(cases_to_grade(request, context.problem())),
        looks_closely_(request.grading.shrink_class || request.for_page || names_only_files()) {
    if (request.state) {
      state_.emplace(*request.state);
      tools_ = context.toolchain().fingerprint();
    }
    if (state_ || request.shard)
      settings_ = job_settings(context, request.grading, digest_of(cases_));
  }

  Report run() {
    Report report = context_.new_report();
    report.is_class = roster_.is_class;
    report.keep_going = request_.grading.all;
    if (request_.shard) report.job = job_digest(settings_, roster_.submissions);
    context_.problem_limits();  // Any timing of the jury's solutions needs the machine to itself.
    if (roster_.is_class) {
      grade_class(report.submissions);
    } else {
      listener_.begin("Building " + roster_.submissions[0].name);
      report.submissions.push_back(recall_or_grade(roster_.submissions[0]));
    }
    if (recalled_ > 0)
      listener_.warn(fmt::format("reused {} of {} results from --state", recalled_.load(),
                                 report.submissions.size()));
    report.interrupted = interrupted();
    // A class leaves nothing on disk that was not asked for.
    if (names_only_files() || request_.grading.shrink_class || request_.out) {
      save_counterexamples(context_, report);
    }
    return report;
  }

 private:
  bool names_only_files() const { return !roster_.has_folder_or_zip; }

  void grade_class(std::vector<SubmissionResult>& results) {
    std::vector<const Submission*> share;
    for (std::size_t at = 0; at < roster_.submissions.size(); ++at) {
      if (request_.shard.value_or(Shard{}).owns(at)) share.push_back(&roster_.submissions[at]);
    }
    results.resize(share.size());
    std::atomic<std::size_t> done = 0;
    std::size_t upcoming = 0;
    listener_.begin(fmt::format("Graded 0 of {}", share.size()));
    run_in_order(context_.jobs(), [&]() -> Task {
      if (upcoming == share.size()) return {};
      return [&, at = upcoming++](int /*worker*/) {
        results[at] = recall_or_grade(*share[at]);
        listener_.update(fmt::format("Graded {} of {}: {} {}", ++done, share.size(),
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
    try {
      state_->save(key, result);
    } catch (const JudgeError& error) {
      if (!save_failed_.exchange(true)) listener_.fail(error.what());
    }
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

  Shard case_shard() const { return roster_.is_class ? Shard{} : request_.shard.value_or(Shard{}); }

  SubmissionResult grade(const Submission& submission) {
    const Examination run_cases = [&](const BuiltSubmission& built, SubmissionResult& result) {
      GradeOptions options{.all = request_.grading.all, .shard = case_shard()};
      if (!roster_.is_class) {
        options.jobs = context_.jobs();
        options.on_progress = [&](std::size_t done) {
          listener_.update(fmt::format("Case {} of {}", done, cases_.size()));
        };
      }
      const auto failure = grade_cases(built.problem, built.contestant, cases_, options, result);
      if (failure && looks_closely_) look_into(*failure, built, result);
    };
    SubmissionResult result = roster_.is_class
                                  ? examine_among_others(context_, submission, run_cases)
                                  : examine(context_, submission, run_cases);
    result.total_cases = cases_.size();
    if (request_.grading.all && result.verdict == Verdict::compile_error) result.score = 0;
    return result;
  }

  void look_into(const FailedCase& failure, const BuiltSubmission& built,
                 SubmissionResult& result) {
    MinimiseOptions options{.seed = context_.seed()};
    if (!roster_.is_class) options.on_progress = shrinking_shown_to(listener_);
    add_counterexample(context_, built, failure.judgement, options, result);
    result.counterexamples.back().index = failure.index;
    if (!roster_.is_class) listener_.begin("Looking for the cause");
    explain(context_, built, result);
  }

  const Context& context_;
  const GradeRequest& request_;
  Listener& listener_;
  const Roster roster_;
  const std::vector<TestCase> cases_;
  const bool looks_closely_;  ///< Whether a failure is shrunk and explained.
  std::optional<StateFolder> state_;
  std::string settings_;
  std::string tools_;
  std::atomic<std::size_t> recalled_ = 0;
  std::atomic<bool> save_failed_ = false;
};

}  // namespace

Report grade(const GradeRequest& request, Listener& listener) {
  const Context context({"grade"}, request, listener);
  return Grader(request, context).run();
}

}  // namespace gauntlet
