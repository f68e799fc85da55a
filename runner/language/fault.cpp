#include "runner/language/fault.hpp"

#include <algorithm>
#include <charconv>

#include "runner/language/words.hpp"

namespace gauntlet {

std::vector<std::string_view> report_lines(const Run& run) {
  std::vector<std::string_view> lines = lines_of(run.errors);
  const auto cut = std::ranges::find_if(lines, [](std::string_view line) {
    return line.starts_with('[') && line.ends_with(" bytes left out]");
  });
  if (cut != lines.begin() && lines.end() - cut > 1) lines.erase(cut - 1, cut + 2);
  return lines;
}

ReportLines from_first(ReportLines lines, std::string_view mark) {
  const auto has_mark = [&](std::string_view line) { return mentions(line, mark); };
  return {std::find_if(lines.begin(), lines.end(), has_mark), lines.end()};
}

ReportLines from_last(ReportLines lines, std::string_view mark) {
  for (std::size_t count = 1; count <= lines.size(); ++count) {
    if (mentions(lines.last(count).front(), mark)) return lines.last(count);
  }
  return {};
}

std::string_view text_after(std::string_view line, std::string_view mark, std::string_view end) {
  if (!mentions(line, mark)) return {};
  line.remove_prefix(line.find(mark) + mark.size());
  return line.substr(0, line.find(end));
}

void add_place(Fault& fault, std::string_view text, std::string_view separator) {
  for (auto at = text.find(separator); at < text.size(); at = text.find(separator, at + 1)) {
    int line = 0;
    std::from_chars(text.data() + at + separator.size(), text.data() + text.size(), line);
    if (line > 0) return fault.stack.push_back({std::string(text.substr(0, at)), line});
  }
}

void add_stack(Fault& fault, ReportLines lines, std::string_view mark, std::string_view opening) {
  for (std::string_view frame : from_first(lines, mark)) {
    if (!frame.starts_with(mark)) break;
    frame.remove_prefix(mark.size());
    add_place(fault, mentions(frame, opening) ? text_after(frame, opening) : frame);
  }
}

}  // namespace gauntlet
