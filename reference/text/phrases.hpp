#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// Pieces of the sentences that gauntlet says. Each is safe to print.

namespace gauntlet {

/// "1 run", "12,500 runs".
std::string counted(std::uint64_t count, std::string_view noun);

/// "unknown <what> 'typed'", followed by a suggestion or else by the known words.
std::string unknown_word(std::string_view what, std::string_view typed,
                         std::span<const std::string> known);

/// `word` in a form that a shell reads back unchanged.
std::string shell_word(std::string_view word);

/// As `shell_word`, for a path that must not pass for an option.
std::string shell_operand(std::string_view path);

/// What to call the input in a file, or in "-".
std::string name_of_input(std::string_view file);

}  // namespace gauntlet
