#include "runner/session/grade.hpp"

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"
#include "runner/cli/watch.hpp"
#include "runner/process/errors.hpp"
#include "runner/report/feedback.hpp"
#include "runner/session/verify.hpp"

namespace gauntlet {
namespace {

bool same_place(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code ignored;
  return weakly_canonical(absolute(one), ignored) == weakly_canonical(absolute(other), ignored);
}

class GradeCommand final : public Command {
 public:
  GradeCommand()
      : Command({.name = "grade",
                 .operands = "PROBLEM SUBMISSION...",
                 .least_operands = 1,
                 .most_operands = any_number,
                 .summary = "Run the test set on a program, or on a class in a folder or zip",
                 .example = "gauntlet grade snake my_snake.cpp"}) {
    Grading& grading = request_.grading;
    options.flag({"all", "", "run every case, and give a score"}, grading.all);
    options.flag({"shrink", "", "shrink and explain the failures in a folder or zip too"},
                 grading.shrink_class);
    options.flag({"one-program", "", "the folder is one program of several files, not a class"},
                 grading.one_program);
    options.text({"cases", "DIR", "use these inputs and answers as the test set"}, request_.cases);
    options.text({"state", "DIR", "keep results here, to resume and to regrade what changed"},
                 request_.state);
    options.text({"case", "NAME", "run this one test again"}, request_.only_case);
    options.flag({"count-generated", "", "count generated cases in the mark, beside stored tests"},
                 grading.count_generated);
    options.text({"gradebook", "FILE", "fill in a copy of a Moodle, Canvas or Blackboard export"},
                 gradebook_.file);
    options.text({"column", "NAME", "the gradebook's column for these marks"}, gradebook_.column);
    options.text({"gradebook-out", "FILE", "where the copy goes (beside it, as NAME-filled)"},
                 gradebook_.copy);
    options.text({"feedback", "DIR", "write a page for each student"}, feedback_);
    options.flag({"show-tests", "", "let those pages show secret tests"}, grading.show_tests);
    options.text({"name-encoding", "NAME", "of file names that are not UTF-8, such as CP437"},
                 request_.name_encoding);
    watch_.add_option(options);
    add_finding_options(options, request_);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    request_.submissions.assign(operands.begin() + 1, operands.end());
    if (request_.grading.shrink_class && !request_.judging.shrink) {
      throw UsageError("--shrink and --no-shrink contradict each other");
    }
    const bool own_submissions = request_.submissions.empty();
    delivery_.check();
    for (const char* option :
         {"cases", "shard", "state", "language", "shrink", "case", "gradebook", "feedback"}) {
      if (!own_submissions || !options.given(option)) continue;
      throw UsageError(fmt::format("--{} needs a submission: name one after PROBLEM.", option));
    }
    take_marking_options();
    request_.for_page = delivery_.html || feedback_;
    // A class that is explained only for the page's sake would bury its table.
    delivery_.class_findings = request_.grading.shrink_class || !request_.for_page;
    return watch_.deliver([&] { return graded(console); }, request_, operands, delivery_, console);
  }

 private:
  Report graded(Console& console) const {
    Report report =
        request_.submissions.empty() ? verify_package(request_, console) : grade(request_, console);
    try {
      if (feedback_) write_feedback(report, *feedback_);
      if (feedback_ && !report.interrupted) {
        console.warn(fmt::format("wrote {} to {}", counted(report.for_students.size(), "page"),
                                 printable_line(feedback_->string())));
      }
    } catch (const JudgeError& error) {
      console.fail(error.what());
    }
    return report;
  }

  void take_marking_options() {
    for (const auto& [option, needed] : {std::pair{"column", "gradebook"},
                                         {"gradebook-out", "gradebook"},
                                         {"show-tests", "feedback"}}) {
      if (!options.given(option) || options.given(needed)) continue;
      throw UsageError(fmt::format("--{} needs --{}", option, needed));
    }
    for (const auto& [one, other] : {std::pair{"gradebook", "shard"},
                                     {"gradebook", "case"},
                                     {"feedback", "case"},
                                     {"shard", "case"}}) {
      if (!options.given(one) || !options.given(other)) continue;
      throw UsageError(fmt::format("--{} needs the whole run. Leave out --{}.", one, other));
    }
    gradebook_.force = delivery_.force;
    if (options.given("gradebook")) request_.gradebook = gradebook_;
    for (const auto& report : {delivery_.csv, delivery_.junit, delivery_.html}) {
      if (!report || !request_.gradebook) continue;
      if (!same_place(*report, gradebook_.file) && !same_place(*report, gradebook_.copy_path())) {
        continue;
      }
      throw UsageError(
          fmt::format("{} is named for the gradebook and for a report. Give each its own file.",
                      printable_line(report->string())));
    }
    if (feedback_) check_feedback_folder(*feedback_, delivery_.force);
    request_.grading.feedback = feedback_.has_value();
    request_.grading.all |= feedback_ || request_.gradebook;
  }

  GradeRequest request_;
  GradebookRequest gradebook_;
  std::optional<std::filesystem::path> feedback_;
  Delivery delivery_;
  Watch watch_;
};

}  // namespace

CommandPtr grade_command() { return std::make_unique<GradeCommand>(); }

}  // namespace gauntlet
