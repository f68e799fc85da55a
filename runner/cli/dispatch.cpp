#include "runner/cli/dispatch.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "reference/text/violation.hpp"
#include "runner/cli/arguments.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/help.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

std::vector<Command> all_commands() {
  return {
      grade_command(),    fuzz_command(),  try_command(),      shrink_command(), generate_command(),
      proptest_command(), solve_command(), validate_command(), replay_command(), problems_command(),
      doctor_command(),   merge_command(), init_command(),     export_command(),
  };
}

bool has_flag(std::span<const std::string> words, std::string_view flag) {
  const auto last = std::find(words.begin(), words.end(), "--");
  return std::find(words.begin(), last, flag) != last;
}

const Command& command_named(const std::vector<Command>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  throw UsageError(unknown_word("command", name, names));
}

ExitStatus run_words(std::span<const std::string> words) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) throw UsageError("no command given\n\n" + overview(commands));

  const bool asks_for_help = has_flag(words, "--help") || has_flag(words, "-h");
  if (has_flag(words, "--version")) {
    print("gauntlet " GAUNTLET_VERSION "\n");
  } else if (words[0] == "help" && words.size() > 1 && !asks_for_help) {
    print(help_for(command_named(commands, words[1])));
  } else if (words[0] == "help" || (asks_for_help && words[0].starts_with('-'))) {
    print(overview(commands));
  } else if (asks_for_help) {
    print(help_for(command_named(commands, words[0])));
  } else if (words[0].starts_with('-')) {
    throw UsageError(
        unknown_word("option", words[0], std::vector<std::string>{"--help", "--version"}) +
        "\nOther options follow the command.");
  } else {
    const Command& command = command_named(commands, words[0]);
    return command.run(Arguments(command, words.subspan(1)));
  }
  return ExitStatus::passed;
}

ExitStatus give_up(std::span<const std::string> words, ExitStatus status,
                   const std::string& message) {
  complain(message);
  if (has_flag(words, "--json") && !has_printed()) {
    print_json(words[0], "", {{"error", message}, {"status", static_cast<int>(status)}});
  }
  return status;
}

ExitStatus run_or_give_up(std::span<const std::string> words) {
  try {
    catch_interrupts();
    return run_words(words);
  } catch (const UsageError& error) {
    return give_up(words, ExitStatus::wrong_call, error.what());
  } catch (const IllegalInput& error) {
    return give_up(words, ExitStatus::failed, std::string("illegal input: ") + error.what());
  } catch (const Interrupted& error) {
    return give_up(words, ExitStatus::interrupted, error.what());
  } catch (const std::exception& error) {
    return give_up(words, ExitStatus::judge_error, std::string("judge error: ") + error.what());
  }
}

}  // namespace

ExitStatus dispatch(std::span<const std::string> words) noexcept {
  try {
    return run_or_give_up(words);
  } catch (const std::exception&) {
    return ExitStatus::judge_error;  // Not even the error could be printed.
  }
}

}  // namespace gauntlet
