#include "reference/text/phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"

namespace gauntlet {

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string unknown_word(std::string_view what, std::string_view typed,
                         std::span<const std::string> known) {
  const std::string complaint = fmt::format("unknown {} '{}'", what, printable_line(typed));
  if (const auto close = closest_word(typed, known)) {
    return fmt::format("{}. Did you mean '{}'?", complaint, *close);
  }
  return fmt::format("{}. Choose from: {}", complaint, fmt::join(known, ", "));
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  const bool shows_as_it_is = printable_line(word, word.size() * 4) == word;
  std::string quoted = shows_as_it_is ? "'" : "$'";
  for (const char letter : word) {
    if (shows_as_it_is) {
      quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    } else if (plain.find(letter) != std::string_view::npos) {
      quoted += letter;
    } else {
      quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
    }
  }
  return quoted + "'";
}

std::string shell_operand(std::string_view path) {
  return shell_word(fmt::format("{}{}", path.starts_with('-') ? "./" : "", path));
}

std::string name_of_input(std::string_view file) {
  return file == "-" ? "standard input" : printable_line(file, 4096);
}

}  // namespace gauntlet
