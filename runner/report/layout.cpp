#include "runner/report/layout.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

constexpr int most_lines_shown = 30;
constexpr std::size_t most_bytes_a_line = 200;

std::string_view without_final_newline(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return text;
}

/// The columns that printable text fills: two for a Hangul syllable, none for a colour code.
std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  for (auto code = text.find('\x1b'); code != std::string_view::npos; code = text.find('\x1b')) {
    columns += display_width(text.substr(0, code));
    text.remove_prefix(text.find('m', code) + 1);
  }
  return columns + display_width(text);
}

}  // namespace

Ink ink_for(Verdict verdict) {
  if (verdict == Verdict::accepted) return Ink::good;
  return verdict == Verdict::judge_error ? Ink::caution : Ink::bad;
}

std::string inked(std::string_view text, Ink ink, bool colour) {
  constexpr std::array<std::string_view, 5> codes{"1", "2", "1;32", "1;31", "1;33"};
  if (!colour) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(ink)), text);
}

std::string indented(std::string_view text) {
  text = without_final_newline(text);
  std::string lines;
  for (int shown = 0; shown < most_lines_shown; ++shown) {
    const std::size_t end = text.find('\n');
    lines += fmt::format("    {}\n", printable(text.substr(0, end), most_bytes_a_line));
    if (end == std::string_view::npos) return lines;
    text.remove_prefix(end + 1);
  }
  const auto left_out = std::count(text.begin(), text.end(), '\n') + 1;
  return lines + fmt::format("    ... and {}\n", counted(left_out, "more line"));
}

std::string labelled(std::string_view label, std::string_view text) {
  const std::string_view line = without_final_newline(text);
  if (line.size() > 70 || line.find('\n') != std::string_view::npos) {
    return fmt::format("{}\n{}", label, indented(text));
  }
  const std::string_view stand_in = text.empty() ? "(nothing)" : "(an empty line)";
  return fmt::format("{:<9} {}\n", label, line.empty() ? stand_in : printable_line(line, 400));
}

std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), columns_of(row[column]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - columns_of(row[column]), ' ');
      line += alignment[column] == '>' ? padding + row[column] : row[column] + padding;
      line += "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string in_milliseconds(std::chrono::microseconds time) {
  return fmt::format("{} ms", std::chrono::round<std::chrono::milliseconds>(time).count());
}

std::string in_mebibytes(Bytes size) {
  return fmt::format("{:.1f} MiB", static_cast<double>(size.count) / mebibytes(1).count);
}

}  // namespace gauntlet
