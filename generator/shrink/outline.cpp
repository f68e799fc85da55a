#include "generator/shrink/outline.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace gauntlet {
namespace {

using LineWords = std::vector<std::string_view>;

/// A line with more words is a list, and holds no count.
constexpr std::size_t widest_header = 6;
/// How many lines and lists of lines a test case may consist of.
constexpr std::size_t most_parts = 6;
/// How many numbers back a list's count may stand.
constexpr std::size_t most_counts_back = 12;

bool counts_itself(const LineWords& line) {
  return !line.empty() && whole_number_in(line[0]) == std::ssize(line) - 1;
}

bool are_alike(const LineWords& one, const LineWords& other) {
  if (one.empty() || other.empty()) return false;
  const bool is_number = whole_number_in(one[0]).has_value();
  if (one.size() == 1 && other.size() == 1 && one[0].size() == other[0].size()) return true;
  if (is_number != whole_number_in(other[0]).has_value()) return false;
  return !is_number || one.size() == other.size() || (counts_itself(one) && counts_itself(other));
}

class Outliner {
 public:
  Outliner(const TextLines& lines, Leaning leaning)
      : lines_(lines), leaning_(leaning), alike_(lines.size(), 1) {
    for (std::size_t line = lines.size(); line-- > 1;) {
      if (are_alike(lines[line - 1], lines[line])) alike_[line - 1] += alike_[line];
    }
  }

  std::vector<Tally> outline() && {
    bool has_cases = false;
    for (std::size_t parts = 2; parts <= most_parts && !has_cases; ++parts)
      has_cases = read_cases(parts);
    if (!has_cases) {
      tallies_ = own_counts_ = {};
      read_section(0, lines_.size(), true);
    }
    tallies_.insert(tallies_.end(), own_counts_.begin(), own_counts_.end());
    std::ranges::stable_sort(tallies_, {}, &Tally::place);
    return std::move(tallies_);
  }

 private:
  /// Whether the first line counts test cases of so many parts each, which fill the input.
  bool read_cases(std::size_t parts) {
    const auto cases =
        lines_.empty() || lines_[0].size() != 1 ? std::nullopt : whole_number_in(lines_[0][0]);
    if (!cases || *cases < 2) return false;
    tallies_ = {{.value = *cases, .end = lines_.size()}};
    own_counts_.clear();
    std::vector<std::size_t> starts = {1};
    while (std::ssize(starts) <= *cases && starts.back() < lines_.size()) {
      if (starts.size() > 1 && !are_alike(lines_[1], lines_[starts.back()])) return false;
      starts.push_back(read_section(starts.back(), parts, false));
    }
    if (std::ssize(starts) != *cases + 1 || starts.back() != lines_.size()) return false;
    tallies_[0].blocks.push_back(std::move(starts));
    return true;
  }

  /// Reads so many parts, and gives the line after them.
  std::size_t read_section(std::size_t line, std::size_t parts, bool is_whole) {
    first_ = tallies_.size();
    for (; parts > 0 && line < lines_.size(); --parts) {
      const std::size_t length = read_list(line, is_whole);
      if (length == 0 && !read_row(line, true)) read_header(line);
      line += std::max<std::size_t>(1, length);
    }
    for (Tally& tally : std::span(tallies_).subspan(first_)) tally.end = line;
    return line;
  }

  std::span<Tally> recent() {
    return std::span(tallies_).last(std::min(most_counts_back, tallies_.size() - first_));
  }

  /// How well a count explains the lines from `line` on as a list of `length`. 0 for not at all.
  int fit(const Tally& tally, std::size_t line, std::size_t length, bool is_whole) const {
    const bool ends_input = is_whole && line + length == lines_.size();
    if (length < 2 || (length > alike_[line] && !ends_input)) return 0;
    const bool is_exact = length == alike_[line] || ends_input;
    // Lines of N words are arrays, unless there are exactly N of them.
    if (std::ssize(lines_[line]) == tally.value && tally.value > 3 && length != alike_[line])
      return 0;
    return 1 + (is_exact ? 8 : 0) + (tally.blocks.empty() ? 4 : 0) +
           (tally.counts_anything() ? 0 : 1) + (std::cmp_equal(length, tally.value) ? 2 : 0);
  }

  std::size_t read_list(std::size_t line, bool is_whole) {
    Tally* counter = nullptr;
    std::size_t length = 0;
    int best = 0;
    for (Tally& tally : recent()) {
      for (const std::int64_t items : {tally.value, tally.value - 1}) {
        const int score = items < 2 ? 0 : fit(tally, line, items, is_whole);
        if (score > best || (score == best && score > 0 && leaning_ == Leaning::graph)) {
          std::tie(counter, length, best) = std::tuple(&tally, items, score);
        }
      }
    }
    if (counter == nullptr) return 0;
    std::vector<std::size_t>& starts = counter->blocks.emplace_back(length + 1);
    std::iota(starts.begin(), starts.end(), line);
    const auto list = std::span(lines_).subspan(line, length);
    const auto is_as_wide = [&](const LineWords& other) {
      return other.size() == list[0].size() &&
             (other.size() != 1 || other[0].size() == list[0][0].size());
    };
    const bool is_table = std::ranges::all_of(list, is_as_wide);
    const bool is_ragged = !is_table && std::ranges::all_of(list, counts_itself);
    for (std::size_t row = line; row < line + length; ++row) {
      if (is_table) read_row(row, false);
      if (is_ragged) add_own_count(row);
    }
    return length;
  }

  /// Whether a count is the number of words or of letters in a line.
  bool read_row(std::size_t line, bool stands_alone) {
    const LineWords& words = lines_[line];
    const bool is_string =
        words.size() == 1 && (!whole_number_in(words[0]) || !stands_alone ||
                              words[0].find_first_not_of("01") == std::string_view::npos);
    const std::int64_t width = is_string ? std::ssize(words[0]) : std::ssize(words);
    if (leaning_ == Leaning::graph && !stands_alone && width <= 3) return false;
    Tally* counter = nullptr;
    for (const std::int64_t wanted : {width, width + 1}) {
      if (counter != nullptr || width < 2 || (wanted != width && (!stands_alone || width < 3)))
        break;
      for (Tally& tally : recent()) {
        if (tally.value == wanted && (counter == nullptr || !counter->blocks.empty()))
          counter = &tally;
      }
    }
    if (counter != nullptr) (is_string ? counter->strings : counter->rows).push_back({line, 0});
    return counter != nullptr;
  }

  void add_own_count(std::size_t line) {
    own_counts_.push_back({.place = {line, 0},
                           .value = std::ssize(lines_[line]) - 1,
                           .end = line + 1,
                           .rows = {{line, 1}}});
  }

  void read_header(std::size_t line) {
    const LineWords& words = lines_[line];
    if (words.size() > 3 && counts_itself(words)) add_own_count(line);
    for (std::size_t word = 0; word < words.size() && words.size() <= widest_header; ++word) {
      const std::optional<std::int64_t> value = whole_number_in(words[word]);
      if (value && *value > 1) tallies_.push_back({.place = {line, word}, .value = *value});
    }
  }

  const TextLines& lines_;
  Leaning leaning_;
  std::vector<std::size_t> alike_;  ///< How many lines from each on look alike.
  std::vector<Tally> tallies_;
  std::vector<Tally> own_counts_;  ///< Those that count the rest of their line, and nothing else.
  std::size_t first_ = 0;          ///< The first tally of the section being read.
};

}  // namespace

TextLines split_into_words(std::string_view text) {
  TextLines lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    LineWords& words = lines.emplace_back();
    for (std::size_t start = 0; !line.empty() && start <= line.size();
         start += words.back().size() + 1) {
      words.push_back(line.substr(start, line.find(' ', start) - start));
    }
  }
  return lines;
}

std::optional<std::int64_t> whole_number_in(std::string_view word) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool is_padded = word.size() > 1 && (word.starts_with('0') || word.starts_with("-0"));
  if (error != std::errc{} || end != word.data() + word.size() || is_padded) return std::nullopt;
  return value;
}

std::vector<Tally> tallies_in(const TextLines& lines, Leaning leaning) {
  return Outliner(lines, leaning).outline();
}

}  // namespace gauntlet
