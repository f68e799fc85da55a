#include "runner/diagnose/extra_output.hpp"

#include <algorithm>
#include <array>
#include <compare>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/range.hpp"
#include "runner/diagnose/lineup.hpp"
#include "runner/diagnose/phrase.hpp"
#include "runner/toolchain/words.hpp"

namespace gauntlet {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr Bytes largest_to_sift = mebibytes(2);
/// Fewer runs than this show no pattern.
constexpr std::size_t runs_for_a_pattern = 3;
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

/// What the right answers to some inputs look like.
class AnswerForms {
 public:
  explicit AnswerForms(std::span<const Judgement> runs) {
    for (const Judgement& judgement : runs) {
      const std::string& answer =
          answers_.emplace_back(judgement.test.answer.head(largest_to_sift.count));
      alphabet_ = alphabet_of(alphabet_.append(answer));
      for (const std::string_view line : filled_lines(answer)) {
        wordings_.insert(phrase_from(line).wording);
      }
    }
  }

  /// Whether each line of `text` is a line of some answer, but for its numbers.
  bool cover(std::string_view text) const {
    const Pieces lines = filled_lines(text);
    return !lines.empty() && std::all_of(lines.begin(), lines.end(), [&](std::string_view line) {
      return wordings_.contains(phrase_from(line).wording);
    });
  }

  bool lack_a_character_of(std::string_view text) const {
    return text.find_first_not_of(alphabet_) != std::string_view::npos;
  }

  /// Where answers vary in length, one item too many is just a wrong answer.
  bool have_one_length(Pieces (*split)(std::string_view)) const {
    std::set<std::size_t> lengths;
    for (const std::string& answer : answers_) lengths.insert(split(answer).size());
    return lengths.size() == 1 && answers_.size() >= runs_for_a_pattern;
  }

 private:
  std::vector<std::string> answers_;
  std::string alphabet_;
  std::set<std::string> wordings_;
};

/// Whether an output is one answer after another, as from a program that fails to stop. Bare
/// numbers that lead up to the answer are more likely a trace.
bool answers_again(const SieveKind& kind, const AnswerForms& forms, std::string_view output) {
  const bool bare = output.find_first_not_of(numbers_and_spaces) == std::string_view::npos;
  return (!bare || kind.sieve.pick == first_lines) && forms.cover(output);
}

/// Whether one known mistake predicts what `sifting` keeps of each of `runs`.
bool one_mistake_predicts(const Problem& sifting, const std::vector<const Judgement*>& runs) {
  for (const Mistake& mistake : sifting.checker.mistakes) {
    for (const Variation& variation : mistake.variations) {
      const auto predicted = [&](const Judgement* judgement) {
        const std::string input = judgement->test.input.text();
        if (sifting.checker.validate(input).violation) return false;
        const std::optional<std::string> output = variation.predict(input);
        return output && printed(sifting, *judgement, *output);
      };
      if (std::all_of(runs.begin(), runs.end(), predicted)) return true;
    }
  }
  return false;
}

/// The runs that speak for a sieve, the strongest evidence first. All zero if there are too few.
struct Support {
  std::size_t explained = 0;    ///< What it keeps is right, or is what a known mistake prints.
  std::size_t right = 0;        ///< What it keeps is right.
  std::size_t well_formed = 0;  ///< What it keeps could be an answer, and the rest could not.
  auto operator<=>(const Support&) const = default;
};

Support support_for(const SieveKind& kind, const Problem& problem, const AnswerForms& forms,
                    const std::vector<const Judgement*>& too_long) {
  const Problem sifting = with_sieve(problem, kind.sieve);
  const bool fixed_pieces = forms.have_one_length(kind.split);
  const bool fixed_lines = kind.split == filled_lines && forms.have_one_length(words_in);
  std::vector<const Judgement*> noisy;
  Support support;
  for (const Judgement* judgement : too_long) {
    const std::string output = judgement->run.output.text();
    const bool foreign = forms.lack_a_character_of(output);
    if (!(foreign || fixed_pieces) || answers_again(kind, forms, output)) continue;
    const std::string kept = kind.sieve.pick(judgement->test.answer.text(), output);
    if (words_in(kept).size() == words_in(output).size()) continue;
    noisy.push_back(judgement);
    if (check_output(problem, judgement->test, Content(kept)).match == Match::same) ++support.right;
    if ((foreign || fixed_lines) && forms.cover(kept) && !forms.cover(output))
      ++support.well_formed;
  }
  const auto a_pattern = [&](std::size_t count) {
    return count >= runs_for_a_pattern && count * 3 >= too_long.size() * 2;
  };
  const bool mistaken = a_pattern(noisy.size()) && one_mistake_predicts(sifting, noisy);
  support.explained = mistaken ? noisy.size() : support.right;
  const bool enough =
      mistaken || support.right * 3 >= too_long.size() || a_pattern(support.well_formed);
  return enough ? support : Support{};
}

}  // namespace

bool says_too_much(const Judgement& judgement) {
  const Content& output = judgement.run.output;
  if (judgement.verdict != Verdict::wrong_answer ||
      std::max(output.size(), judgement.test.answer.size()) > largest_to_sift ||
      is_blank(judgement.test.answer)) {
    return false;
  }
  return words_in(output.text()).size() > words_in(judgement.test.answer.text()).size();
}

const Sieve* find_sieve(const Problem& problem, std::span<const Judgement> runs) {
  std::vector<const Judgement*> too_long;
  for (const Judgement& judgement : runs) {
    if (says_too_much(judgement)) too_long.push_back(&judgement);
  }
  if (too_long.empty()) return nullptr;
  const AnswerForms forms(runs);
  const Sieve* best = nullptr;
  Support most;
  for (const SieveKind& kind : sieve_kinds) {
    if (const Support support = support_for(kind, problem, forms, too_long); support > most) {
      most = support;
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
