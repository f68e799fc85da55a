#include "runner/session/authoring.hpp"

#include <fmt/format.h>

#include "reference/embedded.hpp"
#include "runner/export/exported_package.hpp"
#include "runner/load/listing.hpp"
#include "runner/load/test_folder.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {

/// The files in `example/`.
EmbeddedFiles example_files();

namespace {

std::vector<TestCase> counterexamples_to_export(const Problem& problem,
                                                const std::optional<std::filesystem::path>& named,
                                                std::vector<std::string>& warnings) {
  const std::filesystem::path folder = named.value_or("counterexamples/" + problem.name);
  if (!is_directory(folder)) {
    if (!named) return {};
    throw UsageError(fmt::format("--counterexamples {} is not a folder.", shown(folder)));
  }
  if (!problem.reference.solve) return load_test_folder(folder, problem);
  std::vector<TestCase> cases;
  for (const TestCase& saved : load_saved(folder, problem, warnings)) {
    try {
      cases.push_back(solved_case(problem, saved.name, saved.input.text()));
    } catch (const ReferenceTooSlow&) {
      warnings.push_back(
          fmt::format("Passed over {}, for which the reference is too slow.", shown(saved.name)));
    }
  }
  return cases;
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

}  // namespace

NewProblem init_problem(const std::filesystem::path& folder) {
  if (folder.empty()) throw UsageError("DIR is empty. Name the folder of the new problem.");
  for (const std::filesystem::path& entry : entries_of(folder)) {
    const std::filesystem::path name = entry.filename();
    if (name.stem() != "reference" && name != "input.format" && name != "problem.yaml") continue;
    throw UsageError(
        fmt::format("{} exists, so this is a problem already. Name a new folder.", shown(entry)));
  }
  FileSet files;
  std::vector<std::filesystem::path> paths;
  for (const auto& [path, content] : example_files()) {
    files[path] = {Content(std::string(content))};
    paths.push_back(folder / path);
  }
  write_new_files(folder, files);
  return {canonical(folder).filename(), folder, paths};
}

Exported export_problem(const ExportRequest& request, Listener& listener) {
  const Context context({"export"}, request, listener);
  const std::filesystem::path& folder = request.out.value();
  const Problem& problem = context.problem();
  std::vector<std::string> notes;
  const ProblemFiles source = survey_problem(problem.folder());
  const std::vector<TestCase> counterexamples =
      counterexamples_to_export(problem, request.counterexamples, notes);
  const ExportedPackage package =
      export_package(problem, source, counterexamples, context.toolchain());
  refuse_stray_files(folder, package.files);
  write_new_files(folder, package.files);

  notes.insert(notes.end(), package.notes.begin(), package.notes.end());
  if (!is_fit_package_name(folder)) {
    notes.emplace_back("Rename the folder: a judge wants only a-z and 0-9 in a package's name.");
  }
  return {problem.name, folder, package.cases, counterexamples.size(), notes};
}

}  // namespace gauntlet
