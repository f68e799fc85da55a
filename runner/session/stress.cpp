#include "runner/session/stress.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/listing.hpp"
#include "runner/process/text_file.hpp"
#include "runner/session/context.hpp"
#include "runner/session/guess.hpp"
#include "runner/session/two_answers.hpp"

namespace gauntlet {
namespace {

/// An answer or a sample named where a program should be is the likeliest slip.
void require_programs(const StressRequest& request) {
  for (const std::filesystem::path path :
       {request.submissions.at(0), request.files.trusted.string()}) {
    if (could_be_program(path) && path.extension() != ".prob") continue;
    throw UsageError(fmt::format(
        "{} is no program. Name your program first, then the trusted one, and then the samples.",
        shown(path)));
  }
}

void note_second_answers(SubmissionResult& result) {
  for (Counterexample& found : result.counterexamples) {
    // These causes name the option themselves.
    const bool is_told = found.cause == "number-format" || found.cause == "misspelled-output";
    if (!gave_answer(found.verdict) || found.truncated || is_told) continue;
    if (const auto how = two_right_answers(found.expected, found.actual)) {
      found.note +=
          fmt::format("{}Both outputs may be right: {}", found.note.empty() ? "" : "\n", *how);
    }
  }
}

}  // namespace

Report stress(const StressRequest& request, Listener& listener) {
  require_programs(request);
  if (request.save) require_room_for_problem(*request.save);
  Hints hints{.statement = request.statement ? read_statement_file(*request.statement) : ""};
  const LooseSamples loose = read_loose_samples(request.samples, hints.statement);
  hints.samples = loose.samples;
  const LooseFiles& files = request.files;

  const auto make_problem = [&](const Toolchain& toolchain, const Warn& warn) {
    return loose_problem(files, loose, toolchain, warn);
  };
  Context context({"stress", true, make_problem}, request, listener);
  const Problem stated = context.problem();
  Report report = fuzz(request, context, &hints);
  if (request.fix) add_repair(context, stated, &hints, request.fixing, report);
  if (!report.format) report.format.emplace();
  if (files.format)
    *report.format = {read_text(context.problem().folder() / "input.format"), "given"};
  if (!files.checker) note_second_answers(report.submissions.front());

  if (!request.save) return report;
  // A generator's inputs must not be held to a guess that was made from a few of them.
  const std::string format = files.generator && !files.format ? "" : report.format->text;
  if (format.empty() && !files.generator) {
    listener.warn("Nothing was saved, since the search did not get as far as a format.");
    return report;
  }
  try {
    Problem judged = context.problem();
    judged.limits.time = request.judging.time_limit.value_or(judged.limits.time);
    judged.limits.memory = request.judging.memory_limit.value_or(judged.limits.memory);
    save_loose_problem(files, hints.samples, format, judged, *request.save);
    report.format->saved_in = *request.save;
  } catch (const JudgeError& error) {
    listener.fail(error.what());
  }
  return report;
}

}  // namespace gauntlet
