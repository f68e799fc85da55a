#include "checker/extra_output.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <compare>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/range.hpp"

namespace gauntlet {
namespace {

using Pieces = std::vector<std::string_view>;

/// Fewer runs than this show no pattern.
constexpr std::size_t runs_for_a_pattern = 3;
/// Any answer may hold these.
constexpr std::string_view numbers_and_spaces = "0123456789-. \t\r\n";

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
  const Pieces words = words_in(output);
  const auto kept = last_of(words, words_in(answer).size());
  return kept.empty() ? "" : std::string(kept.front().begin(), output.end());
}

/// A prompt ends with one of these, and whatever is printed next goes on in the same line.
constexpr std::string_view prompt_marks = ":?>=";

std::string without_prompts(std::string_view answer, std::string_view output) {
  const auto count_marks = [](std::string_view line) {
    return std::count_if(line.begin(), line.end(), [](char letter) {
      return prompt_marks.find(letter) != std::string_view::npos;
    });
  };
  const auto ends_with_mark = [&](std::string_view line) {
    return count_marks(line.substr(line.find_last_not_of(" \t\r"))) > 0;
  };
  const Pieces due = filled_lines(answer);
  Pieces kept;
  for (std::string_view line : filled_lines(output)) {
    // An answer may hold such marks itself, as in "Case #1: 5".
    const std::string_view model = due.empty() ? "0" : due[std::min(kept.size(), due.size() - 1)];
    if (ends_with_mark(line) && !ends_with_mark(model)) continue;
    for (auto extra = count_marks(line) - count_marks(model); extra > 0; --extra) {
      line.remove_prefix(line.find_first_of(prompt_marks) + 1);
      line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    }
    // A prompt of several words may lack even a mark, as in "enter the nameYES".
    const std::string_view lead = line.substr(0, line.size() - std::min(line.size(), model.size()));
    if (line.ends_with(model) && words_in(lead).size() > 1 &&
        std::isalpha(static_cast<unsigned char>(lead.back())) != 0) {
      line = model;
    }
    kept.push_back(line);
  }
  return as_output(kept, "\n");
}

struct PartKind {
  AnswerPart part;
  Pieces (*split)(std::string_view text);  ///< Into the pieces that it keeps or drops.
};

constexpr std::array part_kinds{
    PartKind{{"the end of the output", last_lines}, filled_lines},
    PartKind{{"the start of the output", first_lines}, filled_lines},
    PartKind{{"the lines that look like an answer", plain_lines}, filled_lines},
    PartKind{{"the output without its prompts", without_prompts}, words_in},
    PartKind{{"the last words of the output", last_words}, words_in}};

/// What the right answers to some inputs look like.
class AnswerForms {
 public:
  explicit AnswerForms(std::span<const Attempt> attempts) {
    for (const Attempt& attempt : attempts) {
      const std::string& answer = answers_.emplace_back(attempt.answer);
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
bool answers_again(const PartKind& kind, const AnswerForms& forms, std::string_view output) {
  const bool bare = output.find_first_not_of(numbers_and_spaces) == std::string_view::npos;
  return (!bare || kind.part.pick == first_lines) && forms.cover(output);
}

/// Whether one known mistake predicts that part of each of `runs`.
bool one_mistake_predicts(const Checker& checker, const AnswerPart& part,
                          const std::vector<const Attempt*>& runs) {
  for (const Mistake& mistake : checker.mistakes) {
    for (const Variation& variation : mistake.variations) {
      const auto predicted = [&](const Attempt* attempt) {
        if (checker.validate(attempt->input).violation) return false;
        const std::optional<std::string> output = variation.predict(attempt->input);
        return output && attempt->accepts(*output, part.pick(*output, attempt->output));
      };
      if (std::all_of(runs.begin(), runs.end(), predicted)) return true;
    }
  }
  return false;
}

/// The runs that speak for a part, the strongest evidence first. All zero if there are too few.
struct Support {
  std::size_t explained = 0;    ///< What it keeps is right, or is what a known mistake prints.
  std::size_t right = 0;        ///< What it keeps is right.
  std::size_t well_formed = 0;  ///< What it keeps could be an answer, and the rest could not.
  auto operator<=>(const Support&) const = default;
};

Support support_for(const PartKind& kind, const Checker& checker, const AnswerForms& forms,
                    const std::vector<const Attempt*>& too_long) {
  const bool fixed_pieces = forms.have_one_length(kind.split);
  const bool fixed_lines = kind.split == filled_lines && forms.have_one_length(words_in);
  std::vector<const Attempt*> noisy;
  Support support;
  for (const Attempt* attempt : too_long) {
    const std::string& output = attempt->output;
    const bool foreign = forms.lack_a_character_of(output);
    if (!(foreign || fixed_pieces) || answers_again(kind, forms, output)) continue;
    const std::string kept = kind.part.pick(attempt->answer, output);
    if (words_in(kept) == words_in(output)) continue;
    noisy.push_back(attempt);
    if (attempt->accepts(attempt->answer, kept)) ++support.right;
    if ((foreign || fixed_lines) && forms.cover(kept) && !forms.cover(output))
      ++support.well_formed;
  }
  const auto a_pattern = [&](std::size_t count) {
    return count >= runs_for_a_pattern && count * 3 >= too_long.size() * 2;
  };
  const bool mistaken = a_pattern(noisy.size()) && one_mistake_predicts(checker, kind.part, noisy);
  support.explained = mistaken ? noisy.size() : support.right;
  const bool enough =
      mistaken || support.right * 3 >= too_long.size() || a_pattern(support.well_formed);
  return enough ? support : Support{};
}

}  // namespace

bool says_too_much(const Attempt& attempt) {
  const std::size_t due = words_in(attempt.answer).size();
  const Pieces given = words_in(attempt.output);
  return attempt.wrong && due > 0 &&
         (given.size() > due || words_in(without_prompts(attempt.answer, attempt.output)) != given);
}

const AnswerPart* find_answer_part(std::span<const Attempt> attempts, const Checker& checker) {
  std::vector<const Attempt*> too_long;
  for (const Attempt& attempt : attempts) {
    if (says_too_much(attempt)) too_long.push_back(&attempt);
  }
  if (too_long.empty()) return nullptr;
  const AnswerForms forms(attempts);
  const AnswerPart* best = nullptr;
  Support most;
  for (const PartKind& kind : part_kinds) {
    if (const Support support = support_for(kind, checker, forms, too_long); support > most) {
      most = support;
      best = &kind.part;
    }
  }
  return best;
}

}  // namespace gauntlet
