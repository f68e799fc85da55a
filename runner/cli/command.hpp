#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runner/cli/console.hpp"
#include "runner/cli/parser.hpp"

namespace gauntlet {

enum class ExitStatus : std::uint8_t {
  passed = 0,
  failed = 1,  ///< A submission failed, or an input is illegal.
  wrong_call = 2,
  judge_error = 3,
  interrupted = 130,
};

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

/// How a command is called.
struct Synopsis {
  std::string_view name;
  std::string_view operands;  ///< "PROBLEM [INPUT]".
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::string_view summary;
  std::string_view example;
};

/// One command. Its constructor binds options to the members of a request, and `run` hands that to
/// runner/session and the result to a renderer. Help, completion and the man page follow from it.
class Command {
 public:
  explicit Command(const Synopsis& how) : synopsis(how) {}
  virtual ~Command() = default;

  /// Called once `options` has parsed the words.
  virtual ExitStatus run(std::span<const std::string> operands, Console& console) = 0;

  const Synopsis synopsis;
  Parser options;
};

using CommandPtr = std::unique_ptr<Command>;

CommandPtr stress_command();
CommandPtr infer_command();
CommandPtr grade_command();
CommandPtr fuzz_command();
CommandPtr worst_command();
CommandPtr try_command();
CommandPtr shrink_command();
CommandPtr fix_command();
CommandPtr audit_command();
CommandPtr generate_command();
CommandPtr proptest_command();
CommandPtr solve_command();
CommandPtr validate_command();
CommandPtr replay_command();
CommandPtr problems_command();
CommandPtr doctor_command();
CommandPtr init_command();
CommandPtr export_command();
CommandPtr merge_command();
CommandPtr completion_command();
CommandPtr man_command();

/// In the order of `--help`, each with the options that are the console's.
std::vector<CommandPtr> all_commands(Console& console);

}  // namespace gauntlet
