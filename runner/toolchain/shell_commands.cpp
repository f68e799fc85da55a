#include "runner/toolchain/shell_commands.hpp"

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "runner/toolchain/compiler.hpp"

namespace gauntlet {

ShellCommands shell_commands(const Program& program, const std::string& main_file) {
  Sources sources = *program.sources;
  sources.files.front().name.copy = main_file;
  ShellCommands commands;
  for (const Words& command : sources.language->compile) {
    if (!commands.build.empty()) commands.build += "||\n  ";
    for (const std::string& word : with_sources(command, sources)) {
      commands.build += shell_word(word) + " ";
    }
  }
  const Words& run = sources.language->run;
  const std::string main =
      sources.main_class.empty() ? "{folder}/" + main_file : sources.main_class;
  for (std::size_t at = 0; at < run.size(); ++at) {
    const bool names_folder_next = at + 1 < run.size() && mentions(run[at + 1], "{folder}");
    const bool names_program = mentions(run[at], "{folder}") || mentions(run[at], "{main}");
    const bool is_option =
        run[at].starts_with('-') ? !names_folder_next : at > 0 && run[at - 1].starts_with('-');
    if (is_option && !names_program) continue;
    std::string word = replaced(replaced(run[at], "{main}", main), "{libraries}", "");
    word = "'" + replaced(word, "'", "'\\''") + "' ";
    if (mentions(word, "{installation}")) {
      const std::string tool = shell_word(sources.language->compile.at(0).front());
      word =
          replaced(word, "{installation}",
                   fmt::format(R"sh('"$(dirname "$(realpath "$(command -v {})")")/.."')sh", tool));
    }
    commands.start += replaced(word, "{folder}", "'\"$here\"'");
  }
  if (run.front() == "{main}") commands.build += "\nchmod +x " + shell_word(main_file);
  return commands;
}

}  // namespace gauntlet
