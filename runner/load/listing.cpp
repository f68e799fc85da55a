#include "runner/load/listing.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/toolchain/litter.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr int max_folder_depth = 32;
constexpr std::size_t max_folder_entries = 200'000;

/// Takes the run of digits off the front of `text`, and gives it without leading zeros.
std::string_view take_number(std::string_view& text) {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
  return digits;
}

struct FolderWalk {
  const std::function<bool(const fs::path&)>& skip;
  Paths files;
  std::size_t seen = 0;

  void visit(const fs::path& folder, int depth) {
    for (const fs::path& entry : entries_of(folder)) {
      if (depth > max_folder_depth || ++seen > max_folder_entries) {
        throw UsageError(fmt::format(
            "stopped at {}: more than {} levels of folders or {} files. Name a smaller folder, or "
            "remove a link that leads in a circle.",
            shown(entry), max_folder_depth, max_folder_entries));
      }
      std::error_code broken_link;
      const fs::file_status status = fs::status(entry, broken_link);
      if (fs::is_regular_file(status)) files.push_back(entry);
      if (fs::is_directory(status) && !(skip && skip(entry))) visit(entry, depth + 1);
    }
  }
};

}  // namespace

bool naturally_less(std::string_view left, std::string_view right) {
  const bool tie_break = left < right;
  const auto at_digit = [](std::string_view text) { return '0' <= text[0] && text[0] <= '9'; };
  while (!left.empty() && !right.empty()) {
    if (at_digit(left) && at_digit(right)) {
      const std::string_view first = take_number(left);
      const std::string_view second = take_number(right);
      if (first != second) return std::pair(first.size(), first) < std::pair(second.size(), second);
    } else if (left[0] != right[0]) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? tie_break : left.empty();
}

Paths entries_of(const fs::path& folder) {
  Paths entries;
  std::error_code error;
  if (!fs::is_directory(folder, error)) return entries;
  for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    if (!is_litter(next->path().filename().string())) entries.push_back(next->path());
  }
  if (error) throw UsageError(fmt::format("cannot list {}: {}.", shown(folder), error.message()));
  std::ranges::sort(entries, {}, &fs::path::native);
  return entries;
}

Paths files_below(const fs::path& folder, const std::function<bool(const fs::path&)>& skip) {
  FolderWalk walk{skip};
  walk.visit(folder, 0);
  return walk.files;
}

bool could_be_program(const fs::path& path) {
  const std::set<fs::path> others{".h",   ".hpp", ".o",  ".class", ".exe", ".dSYM", ".pyc", ".md",
                                  ".txt", ".pdf", ".in", ".ans",   ".out", ".log",  ".yaml"};
  return !others.contains(path.extension());
}

std::string lower_stem(const fs::path& path) {
  return boost::to_lower_copy(path.stem().string(), std::locale::classic());
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  const fs::path inner = fs::weakly_canonical(path);
  const fs::path outer = fs::weakly_canonical(folder);
  return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

}  // namespace gauntlet
