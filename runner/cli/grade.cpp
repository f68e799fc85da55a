#include "runner/session/grade.hpp"

#include <fmt/format.h>

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"
#include "runner/process/errors.hpp"
#include "runner/session/verify.hpp"

namespace gauntlet {
namespace {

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
    options.text({"state", "DIR", "keep results here, so that a stopped run can go on"},
                 request_.state);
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
    for (const char* option : {"cases", "shard", "state", "language", "shrink"}) {
      if (!own_submissions || !options.given(option)) continue;
      throw UsageError(fmt::format("--{} needs a submission: name one after PROBLEM.", option));
    }
    request_.for_page = delivery_.html.has_value();
    // A class that is explained only for the page's sake would bury its table.
    delivery_.class_findings = request_.grading.shrink_class || !request_.for_page;
    Report report = own_submissions ? verify_package(request_, console) : grade(request_, console);
    return delivery_.deliver(std::move(report), request_.problem, console);
  }

 private:
  GradeRequest request_;
  Delivery delivery_;
};

}  // namespace

CommandPtr grade_command() { return std::make_unique<GradeCommand>(); }

}  // namespace gauntlet
