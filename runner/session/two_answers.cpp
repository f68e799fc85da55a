#include "runner/session/two_answers.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "checker/compare.hpp"

namespace gauntlet {
namespace {

std::vector<std::string> sorted_words(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  std::ranges::sort(words);
  return words;
}

}  // namespace

std::optional<std::string> two_right_answers(std::string_view expected, std::string_view actual) {
  const auto agree = [&](Comparison how) {
    how.mode = CompareMode::tokens;
    return compare_outputs(expected, actual, how).match == Match::same;
  };
  if (agree({}))
    return "they differ only in spacing. If the judge ignores that, add --compare tokens.";
  if (agree({.ignore_case = true})) {
    return "they differ only in capital letters. If the statement allows either, add "
           "--ignore-case.";
  }
  // Large whole numbers are within any relative tolerance of their neighbours.
  const bool has_decimals = expected.find('.') != expected.npos || actual.find('.') != actual.npos;
  for (const char* tolerance : {"1e-6", "1e-4", "1e-2"}) {
    const double within = std::stod(tolerance);
    if (has_decimals && agree({.absolute_tolerance = within, .relative_tolerance = within})) {
      return fmt::format(
          "their decimals are close. If the statement allows an error, add --tolerance {}, or the "
          "one that it gives.",
          tolerance);
    }
  }
  if (sorted_words(expected) != sorted_words(actual)) return std::nullopt;
  return "they hold the same items in another order. If any order will do, add --checker "
         "any_order.py, with this in that file:\n"
         "    import sys\n"
         "    got, wanted = (sorted(open(name).read().split()) for name in sys.argv[2:4])\n"
         "    sys.exit(0 if got == wanted else 1)";
}

}  // namespace gauntlet
