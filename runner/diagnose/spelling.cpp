#include "runner/diagnose/spelling.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/diagnose/phrase.hpp"
#include "runner/toolchain/words.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_to_proofread = kibibytes(256);
constexpr std::size_t runs_to_proofread = 32;

std::vector<Phrase> phrases_in(const Content& content) {
  const std::string text = content.head(largest_to_proofread.count);
  std::vector<Phrase> phrases;
  for (const std::string_view line : lines_of(text)) {
    Phrase phrase = phrase_from(line);
    if (!phrase.text.empty()) phrases.push_back(std::move(phrase));
  }
  return phrases;
}

bool is_slip(const Phrase& right, const Phrase& written) {
  if (right.numbers != written.numbers || right.letters.empty()) return false;
  return equal_ignoring_case(right.letters, written.letters) ||
         closest_word(written.letters, std::array{right.letters});
}

bool has_wording(const Content& content, const Phrase& phrase) {
  const std::vector<Phrase> phrases = phrases_in(content);
  return std::any_of(phrases.begin(), phrases.end(),
                     [&](const Phrase& one) { return one.wording == phrase.wording; });
}

/// Tells a slip in fixed text from a computed word that happens to be close, such as "possible"
/// for "impossible" or "abca" for "abcb".
bool is_habit(const Phrase& right, const Phrase& written, const Judgement& failure,
              Survey& survey) {
  const std::string input = failure.test.input.text();
  int repeats = 0;
  for (const Judgement& other : survey.runs(runs_to_proofread)) {
    if (has_wording(other.test.answer, written) || has_wording(other.run.output, right)) {
      return false;
    }
    if (other.test.input.text() == input || !has_wording(other.test.answer, right)) continue;
    repeats += has_wording(other.run.output, written) ? 1 : 0;
  }
  const bool only_case = equal_ignoring_case(right.wording, written.wording);
  return repeats >= 2 || (only_case && phrase_from(input).letters.empty());
}

}  // namespace

std::optional<Cause> find_misspelling(const Judgement& failure, Survey& survey) {
  const Content& output = failure.run.output;
  if (failure.verdict != Verdict::wrong_answer ||
      std::max(output.size(), failure.test.answer.size()) > largest_to_proofread) {
    return std::nullopt;
  }
  const std::vector<Phrase> due = phrases_in(failure.test.answer);
  const std::vector<Phrase> given = phrases_in(output);
  const auto same = [](const Phrase& one, const Phrase& other) { return one.text == other.text; };
  const auto same_or_slip = [&](const Phrase& right, const Phrase& written) {
    return same(right, written) || is_slip(right, written);
  };
  if (!std::equal(due.begin(), due.end(), given.begin(), given.end(), same_or_slip)) {
    return std::nullopt;
  }
  const auto [right, written] = std::mismatch(due.begin(), due.end(), given.begin(), same);
  if (right == due.end() || !is_habit(*right, *written, failure, survey)) return std::nullopt;
  return Cause{
      "misspelled-output",
      fmt::format("The answer is right but for its {}: the program prints \"{}\", and "
                  "the judge wants exactly \"{}\".",
                  equal_ignoring_case(right->text, written->text) ? "capitals" : "spelling",
                  printable_line(written->text), printable_line(right->text))};
}

}  // namespace gauntlet
