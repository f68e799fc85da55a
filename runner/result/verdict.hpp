#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gauntlet {

enum class Verdict : std::uint8_t {
  accepted,
  wrong_answer,
  presentation_error,
  time_limit,
  memory_limit,
  output_limit,
  runtime_error,
  compile_error,
  judge_error,
};

/// "WA".
std::string_view code_of(Verdict verdict);
/// "Wrong answer".
std::string_view name_of(Verdict verdict);
/// Whether the program ran to its end, so that its output was judged.
bool gave_answer(Verdict verdict);
std::optional<Verdict> verdict_with_code(std::string_view code);

}  // namespace gauntlet
