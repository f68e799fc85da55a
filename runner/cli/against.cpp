#include "runner/cli/against.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/cli/examine.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/report/layout.hpp"
#include "runner/report/tally.hpp"
#include "runner/search/breaking_set.hpp"
#include "runner/search/saved.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t usual_runs_against_each = 2000;

struct BrokenField {
  std::vector<SubmissionResult> built;  ///< One for each verdict of a case.
  std::vector<SubmissionResult> unbuilt;
  std::vector<BreakingCase> cases;
  std::vector<std::filesystem::path> files;  ///< One for each case.

  bool survived(std::size_t submission) const {
    return std::all_of(cases.begin(), cases.end(), [&](const BreakingCase& one) {
      return one.verdicts[submission] == Verdict::accepted;
    });
  }
};

/// A package's `submissions` is sorted by verdict, so its subfolders are groups, not students.
std::vector<std::string> with_groups_opened(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  std::vector<std::string> opened;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const auto has = [&](const char* group) {
      return fs::is_directory(fs::path(path) / group, ignored);
    };
    if (!has("accepted") && !has("wrong_answer")) {
      opened.push_back(path);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(opened.size());
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (entry.is_directory() && !fs::is_empty(entry)) opened.push_back(entry.path());
    }
    std::sort(opened.begin() + first, opened.end());
  }
  return opened;
}

std::string describe_field(const BrokenField& field, const std::filesystem::path& folder) {
  const bool colour = use_colour();
  std::vector<std::vector<std::string>> table{{"Case"}};
  std::vector<std::vector<std::string>> key;
  for (std::size_t at = 0; at < field.files.size(); ++at) {
    table[0].push_back(std::to_string(at + 1));
    key.push_back({"  " + table[0].back(), printable_line(field.files[at].filename().string()),
                   counted(field.cases[at].test.input.size().count, "byte")});
  }
  std::string survivors;
  for (std::size_t who = 0; who < field.built.size(); ++who) {
    const std::string name = printable_line(field.built[who].name);
    if (field.survived(who)) {
      survivors += fmt::format("  {}\n", name);
      continue;
    }
    std::vector<std::string>& row = table.emplace_back(1, name);
    for (const BreakingCase& one : field.cases) {
      const Verdict verdict = one.verdicts[who];
      row.push_back(verdict == Verdict::accepted ? "." : inked(code_of(verdict), Ink::bad, colour));
      if (one.flaky[who]) row.back() += " (flaky)";
    }
  }
  std::string text =
      fmt::format("Wrote {} to {}, breaking {} of {}.\n{}", counted(field.files.size(), "case"),
                  shell_word(folder.string()), table.size() - 1,
                  counted(field.built.size(), "submission"), aligned(key, "><>"));
  if (!key.empty()) text += "\n" + aligned(table, "<" + std::string(key.size(), '>'));
  if (!survivors.empty()) {
    text += "\nSurvived the search, which does not prove them right:\n" + survivors;
  }
  if (!field.unbuilt.empty()) text += "\nCould not be run:\n";
  for (const SubmissionResult& result : field.unbuilt) {
    text += fmt::format("  {}: {}\n", printable_line(result.name), tally_of(result).reason);
  }
  return text;
}

void print_field_as_json(const Context& context, const BrokenField& field) {
  using Json = nlohmann::ordered_json;
  Json cases = Json::array();
  for (std::size_t at = 0; at < field.cases.size(); ++at) {
    Json breaks = Json::array();
    for (std::size_t who = 0; who < field.built.size(); ++who) {
      const Verdict verdict = field.cases[at].verdicts[who];
      if (verdict == Verdict::accepted) continue;
      breaks.push_back({{"path", field.built[who].path},
                        {"verdict", code_of(verdict)},
                        {"flaky", field.cases[at].flaky[who]}});
    }
    cases.push_back({{"path", field.files[at].string()},
                     {"scenario", field.cases[at].test.name},
                     {"bytes", field.cases[at].test.input.size().count},
                     {"breaks", breaks}});
  }
  Json submissions = Json::array();
  Json survivors = Json::array();
  const auto list = [&](const SubmissionResult& result) {
    submissions.push_back({{"path", result.path},
                           {"language", result.language},
                           {"verdict", code_of(result.verdict)},
                           {"message", result.message}});
    if (result.verdict == Verdict::accepted) survivors.push_back(result.path);
  };
  std::for_each(field.built.begin(), field.built.end(), list);
  std::for_each(field.unbuilt.begin(), field.unbuilt.end(), list);
  print_json("generate", context.problem().name,
             {{"seed", context.seed()},
              {"sandbox", context.new_report().sandbox},
              {"cases", cases},
              {"submissions", submissions},
              {"survivors", survivors}});
}

}  // namespace

ExitStatus generate_against(const Context& context, const std::filesystem::path& folder) {
  SearchOptions options = context.search_options();
  if (!options.runs && !context.budget()) options.runs = usual_runs_against_each;
  const Roster roster = context.roster(with_groups_opened(context.arguments().texts("against")));
  Progress progress;
  BrokenField field;
  std::vector<Contestant> contestants;
  for (const Submission& submission : roster.submissions) {
    progress.begin("Building " + submission.name);
    SubmissionResult result = examine_among_others(
        context, submission, [&](const BuiltSubmission& built, SubmissionResult&) {
          contestants.push_back(built.contestant);
        });
    throw_if_interrupted();
    (result.verdict == Verdict::accepted ? field.built : field.unbuilt)
        .push_back(std::move(result));
  }

  field.cases =
      find_breaking_set(context.problem(), contestants, options, [&](auto done, auto all) {
        progress.begin(fmt::format("Searching and cross-checking: step {} of {}", done + 1, all));
      });
  for (const BreakingCase& one : field.cases) {
    const std::string stem = numbered_stem(field.files.size(), field.cases.size(), one.test.name);
    field.files.push_back(write_case(folder, stem, one.test.input.text(), one.test.answer.text()));
    for (std::size_t who = 0; who < field.built.size(); ++who) {
      Verdict& verdict = field.built[who].verdict;
      if (verdict == Verdict::accepted) verdict = one.verdicts[who];
    }
  }
  progress.end();

  if (context.arguments().has("json")) {
    print_field_as_json(context, field);
  } else {
    print(describe_field(field, folder));
  }
  const bool unjudged =
      std::any_of(field.unbuilt.begin(), field.unbuilt.end(),
                  [](const auto& one) { return one.verdict == Verdict::judge_error; });
  if (unjudged) return ExitStatus::judge_error;
  return field.built.empty() ? ExitStatus::wrong_call : ExitStatus::passed;
}

}  // namespace gauntlet
