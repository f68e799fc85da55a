#include "runner/cli/dispatch.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "reference/text/violation.hpp"
#include "runner/cli/help.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

/// In the order of `--help`.
constexpr std::array command_makers{
    stress_command,      //
    grade_command,       //
    fuzz_command,        //
    worst_command,       //
    try_command,         //
    shrink_command,      //
    fix_command,         //
    audit_command,       //
    generate_command,    //
    proptest_command,    //
    infer_command,       //
    solve_command,       //
    validate_command,    //
    replay_command,      //
    problems_command,    //
    doctor_command,      //
    merge_command,       //
    init_command,        //
    export_command,      //
    completion_command,  //
    man_command,         //
};

bool has_flag(std::span<const std::string> words, std::string_view flag) {
  const auto last = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), last, flag) != last;
}

Command& command_named(const std::vector<CommandPtr>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const CommandPtr& command : commands) {
    if (command->synopsis.name == name) return *command;
    names.emplace_back(command->synopsis.name);
  }
  throw UsageError(unknown_word("command", name, names));
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  const Synopsis& how = command.synopsis;
  const std::string usage = fmt::format("Usage: gauntlet {} {}", how.name, how.operands);
  if (operands.size() > how.most_operands) {
    throw UsageError(fmt::format("unexpected argument '{}'\n{}",
                                 printable_line(operands[how.most_operands]), usage));
  }
  if (operands.size() >= how.least_operands) return;
  std::string hint;
  for (const Option& option : command.options.list()) {
    if (!option.value.ends_with("...") || !command.options.given(option.name)) continue;
    hint = fmt::format(": --{} takes all the words after it, so put it last", option.name);
  }
  throw UsageError(fmt::format("too few arguments{}\n{}\nExample: {}", hint, usage, how.example));
}

ExitStatus run_words(std::span<const std::string> words, Console& console) {
  const std::vector<CommandPtr> commands = all_commands(console);
  if (words.empty()) throw UsageError("no command given\n\n" + overview(commands));
  const bool asks_for_help = has_flag(words, "--help") || has_flag(words, "-h");
  if (has_flag(words, "--version")) {
    console.print("gauntlet " GAUNTLET_VERSION "\n");
  } else if (words[0] == "help" && words.size() > 1 && !asks_for_help) {
    console.print(help_for(command_named(commands, words[1])));
  } else if (words[0] == "help" || (asks_for_help && words[0].starts_with('-'))) {
    console.print(overview(commands));
  } else if (asks_for_help) {
    console.print(help_for(command_named(commands, words[0])));
  } else if (words[0].starts_with('-')) {
    const std::vector<std::string> known{"--help", "--version"};
    throw UsageError(unknown_word("option", words[0], known) +
                     "\nOther options follow the command.");
  } else {
    Command& command = command_named(commands, words[0]);
    const std::vector<std::string> operands = command.options.parse(words.subspan(1));
    check_operands(command, operands);
    const ExitStatus status = command.run(operands, console);
    return console.take_failure() ? std::max(status, ExitStatus::judge_error) : status;
  }
  return ExitStatus::passed;
}

ExitStatus run_or_give_up(std::span<const std::string> words) {
  Console console(words.empty() ? "" : words[0]);
  console.json = has_flag(words, "--json");  // Even a call that cannot be parsed gets its document.
  const auto give_up = [&](ExitStatus status, const std::string& message) {
    console.warn(message);
    if (!console.has_printed()) console.show(Refusal{message, static_cast<int>(status)});
    return status;
  };
  try {
    catch_interrupts();
    return run_words(words, console);
  } catch (const UsageError& error) {
    return give_up(ExitStatus::wrong_call, error.what());
  } catch (const IllegalInput& error) {
    return give_up(ExitStatus::failed, std::string("illegal input: ") + error.what());
  } catch (const Interrupted& error) {
    return give_up(ExitStatus::interrupted, error.what());
  } catch (const std::exception& error) {
    return give_up(ExitStatus::judge_error, std::string("judge error: ") + error.what());
  }
}

}  // namespace

std::vector<CommandPtr> all_commands(Console& console) {
  std::vector<CommandPtr> commands;
  for (const auto make : command_makers) {
    Parser& options = commands.emplace_back(make())->options;
    options.flag({"verbose", "", "also say how the work is done"}, console.verbose);
    options.flag({"json", "", "print one JSON document and nothing else"}, console.json);
  }
  return commands;
}

ExitStatus dispatch(std::span<const std::string> words) noexcept {
  try {
    return run_or_give_up(words);
  } catch (const std::exception&) {
    return ExitStatus::judge_error;  // Not even the error could be printed.
  }
}

}  // namespace gauntlet
