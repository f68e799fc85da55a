#include "runner/mutate/diff.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t context_lines = 3;
/// A repair touches few lines, so two texts fall in step again this soon.
constexpr std::size_t longest_detour = 400;

/// Each with its end, which is LF, or with `any_end` also a lone CR.
std::vector<std::string_view> whole_lines(std::string_view text, bool any_end = false) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t last = std::min(text.find_first_of(any_end ? "\r\n" : "\n"), text.size() - 1);
    if (text.substr(last, 2) == "\r\n") ++last;
    lines.push_back(text.substr(0, last + 1));
    text.remove_prefix(last + 1);
  }
  return lines;
}

struct DiffLine {
  char mark = ' ';
  std::string_view text;
  std::size_t before = 0;  ///< How many lines of each text precede it.
  std::size_t after = 0;
};

std::vector<DiffLine> diff_lines(std::string_view old_text, std::string_view new_text) {
  const std::vector<std::string_view> before = whole_lines(old_text);
  const std::vector<std::string_view> after = whole_lines(new_text);
  // The fewest lines to drop and to add, to reach one that both have.
  const auto detour = [&](std::size_t from, std::size_t to) {
    for (std::size_t length = 0; length < longest_detour; ++length) {
      for (std::size_t added = 0; added <= length; ++added) {
        const std::size_t old_line = from + length - added;
        const std::size_t new_line = to + added;
        const bool in_step = old_line < before.size() && new_line < after.size()
                                 ? before[old_line] == after[new_line]
                                 : old_line == before.size() && new_line == after.size();
        if (in_step) return std::pair(old_line, new_line);
      }
    }
    return std::pair(before.size(), after.size());
  };
  std::vector<DiffLine> lines;
  for (std::size_t from = 0, to = 0; from < before.size() || to < after.size(); ++from, ++to) {
    const auto [old_line, new_line] = detour(from, to);
    for (; from < old_line; ++from) lines.push_back({'-', before[from], from, to});
    for (; to < new_line; ++to) lines.push_back({'+', after[to], from, to});
    if (from < before.size()) lines.push_back({' ', before[from], from, to});
  }
  return lines;
}

/// A path as git writes it in a patch.
std::string patch_path(char side, std::string_view path) {
  if (std::none_of(path.begin(), path.end(), [](unsigned char letter) {
        return letter < ' ' || letter == '"' || letter == '\\';
      })) {
    return fmt::format("{}/{}{}", side, path, path.find(' ') == std::string_view::npos ? "" : "\t");
  }
  std::string quoted = fmt::format("\"{}/", side);
  for (const unsigned char letter : path) quoted += fmt::format("\\{:03o}", letter);
  return quoted + '"';
}

}  // namespace

std::string unified_diff(std::string_view path, std::string_view before, std::string_view after) {
  const std::vector<DiffLine> lines = diff_lines(before, after);
  std::vector<bool> shown(lines.size());
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::size_t last =
        lines[at].mark == ' ' ? 0 : std::min(at + context_lines + 1, lines.size());
    for (std::size_t near = at - std::min(at, context_lines); near < last; ++near)
      shown[near] = true;
  }
  std::string patch = fmt::format("--- {}\n+++ {}\n", patch_path('a', path), patch_path('b', path));
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!shown[at]) continue;
    const DiffLine& first = lines[at];
    std::string hunk;
    std::size_t old_count = 0;
    std::size_t new_count = 0;
    for (; at < lines.size() && shown[at]; ++at) {
      const DiffLine& line = lines[at];
      old_count += line.mark == '+' ? 0 : 1;
      new_count += line.mark == '-' ? 0 : 1;
      (hunk += line.mark) += line.text;
      if (!line.text.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
    }
    patch += fmt::format("@@ -{},{} +{},{} @@\n{}", first.before + 1, old_count, first.after + 1,
                         new_count, hunk);
  }
  return patch;
}

std::vector<int> changed_lines(std::string_view before, std::string_view after) {
  std::vector<int> numbers;
  char previous = ' ';
  const std::size_t last = whole_lines(before).size();
  for (const DiffLine& line : diff_lines(before, after)) {
    if (line.mark != ' ' && previous == ' ')
      numbers.push_back(static_cast<int>(std::min(line.before + 1, last)));
    previous = line.mark;
  }
  return numbers;
}

std::string as_saved(std::string_view saved, std::string_view before, std::string_view after) {
  const std::string decoded = decode_text(saved);
  const std::vector<std::string_view> kept = whole_lines(decoded, true);
  const auto end_of = [](std::string_view line) {
    return line.substr(line.find_last_not_of("\r\n") + 1);
  };
  std::string text;
  for (const DiffLine& line : diff_lines(before, after)) {
    if (line.mark == ' ' && line.before < kept.size()) text += kept[line.before];
    if (line.mark != '+') continue;
    text += line.text.substr(0, line.text.find('\n'));
    // It ends as the line that it replaces or follows did.
    const std::string_view usual =
        end_of(kept[std::clamp<std::size_t>(line.before, 1, kept.size()) - 1]);
    const bool is_last = line.text.end() == after.end();
    if (line.text.ends_with('\n')) text += usual.empty() && !is_last ? end_of(kept.front()) : usual;
  }
  return encode_like(saved, text);
}

}  // namespace gauntlet
