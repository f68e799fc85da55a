#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/cli/options.hpp"
#include "runner/export/exported_package.hpp"
#include "runner/load/test_folder.hpp"
#include "runner/process/errors.hpp"
#include "runner/report/layout.hpp"
#include "runner/search/saved.hpp"

namespace gauntlet {
namespace {

std::vector<TestCase> counterexamples_to_export(const Context& context,
                                                std::vector<std::string>& warnings) {
  const Problem& problem = context.problem();
  const auto named = context.arguments().text("counterexamples");
  const std::filesystem::path folder = named.value_or("counterexamples/" + problem.name);
  if (!is_directory(folder)) {
    if (!named) return {};
    throw UsageError(fmt::format("--counterexamples {} is not a folder.", shown(folder)));
  }
  return problem.reference.solve ? load_saved(folder, problem, warnings)
                                 : load_test_folder(folder, problem);
}

/// A judge would take a stray file for a part of the package.
void refuse_stray_files(const std::filesystem::path& folder, const FileSet& files) {
  for (const std::filesystem::path& file : files_below(folder)) {
    if (files.contains(file.lexically_relative(folder))) continue;
    throw UsageError(fmt::format(
        "{} is no part of this package, and gauntlet deletes nothing. Name a new or empty folder.",
        shown(file)));
  }
}

bool is_fit_package_name(const std::filesystem::path& folder) {
  const std::string name = std::filesystem::canonical(folder).filename();
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string::npos;
}

ExitStatus run_export(const Arguments& arguments) {
  const Context context(arguments);
  const std::filesystem::path folder = arguments.text("out").value_or("");
  if (folder.empty()) throw UsageError("say where the package goes, with --out DIR");
  const Problem& problem = context.problem();
  std::vector<std::string> notes;
  const ProblemFiles source = survey_problem(problem.folder());
  const std::vector<TestCase> counterexamples = counterexamples_to_export(context, notes);
  const ExportedPackage package =
      export_package(problem, source, counterexamples, context.toolchain());
  refuse_stray_files(folder, package.files);
  write_new_files(folder, package.files);

  notes.insert(notes.end(), package.notes.begin(), package.notes.end());
  if (!is_fit_package_name(folder)) {
    notes.emplace_back("Rename the folder: a judge wants only a-z and 0-9 in a package's name.");
  }
  if (arguments.has("json")) {
    print_json("export", problem.name,
               {{"folder", folder.string()},
                {"cases", package.cases},
                {"counterexamples", counterexamples.size()},
                {"notes", notes}});
    return ExitStatus::passed;
  }
  print(fmt::format("Wrote a package to {}: {}, with {}.\n", shell_word(folder.string()),
                    counted(package.cases, "case"),
                    counted(counterexamples.size(), "counterexample")));
  for (const std::string& note : notes) print(note + "\n");
  return ExitStatus::passed;
}

}  // namespace

Command export_command() {
  return {
      .name = "export",
      .operands = "PROBLEM --out DIR",
      .least_operands = 1,
      .most_operands = 1,
      .summary = "Write a problem and its counterexamples as a package for an ICPC judge",
      .example = "gauntlet export snake --out snakepackage",
      .options = {{"out", "DIR", "the package's folder; nothing there is overwritten"},
                  {"counterexamples", "DIR", "where those are kept (counterexamples/<problem>)"},
                  sandbox_option},
      .run = run_export};
}

}  // namespace gauntlet
