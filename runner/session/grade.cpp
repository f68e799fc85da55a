#include "runner/session/grade.hpp"

#include <atomic>

#include <fmt/format.h>

#include "runner/classroom/feedback.hpp"
#include "runner/classroom/review.hpp"
#include "runner/judge/grade.hpp"
#include "runner/judge/in_order.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/result/score.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/filled_gradebook.hpp"
#include "runner/session/job.hpp"
#include "runner/session/regrade.hpp"

namespace gauntlet {
namespace {

Roster roster_to_grade(const GradeRequest& request, const Context& context) {
  if (!request.grading.one_program) return context.roster(request.submissions);
  if (request.submissions.size() > 1) {
    throw UsageError("--one-program takes one folder, which holds its files");
  }
  return {.submissions = {lone_submission(request.submissions[0])}};
}

/// Orders results by their mark, and then by the cases passed.
std::pair<double, std::ptrdiff_t> merit(const SubmissionResult& result) {
  return {result.score.value_or(0),
          std::ranges::count(result.cases, Verdict::accepted, &CaseResult::verdict)};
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
        set_(test_set_for(request, context)),
        cases_(request.only_case ? std::vector{case_called(*request.only_case, set_.cases)}
                                 : set_.cases),
        scores_(!request.only_case && (request.grading.all || set_.scoring)),
        looks_closely_(request.grading.shrink_class || request.for_page || names_only_files()) {
    if (request.gradebook) gradebook_.emplace(*request.gradebook, context.problem().name, roster_);
    if (request.grading.feedback) secrets_.emplace(set_.cases, request.grading.show_tests);
    if (request.state) regrader_.emplace(request, context, set_, looks_closely_, case_shard());
  }

  Report run() {
    Report report = context_.new_report();
    report.is_class = roster_.is_class;
    report.keep_going = scores_;
    if (request_.shard) {
      const std::string settings = job_settings(context_, request_.grading, digest_of(cases_));
      report.job = job_digest(settings, roster_.submissions);
      if (!roster_.is_class) report.scoring = set_.scoring;
    }
    context_.problem_limits();  // Any timing of the jury's solutions needs the machine to itself.
    if (roster_.is_class) {
      grade_class(report.submissions);
    } else {
      listener_.begin("Building " + roster_.submissions[0].name);
      report.submissions.push_back(result_for(roster_.submissions[0]));
    }
    if (regrader_) regrader_->tell_savings(report.submissions.size());
    report.interrupted = interrupted();
    // A class leaves nothing on disk that was not asked for.
    if (names_only_files() || request_.grading.shrink_class || request_.out) {
      save_counterexamples(context_, report);
    }
    if (roster_.is_class && !request_.shard) review_class(report);
    if (!report.interrupted) hand_out(report);
    return report;
  }

 private:
  bool names_only_files() const { return !roster_.has_folder_or_zip; }

  Shard case_shard() const { return roster_.is_class ? Shard{} : request_.shard.value_or(Shard{}); }

  void hand_out(Report& report) const {
    for (const SubmissionResult& result : report.submissions) {
      if (secrets_) report.for_students.push_back(secrets_->redacted(result));
    }
    try {
      if (gradebook_) report.gradebook = gradebook_->write(report.submissions);
    } catch (const JudgeError& error) {
      listener_.fail(error.what());
    }
  }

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
        results[at] = result_for(*share[at]);
        listener_.update(fmt::format("Graded {} of {}: {} {}", ++done, share.size(),
                                     results[at].name, code_of(results[at].verdict)));
        return Outcome{};
      };
    });
  }

  SubmissionResult result_for(const Submission& submission) {
    SubmissionResult result{.total_cases = cases_.size(), .finished = false};
    if (!interrupted() && regrader_ && !request_.only_case) {
      result =
          regrader_->result_for(submission, std::bind_front(&Grader::grade_work, this, submission));
    } else if (!interrupted()) {
      result = grade_work(submission, {}, nullptr);
      if (regrader_) regrader_->note_rerun(submission, result);
    }
    result.path = submission.path;
    result.name = submission.name;
    result.warnings.insert(result.warnings.begin(), submission.notes.begin(),
                           submission.notes.end());
    if (!submission.student_id.empty()) result.student_id = submission.student_id;
    if (roster_.is_class) result.files_hash = bytes_digest(submission);
    return result;
  }

  /// What only looks like a starter file may be the student's own, so running both decides.
  SubmissionResult grade_work(const Submission& submission, const KnownCases& known,
                              const SubmissionResult* earlier) {
    if (submission.without_starters.empty()) return grade(submission, known, earlier);
    SubmissionResult whole = grade(submission, {}, nullptr);
    if (whole.verdict == Verdict::accepted) return whole;
    Submission rest = submission;
    rest.source = submission.without_starters;
    SubmissionResult own = grade(rest, {}, nullptr);
    if (merit(own) < merit(whole)) {
      return whole;
    }
    own.warnings.push_back(
        fmt::format("Took {} for an untouched starter file.", submission.starters));
    return own;
  }

  SubmissionResult grade(const Submission& submission, const KnownCases& known,
                         const SubmissionResult* earlier) {
    const Examination run_cases = [&](const BuiltSubmission& built, SubmissionResult& result) {
      if (fails_again(built, result)) return;
      GradeOptions options{.all = scores_,
                           .shard = case_shard(),
                           .known = known,
                           .scoring = set_.scoring ? &*set_.scoring : nullptr,
                           .skip_needless = set_.scoring && scores_ && !request_.grading.all &&
                                            case_shard().count == 1};
      if (!roster_.is_class) {
        options.jobs = context_.jobs();
        options.on_progress = [&](std::size_t done) {
          listener_.update(fmt::format("Case {} of {}", done, cases_.size()));
        };
      }
      const auto failure = grade_cases(built.problem, built.contestant, cases_, options, result);
      if (!interrupted()) mark(result);
      if (result.verdict == Verdict::accepted || !looks_closely_ || interrupted()) return;
      const TestCase& test = case_to_explain(result);
      if (earlier != nullptr && explains(*earlier, test) && known(test) != nullptr) {
        result.counterexamples = earlier->counterexamples;
        result.causes = earlier->causes;
        result.explained = earlier->explained;
        return restore_playbacks(built.problem, result);
      }
      const bool is_at_hand = failure && failure->judgement.test.name == test.name;
      look_into(
          is_at_hand ? failure->judgement : Judge(built.problem, built.contestant).judge(test),
          &test - cases_.data(), built, result);
    };
    SubmissionResult result = roster_.is_class
                                  ? examine_among_others(context_, submission, run_cases)
                                  : examine(context_, submission, run_cases);
    result.total_cases = cases_.size();
    if (result.verdict == Verdict::compile_error) mark(result);
    return result;
  }

  /// Whether the request's earlier counterexample still fails, which settles an unscored verdict.
  bool fails_again(const BuiltSubmission& built, SubmissionResult& result) {
    const std::optional<Counterexample>& first = request_.first;
    if (!first || scores_ || roster_.is_class) return false;
    const auto stored = std::ranges::find(cases_, first->origin, &TestCase::name);
    if (stored == cases_.end()) return false;
    TestCase test = *stored;
    if (built.problem.reference.solve) {
      test = solved_case(built.problem, stored->name, first->input);
      test.setup = stored->setup;
    }
    const Judgement again = Judge(built.problem, built.contestant).judge(test);
    if (again.verdict == Verdict::accepted) return false;
    result.verdict = again.verdict;
    result.cases = {case_result_from(again)};
    result.runs = 1;
    look_into(again, 0, built, result);
    return true;
  }

  void mark(SubmissionResult& result) const {
    if (!request_.only_case) result.unmarked_cases = set_.unmarked;
    if (scores_ && (case_shard().count == 1 || result.verdict == Verdict::compile_error)) {
      add_score(set_.scoring, result);
    }
  }

  /// The first that failed or, for a student's page, the first of those that they may see.
  const TestCase& case_to_explain(const SubmissionResult& result) const {
    const auto rank = [&](const CaseResult& test) {
      return std::pair(test.verdict == Verdict::accepted,
                       secrets_ && secrets_->is_secret(test.name));
    };
    return *std::ranges::find(cases_, std::ranges::min_element(result.cases, {}, rank)->name,
                              &TestCase::name);
  }

  static bool explains(const SubmissionResult& result, const TestCase& test) {
    return !result.counterexamples.empty() && result.counterexamples.front().origin == test.name;
  }

  void look_into(const Judgement& failure, std::size_t index, const BuiltSubmission& built,
                 SubmissionResult& result) {
    if (failure.verdict == Verdict::accepted) return;  // It fails only now and then.
    MinimiseOptions options{.seed = context_.seed()};
    if (!roster_.is_class) options.on_progress = shrinking_shown_to(listener_);
    if (request_.only_case) {
      result.counterexamples.push_back(counterexample_from(failure));
    } else {
      add_counterexample(context_, built, failure, options, result);
    }
    result.counterexamples.back().index = index;
    if (!roster_.is_class) listener_.begin("Looking for the cause");
    explain(context_, built, result);
  }

  const Context& context_;
  const GradeRequest& request_;
  Listener& listener_;
  const Roster roster_;
  const TestSet set_;
  const std::vector<TestCase> cases_;  ///< Those of the set that are run.
  const bool scores_;
  const bool looks_closely_;  ///< Whether a failure is shrunk and explained.
  std::optional<GradebookCopy> gradebook_;
  std::optional<Secrets> secrets_;
  std::optional<Regrader> regrader_;
};

}  // namespace

Report grade(const GradeRequest& request, Listener& listener) {
  const Context context({"grade"}, request, listener);
  return Grader(request, context).run();
}

}  // namespace gauntlet
