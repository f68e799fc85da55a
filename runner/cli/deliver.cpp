#include "runner/cli/deliver.hpp"

#include <unistd.h>

#include <array>
#include <exception>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/cli/console.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/html.hpp"
#include "runner/report/junit.hpp"
#include "runner/report/terminal.hpp"
#include "runner/result/json.hpp"

namespace gauntlet {
namespace {

struct ReportFile {
  std::string_view option;
  std::string (*render)(const Report&);
  std::string_view extension;
  std::string_view opening;
};

constexpr std::array<ReportFile, 3> report_files{{
    {"csv", to_csv, ".csv", "\xef\xbb\xbfname,"},
    {"junit", to_junit, ".xml", "<?xml"},
    {"html", to_html, ".html", "<!doctype html>"},
}};

/// `--csv main.c`, typed as if the option were a switch, must not cost anyone their program.
bool holds_something_else(const std::filesystem::path& path, const ReportFile& kind) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent) || path.extension() == kind.extension) {
    return false;
  }
  const std::string opening = Content::of_file(path).head(kind.opening.size());
  return !opening.empty() && opening != kind.opening;
}

ExitStatus status_of(const Report& report) {
  if (report.interrupted) return ExitStatus::interrupted;
  ExitStatus status = ExitStatus::passed;
  for (const SubmissionResult& result : report.submissions) {
    if (result.verdict == Verdict::judge_error) return ExitStatus::judge_error;
    if (result.verdict != Verdict::accepted) status = ExitStatus::failed;
  }
  return status;
}

void print_report(const Report& report, const Arguments& arguments) {
  if (arguments.has("json")) return write_json(report, print);
  const std::string problem =
      arguments.command() == "merge" ? report.problem : arguments.operands().front();
  const auto replay_command = [&](const Counterexample& found) {
    const std::string mistake =
        found.playback->mistaken ? " --mistake " + shell_word(found.cause) : "";
    return fmt::format("gauntlet replay {} {}{}", shell_word(problem), shell_word(found.saved_as),
                       mistake);
  };
  // A class that was explained only for the page's sake would bury its table.
  const bool class_findings = arguments.has("shrink") || !arguments.has("html");
  print(to_terminal(report, {use_colour(), terminal_width(), class_findings, replay_command}));
}

}  // namespace

void check_report_files(const Arguments& arguments) {
  namespace fs = std::filesystem;
  std::set<fs::path> taken;
  for (const ReportFile& file : report_files) {
    const auto path = arguments.text(file.option);
    if (!path) continue;
    const auto refuse = [&](std::string_view reason) {
      throw UsageError(fmt::format("--{} {} {}", file.option, printable_line(*path), reason));
    };
    std::error_code ignored;
    if (fs::is_directory(*path, ignored)) refuse("is a folder. Name a file.");
    if (holds_something_else(*path, file)) {
      refuse("would overwrite a file that is not such a report. Name another file.");
    }
    if (!taken.insert(fs::weakly_canonical(fs::absolute(*path), ignored)).second) {
      refuse("is also named for another report. Give each its own file.");
    }
    fs::path nearest = fs::absolute(*path);
    while (!fs::exists(nearest, ignored) && nearest.has_relative_path()) {
      nearest = nearest.parent_path();
    }
    if (::access(nearest.c_str(), W_OK) != 0) refuse("cannot be written. Choose another place.");
  }
}

ExitStatus deliver(const Report& report, const Arguments& arguments) {
  deliver(report, arguments, [&] { print_report(report, arguments); });
  return status_of(report);
}

void deliver(const Report& report, const Arguments& arguments,
             const std::function<void()>& print_it) {
  std::exception_ptr failure;
  for (const ReportFile& file : report_files) {
    try {
      if (const auto path = arguments.text(file.option)) write_file(*path, file.render(report));
    } catch (const JudgeError&) {
      if (!failure) failure = std::current_exception();
    }
  }
  print_it();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gauntlet
