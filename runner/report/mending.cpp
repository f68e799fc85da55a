#include "runner/report/mending.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/phrase.hpp"
#include "reference/text/text.hpp"
#include "runner/report/layout.hpp"
#include "runner/report/seal.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t longest_code = 200;
constexpr std::size_t most_suspects_shown = 3;
constexpr std::size_t most_missed_lines = 20;

std::string code_line(std::string_view code) {
  code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
  return printable_line(code.substr(0, code.find_last_not_of(" \t\r") + 1), longest_code);
}

std::string draw_patch(std::string_view patch, bool colour) {
  const std::vector<std::string_view> lines = filled_lines(patch);
  std::string text;
  // The first two name the file.
  for (std::size_t at = 2; at < lines.size(); ++at) {
    const std::string_view line = lines[at].substr(0, lines[at].find_last_not_of('\r') + 1);
    if (line.starts_with('\\')) continue;
    const Ink ink = line.starts_with('-')   ? Ink::bad
                    : line.starts_with('+') ? Ink::good
                                            : Ink::faint;
    text += inked(printable(line, 2 * longest_code), ink, colour) + "\n";
  }
  return text;
}

std::string describe_found_repair(const SubmissionResult& result, bool colour) {
  const Repair& repair = *result.repair;
  std::vector<int> lines;
  for (const SuspectLine& suspect : result.suspects) {
    if (suspect.repaired) lines.push_back(suspect.line);
  }
  const std::string stored = counted(repair.checked_runs - repair.fresh_runs, "stored case");
  return fmt::format(
      "\n{} With this change it passes {}:\n{}{}\n",
      inked(fmt::format("Look at line{} {}.", lines.size() > 1 ? "s" : "", fmt::join(lines, ", ")),
            Ink::strong, colour),
      repair.fresh_runs > 0
          ? fmt::format("{} and {}", counted(repair.fresh_runs, "fresh input"), stored)
          : stored,
      draw_patch(repair.patch, colour),
      repair.fresh_runs > 0
          ? "That is evidence, not proof. Your file is as it was."
          : "No new input was tried, so the change may fit only these. Your file is as it was.");
}

std::string list_suspects(const SubmissionResult& result, bool colour) {
  std::string text;
  for (std::size_t at = 0; at < result.suspects.size(); ++at) {
    const SuspectLine& suspect = result.suspects[at];
    if (!suspect.repaired && (at >= most_suspects_shown ||
                              (result.repair_search->mended && suspect.confidence == "low")))
      break;
    if (suspect.repaired && result.repair) continue;
    text += fmt::format("  {}  {}\n      {}\n",
                        inked(fmt::format("line {}", suspect.line), Ink::strong, colour),
                        code_line(suspect.code),
                        inked(fmt::format("{} confidence: {}", printable_line(suspect.confidence),
                                          printable_line(suspect.reason)),
                              Ink::faint, colour));
  }
  return text;
}

std::string list_missed(const Report& report, bool colour) {
  std::map<std::pair<std::string, int>, std::vector<const PlantedMistake*>> by_line;
  for (const PlantedMistake& mistake : *report.mutants) {
    if (mistake.status == "missed") by_line[{mistake.solution, mistake.line}].push_back(&mistake);
  }
  std::string text;
  std::size_t listed = 0;
  for (const auto& [place, mistakes] : by_line) {
    if (listed++ == most_missed_lines) {
      return text + fmt::format("  ... and on {}; --json lists all\n",
                                counted(by_line.size() - most_missed_lines, "more line"));
    }
    text += fmt::format(
        "  {}  {}{}\n",
        inked(fmt::format("{}:{}", printable_line(place.first), place.second), Ink::strong, colour),
        printable_line(mistakes.front()->change, longest_code),
        mistakes.size() > 1 ? fmt::format(", and {} more", mistakes.size() - 1) : "");
  }
  return text;
}

std::string list_bounds(const AuditSummary& audit) {
  std::vector<std::string> reachable;
  std::vector<std::string> doubtful;
  for (const std::string& bound : audit.unreached_bounds) {
    const auto reaches = [&](const NewCase& added) {
      return std::ranges::count(added.reaches, bound) > 0;
    };
    (std::ranges::any_of(audit.new_cases, reaches) ? reachable : doubtful)
        .push_back(printable_line(bound));
  }
  std::string text;
  if (!reachable.empty()) text += fmt::format("\nNo test has {}.\n", fmt::join(reachable, ", or "));
  if (doubtful.empty()) return text;
  return text +
         fmt::format(
             "\nNo test has {}, and no new input of up to 1 MiB did. Other rules may forbid it.\n",
             fmt::join(doubtful, ", or "));
}

std::string list_new_cases(const AuditSummary& audit) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(audit.new_cases.size());
  for (const NewCase& added : audit.new_cases) {
    rows.push_back(
        {"  " + printable_line(added.saved_as.empty() ? added.name : added.saved_as, 4096),
         counted(added.bytes, "byte"), fmt::format("catches {}", added.catches),
         added.reaches.empty()
             ? ""
             : printable_line(fmt::format("reaches {}", fmt::join(added.reaches, ", ")))});
  }
  const bool saved = !audit.new_cases.front().saved_as.empty();
  return fmt::format("\n{} would close these gaps{}:\n{}", counted(rows.size(), "new case"),
                     saved ? "" : " (write them with --out DIR)", aligned(rows, "<><<"));
}

}  // namespace

std::string describe_repair(const SubmissionResult& result, bool colour) {
  if (!result.repair_search) return "";
  const RepairSearch& search = *result.repair_search;
  const std::string suspects = list_suspects(result, colour);
  if (result.repair) {
    return describe_found_repair(result, colour) +
           (suspects.empty() ? "" : "\nThe mistake could also lie here:\n" + suspects);
  }
  std::string text = "\n";
  if (search.changes_tried == 0 && search.out_of_time) {
    text += "Time ran out before any change was tried. Give a larger --budget. ";
  } else if (!search.mended) {
    text += fmt::format("None of {} mends it{}. ", counted(search.changes_tried, "small change"),
                        search.out_of_time ? ", as far as the --budget went" : "");
  }
  text += suspects.empty() ? "No line stands out.\n"
                           : inked("Look at these lines:", Ink::strong, colour) + "\n" + suspects;
  for (const std::string& trait : search.traits) text += printable(trait) + "\n";
  return text;
}

std::string to_patch(const Report& report) {
  const std::optional<Repair>& repair = report.submissions.front().repair;
  // What follows such a line is a signature, which git and patch pass over.
  return repair ? sealed(repair->patch_file + "-- \n", "\n") : "";
}

std::string describe_audit(const Report& report, bool colour) {
  const AuditSummary& audit = *report.audit;
  std::map<std::string, std::size_t> count;
  std::size_t not_rebuilt = 0;
  for (const PlantedMistake& mistake : *report.mutants) {
    ++count[mistake.status];
    not_rebuilt += mistake.status == "missed" && !mistake.rebuilt ? 1 : 0;
  }
  std::vector<std::string> names;
  names.reserve(report.submissions.size());
  for (const SubmissionResult& solution : report.submissions)
    names.push_back(printable_line(solution.name));
  std::string text = fmt::format("Planted {} in {}, and ran {}: {} caught, {}, {} undecided.\n",
                                 counted(report.mutants->size(), "mistake"), fmt::join(names, ", "),
                                 counted(audit.tests, "test"), count["caught"],
                                 inked(fmt::format("{} missed", count["missed"]),
                                       count["missed"] > 0 ? Ink::bad : Ink::good, colour),
                                 count["undecided"]);
  if (count["undecided"] > 0 && audit.inputs_tried > 0) {
    text += fmt::format(
        "None of {} showed an undecided one to be wrong. Most such changes do no harm.\n",
        counted(audit.inputs_tried, "other input"));
  }
  if (count["missed"] > 0)
    text += "\nThese are wrong, and pass every test:\n" + list_missed(report, colour);
  if (not_rebuilt > 0) {
    text += fmt::format("There was no time to confirm {} of them with a build of their own.\n",
                        not_rebuilt);
  }
  text += list_bounds(audit);
  if (!audit.new_cases.empty()) text += list_new_cases(audit);
  if (report.format) {
    text +=
        "\nNew inputs followed this guess at the format, so check that the statement allows "
        "them:\n" +
        indented(report.format->text);
  }
  for (const std::string& warning : report.submissions.front().warnings) {
    text += fmt::format("\n{} {}\n", inked("Warning:", Ink::caution, colour), printable(warning));
  }
  return text +
         inked(fmt::format("(seed {}, sandbox {})", report.seed, printable_line(report.sandbox)),
               Ink::faint, colour) +
         "\n";
}

}  // namespace gauntlet
