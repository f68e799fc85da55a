#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace gauntlet {

class Arguments;

enum class ExitStatus : std::uint8_t {
  passed = 0,
  failed = 1,  ///< A submission failed, or an input is illegal.
  wrong_call = 2,
  judge_error = 3,
  interrupted = 130,
};

struct Option {
  std::string_view name;   ///< Without its dashes.
  std::string_view value;  ///< "SECONDS"; "FILE..." for one or more; empty for a flag.
  std::string_view help;
};

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

/// All that there is to know of one command. `--json` and `--help` go without saying.
struct Command {
  std::string_view name;
  std::string_view operands;  ///< "PROBLEM [INPUT]".
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::string_view summary;
  std::string_view example;
  std::vector<Option> options;
  ExitStatus (*run)(const Arguments&) = nullptr;
};

Command grade_command();
Command fuzz_command();
Command try_command();
Command shrink_command();
Command generate_command();
Command proptest_command();
Command solve_command();
Command validate_command();
Command replay_command();
Command problems_command();
Command doctor_command();
Command init_command();
Command export_command();
Command merge_command();

}  // namespace gauntlet
