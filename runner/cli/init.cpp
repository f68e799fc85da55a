#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/embedded.hpp"
#include "runner/cli/arguments.hpp"
#include "runner/cli/console.hpp"
#include "runner/export/file_set.hpp"
#include "runner/load/listing.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {

/// The files in `example/`.
EmbeddedFiles example_files();

namespace {

ExitStatus run_init(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.operands().front();
  if (folder.empty()) throw UsageError("DIR is empty. Name the folder of the new problem.");
  for (const std::filesystem::path& entry : entries_of(folder)) {
    const std::filesystem::path name = entry.filename();
    if (name.stem() != "reference" && name != "input.format" && name != "problem.yaml") continue;
    throw UsageError(
        fmt::format("{} exists, so this is a problem already. Name a new folder.", shown(entry)));
  }
  FileSet files;
  std::vector<std::string> paths;
  for (const auto& [path, content] : example_files()) {
    files[path] = {Content(std::string(content))};
    paths.push_back(folder / path);
  }
  write_new_files(folder, files);

  if (arguments.has("json")) {
    print_json("init", std::filesystem::canonical(folder).filename().string(), {{"files", paths}});
    return ExitStatus::passed;
  }
  // A bare name could be that of a built-in problem, or pass for an option.
  const std::filesystem::path spelled =
      folder.has_parent_path() || folder == "." ? folder : "." / folder;
  print(
      fmt::format("Wrote an example problem to {0}:\n"
                  "  input.format   what a legal input is\n"
                  "  reference.py   a solution that you trust, in any language\n"
                  "  gauntlet.yaml  limits and other settings, all optional\n"
                  "  attempt.py     a solution with a bug\n"
                  "Find the bug:\n"
                  "  gauntlet fuzz {0} {1}\n"
                  "Then put your own problem in the first two files.\n",
                  shell_word(spelled.string()), shell_word((spelled / "attempt.py").string())));
  return ExitStatus::passed;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .operands = "DIR",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Start a problem of your own from a working example",
          .example = "gauntlet init maxsum",
          .run = run_init};
}

}  // namespace gauntlet
