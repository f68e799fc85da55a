#include "runner/report/format_used.hpp"

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

/// Whole, since a format that is cut short cannot be checked.
std::string as_block(std::string_view format) {
  std::string block;
  bool starts_line = true;
  for (const char byte : printable(format, SIZE_MAX)) {
    block += starts_line ? "    " : "";
    block += byte;
    starts_line = byte == '\n';
  }
  return block;
}

}  // namespace

std::string describe_format(const Report& report) {
  if (!report.format) return "";
  const FormatUsed& format = *report.format;
  std::string text;
  if (format.source == "guessed") {
    const bool can_save = report.command == "stress" && format.saved_in.empty();
    text = fmt::format("Input format, guessed from {}{}:\n{}", printable_line(format.basis),
                       can_save ? " (keep it with --save DIR)" : "", as_block(format.text));
  }
  if (!format.widest.empty())
    text += "The search widened it in steps, up to:\n" + as_block(format.widest);
  for (const std::string& note : format.notes) text += printable(note) + "\n";
  if (!format.saved_in.empty()) {
    text += fmt::format("Saved as the problem folder {}\n", shell_word(format.saved_in));
    if (format.source == "guessed")
      text +=
          "A search of it keeps to the first format above and never widens it, so check that "
          "against the statement.\n";
  }
  return text.empty() ? text : text + "\n";
}

}  // namespace gauntlet
