#include "runner/cli/completion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/phrases.hpp"

namespace gauntlet {
namespace {

bool takes_path(const Option& option) {
  return option.value == "FILE" || option.value == "DIR" || option.value.ends_with("...");
}

/// The words that may be a command's first operand, besides a path.
std::string first_words(const Command& command, const std::string& problems) {
  const std::string_view operands = command.synopsis.operands;
  if (operands.starts_with("PROBLEM") || operands.starts_with("[PROBLEM")) return problems;
  return operands == "SHELL" ? "bash zsh fish" : "";
}

std::string with_backslashes(std::string_view text, std::string_view before) {
  std::string escaped;
  for (const char letter : text) {
    if (before.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

std::string bash_completion(const std::vector<CommandPtr>& commands, const std::string& problems) {
  std::vector<std::string_view> names;
  std::string cases;
  for (const CommandPtr& command : commands) {
    const std::string_view name = names.emplace_back(command->synopsis.name);
    std::string all;
    for (const Option& option : command->options.list()) {
      all += fmt::format("--{} ", option.name);
      if (option.value.empty() || takes_path(option)) continue;
      cases += fmt::format("    *:{}:--{}:*) words='{}' paths= ;;\n", name, option.name,
                           fmt::join(option.choices, " "));
    }
    cases +=
        fmt::format("    *:{0}:*:-*) words='{1}--help' paths= ;;\n    2:{0}:*) words='{2}' ;;\n",
                    name, all, first_words(*command, problems));
  }
  return fmt::format(R"(_gauntlet() {{
  local words= paths=yes
  case $COMP_CWORD:${{COMP_WORDS[1]}}:$3:$2 in
    1:*) words='{} --help --version' paths= ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; [[ -z $paths ]] || compgen -f -- "$2")
}}
complete -o filenames -F _gauntlet gauntlet
)",
                     fmt::join(names, " "), cases);
}

std::string zsh_completion(const std::vector<CommandPtr>& commands, const std::string& problems) {
  std::string names;
  std::string cases;
  for (const CommandPtr& command : commands) {
    const Synopsis& how = command->synopsis;
    names += fmt::format("    {}\n", shell_word(fmt::format("{}:{}", how.name, how.summary)));
    cases += fmt::format("    {}) _arguments \\\n", how.name);
    for (const Option& option : command->options.list()) {
      std::string spec = fmt::format("--{}[{}]", option.name, with_backslashes(option.help, "[]"));
      if (!option.value.empty()) spec += fmt::format(":{}:", option.value);
      if (takes_path(option)) spec += "_files";
      if (!option.choices.empty()) spec += fmt::format("({})", fmt::join(option.choices, " "));
      cases += fmt::format("      {} \\\n", shell_word(spec));
    }
    cases += fmt::format("      '1: :{{compadd {}; _files}}' '*: :_files' ;;\n",
                         first_words(*command, problems));
  }
  return fmt::format(R"(#compdef gauntlet
_gauntlet() {{
  local -a known=(
{}  )
  if ((CURRENT == 2)); then
    _describe command known
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _gauntlet "$@"; else compdef _gauntlet gauntlet; fi
)",
                     names, cases);
}

std::string fish_completion(const std::vector<CommandPtr>& commands, const std::string& problems) {
  std::string text;
  for (const CommandPtr& command : commands) {
    const Synopsis& how = command->synopsis;
    text += fmt::format("complete -c gauntlet -n __fish_use_subcommand -f -a {} -d {}\n", how.name,
                        shell_word(how.summary));
    const std::string within =
        fmt::format("complete -c gauntlet -n '__fish_seen_subcommand_from {}'", how.name);
    text += fmt::format("{} -a '{}'\n", within, first_words(*command, problems));
    for (const Option& option : command->options.list()) {
      text += fmt::format("{} -l {} -d {}", within, option.name, shell_word(option.help));
      if (takes_path(option)) {
        text += " -r";
      } else if (!option.value.empty()) {
        text += fmt::format(" -x -a '{}'", fmt::join(option.choices, " "));
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace gauntlet
