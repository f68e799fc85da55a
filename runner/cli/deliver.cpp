#include "runner/cli/deliver.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/html.hpp"
#include "runner/report/junit.hpp"
#include "runner/report/mending.hpp"
#include "runner/report/promises.hpp"
#include "runner/report/seal.hpp"
#include "runner/report/terminal.hpp"
#include "runner/result/json.hpp"

namespace gauntlet {
namespace {

struct ReportFile {
  std::string_view option;
  std::string_view help;
  std::optional<std::filesystem::path> Delivery::*path;
  std::string (*render)(const Report&);
};

constexpr std::array<ReportFile, 4> report_files{{
    {"patch", "write the change as a patch that `git apply` takes", &Delivery::patch, to_patch},
    {"csv", "also write the report as a spreadsheet", &Delivery::csv, to_csv},
    {"junit", "also write the report as JUnit XML", &Delivery::junit, to_junit},
    {"html", "also write the report as a web page", &Delivery::html, to_html},
}};

ExitStatus status_of(const Report& report) {
  if (report.interrupted) return ExitStatus::interrupted;
  ExitStatus status = ExitStatus::passed;
  for (const SubmissionResult& result : report.submissions) {
    if (result.verdict == Verdict::judge_error) return ExitStatus::judge_error;
    const bool as_due = result.promise ? result.promise->kept : result.verdict == Verdict::accepted;
    if (!as_due) status = ExitStatus::failed;
  }
  const bool missed =
      report.mutants && std::ranges::count(*report.mutants, "missed", &PlantedMistake::status) > 0;
  return missed ? ExitStatus::failed : status;
}

}  // namespace

void Delivery::add_options(Parser& options) {
  for (const ReportFile& file : std::span(report_files).subspan(1)) {
    options.text({file.option, "FILE", file.help}, this->*file.path);
  }
  add_force_option(options);
}

void Delivery::add_force_option(Parser& options) {
  options.flag({"force", "", "let a report replace a file that gauntlet did not write"}, force);
}

void Delivery::add_fixing_options(Parser& options, Fixing& fixing) {
  options.flag({"hint", "", "show the suspect lines, but not the change"}, fixing.hint);
  options.text({report_files[0].option, "FILE", report_files[0].help}, patch);
}

void Delivery::check_patch(const Fixing& fixing, const std::filesystem::path& submission) const {
  if (patch && fixing.hint) throw UsageError("--hint withholds the change, so leave out --patch");
  std::error_code absent;
  if (patch && std::filesystem::equivalent(*patch, submission, absent)) {
    throw UsageError("--patch names the program itself. Name a new file, such as fix.patch.");
  }
}

void Delivery::check() const {
  namespace fs = std::filesystem;
  std::set<fs::path> taken;
  for (const ReportFile& file : report_files) {
    const std::optional<fs::path>& path = this->*file.path;
    if (!path) continue;
    const auto refuse = [&](std::string_view reason) {
      throw UsageError(
          fmt::format("--{} {} {}", file.option, printable_line(path->string()), reason));
    };
    std::error_code ignored;
    if (fs::is_directory(*path, ignored)) refuse("is a folder. Name a file.");
    if (!force && !is_untouched_report(*path)) {
      refuse(
          "would overwrite a file that is not such a report as gauntlet left it. Name another "
          "file, or add --force.");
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

ExitStatus Delivery::deliver(Report report, const std::string& problem, Console& console) const {
  for (const ReportFile& file : report_files) {
    try {
      const auto& path = this->*file.path;
      const std::string text = path ? file.render(report) : "";
      if (!text.empty()) write_file(*path, text);
      if (path && text.empty())
        console.warn(
            fmt::format("There was nothing to write to {}.", printable_line(path->string())));
    } catch (const JudgeError& error) {
      console.fail(error.what());
    }
  }
  const auto replay_command = [&](const Counterexample& found) {
    const std::string mistake =
        found.playback->mistaken ? " --mistake " + shell_word(found.cause) : "";
    return fmt::format("{} replay {} {}{}", program_word(), shell_operand(problem),
                       shell_operand(found.saved_as), mistake);
  };
  if (console.json) {
    write_json(report, [&](std::string_view piece) { console.print(piece); });
  } else if (report.audit) {
    console.print(describe_audit(report, use_colour()));
  } else if (report.package) {
    console.print(promises_to_terminal(report, use_colour()));
  } else {
    if (!report.repeat.empty()) report.repeat.replace(0, report.repeat.find(' '), program_word());
    console.print(
        to_terminal(report, {use_colour(), terminal_width(), class_findings, replay_command}));
  }
  return status_of(report);
}

}  // namespace gauntlet
