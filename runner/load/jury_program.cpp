#include "runner/load/jury_program.hpp"

#include <algorithm>
#include <csignal>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/listing.hpp"
#include "runner/problem/submission_rules.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t shown_jury_bytes = 2000;

std::string indented_excerpt(std::string_view bytes) {
  const std::string text = boost::trim_right_copy(printable(bytes, shown_jury_bytes));
  return "    " + boost::replace_all_copy(text, "\n", "\n    ");
}

bool said_by_itself(const Run& run, const Content& judged,
                    std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) {
    return run.errors.find(mark) != std::string::npos &&
           judged.head(mebibytes(8).count).find(mark) == std::string::npos;
  });
}

}  // namespace

JuryProgram::JuryProgram(const Toolchain& toolchain, const std::filesystem::path& source,
                         std::string_view role, const Limits& limits)
    : JuryProgram(toolchain, fmt::format("{} ({})", role, shown(source.filename())), limits, [=] {
        return toolchain.build(source, {.from_package = true, .assertions = true});
      }) {}

JuryProgram::JuryProgram(const Toolchain& toolchain, std::string title, const Limits& limits,
                         const std::function<Build()>& build)
    : title_(std::move(title)),
      limits_(limits),
      program_([build, title = title_] {
        Build made = build();
        if (const auto* error = std::get_if<CompileError>(&made)) {
          throw JudgeError(fmt::format("{} does not compile:\n{}", title, error->message));
        }
        Program program = std::get<Program>(std::move(made));
        // Python would otherwise order a set of strings anew in each process.
        program.command.environment.emplace_back("PYTHONHASHSEED=0");
        return program;
      }),
      boxes_(
          [toolchain, program = program_] { return toolchain.sandbox().open(program().policy); }),
      warm_([=, program = program_] { return checked_launcher(toolchain, program(), limits); }),
      cold_([=, program = program_] {
        return cold_launcher(toolchain.sandbox(), program(), limits);
      }) {}

CommandLine JuryProgram::command(const CommandLine& extra) const {
  CommandLine line = command_for(program(), limits_);
  line.words.insert(line.words.end(), extra.words.begin(), extra.words.end());
  line.environment.insert(line.environment.end(), extra.environment.begin(),
                          extra.environment.end());
  return line;
}

Run JuryProgram::run(const Content& input, const CommandLine& extra) const {
  return boxes_.lend([&](Box& box) { return box.run(command(extra), input, limits_); });
}

Run JuryProgram::run_warm(const RunRequest& request) const {
  constexpr Bytes largest_that_gains = kibibytes(256);
  Bytes size = request.input.size();
  for (const WorkingFile& file : request.files) size.count += file.content.size().count;
  return (size <= largest_that_gains ? warm_ : cold_).lend([&](Launcher& launcher) {
    return launcher.run(request);
  });
}

JuryProgram JuryProgram::with_limits(const Limits& limits) const {
  JuryProgram copy = *this;
  copy.limits_ = limits;
  return copy;
}

std::string JuryProgram::failure(const Run& run, std::string_view more) const {
  std::string message = fmt::format("{} {}.\n", title_, describe_ending(run, limits_));
  if (!run.errors.empty()) {
    message += fmt::format("It wrote:\n{}\n",
                           indented_excerpt(with_original_names(program(), run.errors)));
  }
  return message.append(more);
}

bool ended_in_exception(const Run& run, const Content& judged) {
  return exited_with(run, 1) &&
         said_by_itself(run, judged,
                        {"Traceback (most recent call last)", "Exception in thread", "\n    at "});
}

bool failed_an_assertion(const Run& run, const Content& judged) {
  if (ended_in_exception(run, judged)) return said_by_itself(run, judged, {"AssertionError"});
  constexpr int rust_panics = 101;
  const bool aborted = run.ending == Ending::signalled && run.code == SIGABRT;
  return (aborted || exited_with(run, rust_panics)) && said_by_itself(run, judged, {"ssertion"});
}

std::string last_words(const JuryProgram& program, const Run& run) {
  constexpr std::size_t most_bytes = 400;
  const std::string said =
      boost::trim_copy(run.errors.empty() ? run.output.head(most_bytes) : run.errors);
  return printable_line(with_original_names(program.program(), said.substr(said.rfind('\n') + 1)),
                        most_bytes);
}

std::string shown_input(const Content& input) {
  return fmt::format("The input was ({}):\n{}", describe(input.size()),
                     indented_excerpt(input.head(2 * shown_jury_bytes)));
}

Build build_submission(const Toolchain& toolchain, const JurySubmission& submission) {
  return build_by_rules(
      submission.rules.get(), toolchain, submission.path,
      {.language = submission.language, .from_package = true, .entry = submission.entry});
}

}  // namespace gauntlet
