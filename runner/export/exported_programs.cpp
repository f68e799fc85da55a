#include "runner/export/exported_programs.hpp"

#include <algorithm>
#include <locale>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/export/standalone_validator.hpp"
#include "runner/language/words.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/errors.hpp"
#include "runner/toolchain/shell_commands.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

class ProgramExporter {
 public:
  ProgramExporter(const ProblemFiles& files, const Toolchain& toolchain, FileSet& package)
      : files_(files), toolchain_(toolchain), package_(package) {}

  /// `adapter` names the script that stands between a judge and testlib's protocol.
  void add_validator(const ValidatorFile& validator, const fs::path& folder,
                     std::string_view adapter) {
    if (validator.protocol == Protocol::icpc) return add_program(validator.path, folder);
    const JuryProgram jury(toolchain_, validator.path, "the program");
    if (jury.program().language == "binary" || fs::is_directory(validator.path)) {
      throw UsageError(
          fmt::format("{} follows testlib's protocol, so it must be one source file to be "
                      "exported. Make it so, or have it follow the ICPC protocol.",
                      jury.title()));
    }
    const fs::path home = folder / portable_name(validator.path.stem().string());
    const ShellCommands recipe = shell_commands(jury.program(), add_sources(jury.program(), home));
    const std::string opening = "#!/bin/sh\nhere=$(dirname \"$0\")\n";
    package_[home / "build"] = {Content(opening + "cd \"$here\" || exit\n" + recipe.build + "\n"),
                                true};
    package_[home / "start"] = {Content(opening + "exec " + recipe.start + "\"$@\"\n"), true};
    package_[home / "run"] = {Content(std::string(content_of(exported_files(), adapter))), true};
  }

  /// A lone source takes along the headers and modules that it uses.
  void add_program(const fs::path& source, const fs::path& folder) {
    const fs::path target = folder / portable_name(source.filename().string());
    const bool is_packaged = files_.is_package && source.parent_path() != files_.folder;
    if (is_packaged || fs::is_directory(source)) return add_copy(package_, source, target);
    const JuryProgram jury(toolchain_, source, "the program");
    const Program& program = jury.program();
    if (program.language == "binary") {
      throw UsageError(
          fmt::format("{} is compiled, but a judge needs its source. Put that in its "
                      "place.",
                      shown(source)));
    }
    if (program.sources->files.size() == 1 && program.sources->main_class.empty()) {
      package_[target] = {Content(program.sources->files.front().text)};
    } else {
      add_sources(program, folder / target.stem());
    }
  }

 private:
  /// Takes the toolchain's copies, which are in UTF-8. Returns the main one's name, by which a
  /// judge knows where to start.
  std::string add_sources(const Program& program, const fs::path& home) {
    const fs::path first = program.sources->files.front().name.copy;
    std::string main = "main" + first.extension().string();
    if (!program.sources->main_class.empty()) {
      const bool is_named_for_class = first != "Main.java";
      main = is_named_for_class ? first.string() : program.entry + ".java";
    }
    for (const SourceFile& file : program.sources->files) {
      package_[home / (file.name.copy == first ? main : file.name.copy)] = {Content(file.text)};
    }
    return main;
  }

  const ProblemFiles& files_;
  const Toolchain& toolchain_;
  FileSet& package_;
};

/// The legacy version has four folders, and its judges differ on the other verdicts.
std::string legacy_folder_of(const JurySubmission& submission) {
  if (submission.exact && !has_word({"AC", "WA", "TLE", "RE"}, *submission.exact)) return "";
  if (submission.accepted) return "accepted";
  const std::string folder = fs::path(submission.name).parent_path();
  return has_word({"wrong_answer", "time_limit_exceeded", "run_time_error"}, folder) ? folder : "";
}

void export_submissions(const ProblemFiles& files, Bytes memory, ProgramExporter& exporter,
                        FileSet& package, Words& notes) {
  // Node reserves most of a gigabyte as it starts, and some judges limit what is reserved.
  const auto cannot_start = [&](const fs::path& source) {
    return source.extension() == ".js" && memory < mebibytes(1024);
  };
  Words left_out;
  bool has_accepted = files.reference.has_value();
  if (files.reference) {
    exporter.add_program(*files.reference, "submissions/accepted");
    if (cannot_start(*files.reference)) {
      notes.emplace_back("On some judges the reference needs a memory limit of 1024 MiB to start.");
    }
  }
  for (const JurySubmission& submission : files.submissions) {
    const std::string folder = legacy_folder_of(submission);
    if (folder.empty() || cannot_start(submission.path)) {
      left_out.push_back(printable_line(submission.name));
      continue;
    }
    has_accepted = has_accepted || submission.accepted;
    add_copy(package, submission.path,
             fs::path("submissions") / folder / portable_name(submission.path.filename().string()));
  }
  if (!left_out.empty()) {
    notes.push_back(fmt::format("Left out, as their verdicts would differ from judge to judge: {}.",
                                fmt::join(left_out, ", ")));
  }
  if (!has_accepted) {
    notes.emplace_back("A judge wants a right solution: put one in submissions/accepted/.");
  }
}

}  // namespace

std::string portable_name(std::string_view name) {
  std::string portable(name.substr(name.size() - std::min<std::size_t>(name.size(), 100)));
  for (char& character : portable) {
    const bool may_stand = &character != portable.data() && (character == '.' || character == '-');
    if (!may_stand && !std::isalnum(character, std::locale::classic())) character = '_';
  }
  return portable;
}

Words export_programs(const Problem& problem, const ProblemFiles& files, const Toolchain& toolchain,
                      FileSet& package) {
  Words notes;
  ProgramExporter exporter(files, toolchain, package);
  const fs::path validators = "input_validators";
  for (const ValidatorFile& validator : files.input_validators) {
    exporter.add_validator(validator, validators, "testlib_validator.sh");
  }
  for (const fs::path& script : files.validator_scripts) {
    add_copy(package, script, validators / portable_name(script.filename().string()));
  }
  if (problem.format) {
    add_format(package, files.folder / "input.format");
  } else if (files.input_validators.empty() && files.validator_scripts.empty()) {
    package[validators / "plain_text.py"] = {
        Content(std::string(content_of(exported_files(), "plain_text.py")))};
    notes.emplace_back("With no input.format, the input validator only checks that input is text.");
  }
  for (const ValidatorFile& checker : files.checkers) {
    exporter.add_validator(checker, "output_validators", "testlib_checker.sh");
  }
  export_submissions(files, problem.limits.memory, exporter, package, notes);
  return notes;
}

}  // namespace gauntlet
