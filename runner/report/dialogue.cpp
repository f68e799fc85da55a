#include "runner/report/dialogue.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {

std::string describe_dialogue(std::string_view transcript) {
  if (transcript == "\n") return "dialogue  (nothing was said)\n";
  constexpr std::ptrdiff_t first_lines = 10;
  constexpr std::ptrdiff_t last_lines = 20;
  std::vector<std::string_view> lines = lines_of(transcript);
  if (std::ssize(lines) > first_lines + last_lines + 1) {
    lines.insert(lines.erase(lines.begin() + first_lines, lines.end() - last_lines), "...");
  }
  std::string text = "dialogue\n";
  for (const std::string_view line : lines) {
    if (line.starts_with('<') || line.starts_with('>')) {
      text += fmt::format("    {:9}{}\n", line.front() == '<' ? "judge" : "program",
                          printable_line(line.substr(1)));
    } else {
      text += line == "---" ? "    (the next pass)\n" : "    ...\n";
    }
  }
  return text;
}

}  // namespace gauntlet
