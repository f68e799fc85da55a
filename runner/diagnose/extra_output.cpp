#include "runner/diagnose/extra_output.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/range.hpp"
#include "runner/toolchain/words.hpp"

namespace gauntlet {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr Bytes largest_to_sift = mebibytes(2);
/// Any answer may hold these.
constexpr std::string_view numbers_and_spaces = "0123456789-. \t\r\n";

Pieces filled_lines(std::string_view text) {
  Pieces lines = lines_of(text);
  std::erase_if(lines, [](std::string_view line) {
    return line.find_first_not_of(" \t\r") == std::string_view::npos;
  });
  return lines;
}

std::string as_output(std::span<const std::string_view> pieces, std::string_view separator) {
  return fmt::format("{}\n", fmt::join(pieces, separator));
}

std::span<const std::string_view> last_of(const Pieces& pieces, std::size_t count) {
  return std::span(pieces).last(std::min(count, pieces.size()));
}

/// The characters of `answers`, and those of any number, each once.
std::string alphabet_of(std::string_view answers) {
  std::string alphabet(numbers_and_spaces);
  for (const char letter : answers) {
    if (alphabet.find(letter) == std::string::npos) alphabet += letter;
  }
  return alphabet;
}

std::string last_lines(std::string_view answer, std::string_view output) {
  return as_output(last_of(filled_lines(output), filled_lines(answer).size()), "\n");
}

std::string first_lines(std::string_view answer, std::string_view output) {
  Pieces lines = filled_lines(output);
  lines.resize(std::min(lines.size(), filled_lines(answer).size()));
  return as_output(lines, "\n");
}

std::string plain_lines(std::string_view answer, std::string_view output) {
  const std::string alphabet = alphabet_of(answer);
  Pieces lines = filled_lines(output);
  std::erase_if(lines, [&](std::string_view line) {
    return line.find_first_not_of(alphabet) != std::string_view::npos;
  });
  return as_output(lines, "\n");
}

std::string last_words(std::string_view answer, std::string_view output) {
  return as_output(last_of(words_in(output), words_in(answer).size()), " ");
}

struct SieveKind {
  Sieve sieve;
  Pieces (*split)(std::string_view text);  ///< Into the pieces that it keeps or drops.
};

constexpr std::array sieve_kinds{
    SieveKind{{"the end of the output", last_lines}, filled_lines},
    SieveKind{{"the start of the output", first_lines}, filled_lines},
    SieveKind{{"the lines that look like an answer", plain_lines}, filled_lines},
    SieveKind{{"the last words of the output", last_words}, words_in}};

/// The number of runs that `kind` turns from wrong to right, or 0 if that may be no debug output.
std::size_t runs_saved_by(const SieveKind& kind, const Problem& problem,
                          std::span<const Judgement> runs) {
  const Problem sifting = with_sieve(problem, kind.sieve);
  std::string answers;
  std::string saved_outputs;
  std::set<std::size_t> answer_lengths;
  std::size_t too_long = 0;
  std::size_t saved = 0;
  for (const Judgement& judgement : runs) {
    const std::string answer = judgement.test.answer.head(largest_to_sift.count);
    answers = alphabet_of(answers + answer);
    answer_lengths.insert(kind.split(answer).size());
    if (!says_too_much(judgement)) continue;
    ++too_long;
    if (check_output(sifting, judgement.test, judgement.run.output).match != Match::same) continue;
    ++saved;
    saved_outputs = alphabet_of(saved_outputs + judgement.run.output.text());
  }
  // Where answers vary in length, one item too many is just a wrong answer.
  const bool stands_out = (answer_lengths.size() == 1 && runs.size() > 2) ||
                          saved_outputs.find_first_not_of(answers) != std::string::npos;
  return stands_out && saved * 3 >= too_long ? saved : 0;
}

}  // namespace

bool says_too_much(const Judgement& judgement) {
  const Content& output = judgement.run.output;
  if (judgement.verdict != Verdict::wrong_answer ||
      std::max(output.size(), judgement.test.answer.size()) > largest_to_sift) {
    return false;
  }
  return words_in(output.text()).size() > words_in(judgement.test.answer.text()).size();
}

const Sieve* find_sieve(const Problem& problem, std::span<const Judgement> runs) {
  const Sieve* best = nullptr;
  std::size_t most_saved = 0;
  for (const SieveKind& kind : sieve_kinds) {
    if (const std::size_t saved = runs_saved_by(kind, problem, runs); saved > most_saved) {
      most_saved = saved;
      best = &kind.sieve;
    }
  }
  return best;
}

Problem with_sieve(const Problem& problem, const Sieve& sieve) {
  Problem sifting = problem;
  sifting.output_validator = [&problem, &sieve](const TestCase& test, const Content& output) {
    return check_output(problem, test, Content(sieve.pick(test.answer.text(), output.text())));
  };
  return sifting;
}

}  // namespace gauntlet
