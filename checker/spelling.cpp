#include "checker/spelling.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

std::vector<Phrase> phrases_in(std::string_view text) {
  std::vector<Phrase> phrases;
  for (const std::string_view line : filled_lines(text)) phrases.push_back(phrase_from(line));
  return phrases;
}

bool is_slip(const Phrase& right, const Phrase& written) {
  if (right.numbers != written.numbers || right.letters.empty()) return false;
  return equal_ignoring_case(right.letters, written.letters) ||
         closest_word(written.letters, std::array{right.letters});
}

bool has_wording(std::string_view text, const Phrase& phrase) {
  return std::ranges::count(phrases_in(text), phrase.wording, &Phrase::wording) > 0;
}

}  // namespace

bool is_habit(const Slip& slip, const Attempt& failure, std::span<const Attempt> others) {
  const auto& [right, written] = slip;
  int repeats = 0;
  for (const Attempt& other : others) {
    if (has_wording(other.answer, written) || has_wording(other.output, right)) return false;
    if (other.input == failure.input || !has_wording(other.answer, right)) continue;
    repeats += has_wording(other.output, written) ? 1 : 0;
  }
  return repeats >= 2 || equal_ignoring_case(right.wording, written.wording);
}

std::optional<Slip> find_slip(const Attempt& failure) {
  if (!failure.wrong) return std::nullopt;
  const std::vector<Phrase> due = phrases_in(failure.answer);
  const std::vector<Phrase> given = phrases_in(failure.output);
  const auto same = [](const Phrase& one, const Phrase& other) { return one.text == other.text; };
  const auto same_or_slip = [&](const Phrase& right, const Phrase& written) {
    return same(right, written) || is_slip(right, written);
  };
  if (!std::ranges::equal(due, given, same_or_slip)) return std::nullopt;
  const auto [right, written] = std::mismatch(due.begin(), due.end(), given.begin(), same);
  if (right == due.end()) return std::nullopt;
  return Slip{*right, *written};
}

}  // namespace gauntlet
