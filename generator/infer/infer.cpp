#include "generator/infer/infer.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>

#include "generator/infer/hypothesis.hpp"
#include "generator/infer/sketch.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

using namespace infer;

/// The trusted program misreads about a third of the inputs of a layout with this much doubt.
constexpr double refuting_doubt = 11;

std::shared_ptr<const Samples> split_samples(std::vector<std::string> texts) {
  const auto samples = std::make_shared<Samples>(Samples{std::move(texts)});
  for (const std::string& text : samples->texts) samples->lines.push_back(split_sample(text));
  return samples;
}

/// The search sees a few short samples, and its layouts are then tried on all.
std::vector<Sample> few_of(const std::vector<Sample>& samples) {
  constexpr std::size_t most_samples = 10;
  constexpr std::size_t most_lines = 400;
  std::vector<Sample> few;
  std::size_t lines = 0;
  // The shortest of many are alike, so those are spread over the shorter half.
  const std::size_t stride = std::max<std::size_t>(1, samples.size() / (2 * most_samples));
  for (std::size_t at = 0; at < samples.size() && few.size() < most_samples; at += stride) {
    lines += samples[at].size();
    if (lines > most_lines && !few.empty()) break;
    few.push_back(samples[at]);
  }
  return few;
}

/// The layouts that read all samples, simplest first. One that the search's few samples allow and
/// another does not brings that sample into the search.
std::vector<Candidate> layouts_of(const std::vector<Sample>& samples, const WordRoles& roles) {
  std::vector<Sample> few = few_of(samples);
  for (int round = 0;; ++round) {
    std::vector<Candidate> found = search_layouts(few, roles);
    const auto misfit = std::ranges::find_if(samples, [&](const Sample& sample) {
      Cursor at{&sample};
      return !Reader().read(found.front().root, at) || !at.at_end();
    });
    if (misfit == samples.end() || round == 4) return found;
    few.push_back(*misfit);
  }
}

/// Whether a layout reads the samples only by giving up: it takes lines of numbers for text, or has
/// a choice between numbers and words.
bool is_shapeless(const Node& layout, const std::vector<Sample>& samples) {
  const auto is_numbers = [](std::string_view text) {
    return std::ranges::all_of(split_sample(text).front().words, looks_numeric);
  };
  const std::optional<Table> table = Table::of(layout, samples);
  for (NodeId id = 1; id < table->size(); ++id) {
    const Node& node = table->node(id);
    std::vector<std::string_view> words = (*table)[id].words;
    if (node.kind == Node::Kind::choice) {
      for (const Node& alternative : node.parts) words.emplace_back(alternative.word);
    } else if (!node.is_string()) {
      continue;
    }
    const auto numbers = std::ranges::count_if(words, is_numbers);
    const bool is_mixed = numbers > 0 && numbers < std::ssize(words);
    if (node.kind == Node::Kind::choice
            ? is_mixed
            : node.type == Node::Type::text && 3 * numbers >= std::ssize(words)) {
      return true;
    }
  }
  return false;
}

[[noreturn]] void refuse_samples(const Samples& samples) {
  std::string understood;
  for (std::size_t place = 0; place < std::min<std::size_t>(samples.texts.size(), 3); ++place) {
    const auto alone = split_samples({samples.texts[place]});
    const auto hypothesis = Hypothesis::of(search_layouts(alone->lines)[0].root, alone, {});
    if (!hypothesis || samples.texts.size() == 1) continue;
    understood +=
        fmt::format("The one that starts \"{}\" reads as:\n{}",
                    printable_line(alone->lines[0][0].text, 30), hypothesis->reading(as_sampled));
  }
  throw CannotGuess(fmt::format(
      "{}.\n{}Leave out any file that is no input of this problem, or write the format and give it "
      "with --format FILE, or give a --generator.",
      samples.texts.size() == 1 ? "the sample fits no layout that a format can state"
                                : "the samples fit no one layout",
      understood));
}

/// The best hypothesis so far.
struct Choice {
  std::shared_ptr<Hypothesis> best;
  double least = HUGE_VAL;
  double doubt = 0;  ///< The trusted program's share of those bits.

  bool would_take(double bits) const { return bits < least; }
  void offer(std::shared_ptr<Hypothesis> hypothesis, double bits, double its_doubt) {
    if (would_take(bits + its_doubt)) *this = {std::move(hypothesis), bits + its_doubt, its_doubt};
  }
};

/// Only a statement can tell a string of digits from a number. Null if the layout will not do.
std::shared_ptr<Hypothesis> best_typing(const Node& layout,
                                        const std::shared_ptr<const Samples>& samples,
                                        Clues clues) {
  auto usual = Hypothesis::of(layout, samples, clues);
  if (!usual || is_shapeless(usual->layout(), samples->lines)) return nullptr;
  if (!clues.statement || !clues.statement->gives_a_length()) return usual;
  clues.digits_are_text = true;
  auto as_text = Hypothesis::of(layout, samples, clues);
  return as_text && as_text->findings().statement_fit > usual->findings().statement_fit ? as_text
                                                                                        : usual;
}

/// The likeliest cause is an answer that was given as a sample.
void require_letters(const Statement& statement, const std::vector<std::string>& samples) {
  const auto has_letter = [](const std::string& text) {
    return std::ranges::any_of(text, [](unsigned char byte) { return std::isalpha(byte) != 0; });
  };
  if (!statement.gives_a_length() || !has_letter(statement.alphabet) || samples.empty() ||
      std::ranges::any_of(samples, has_letter))
    return;
  if (statement.alphabet.ends_with("0-9")) return;
  throw CannotGuess(
      "the statement speaks of a string of letters, but no sample has one. Check that each sample "
      "is an input of this problem, and not its answer.");
}

Choice best_of(const std::vector<Candidate>& candidates,
               const std::shared_ptr<const Samples>& samples, const Clues& clues,
               Witness& witness) {
  Choice choice;
  for (const Candidate& candidate : candidates) {
    if ((!clues.statement && !choice.would_take(candidate.bits)) ||
        (choice.best && witness.is_tired()))
      break;
    const auto hypothesis = best_typing(candidate.root, samples, clues);
    if (!hypothesis) continue;
    const double bits = candidate.bits - hypothesis->findings().statement_fit;
    if (!choice.would_take(bits)) continue;
    const double enough = std::min(choice.least - bits, refuting_doubt);
    choice.offer(hypothesis, bits, witness.doubt(*hypothesis, enough));
  }
  return choice;
}

std::shared_ptr<Hypothesis> best_for_samples(const std::vector<std::string>& texts,
                                             const Clues& clues, Witness& witness) {
  const std::shared_ptr<const Samples> samples = split_samples(texts);
  Choice choice = best_of(layouts_of(samples->lines, {}), samples, clues, witness);
  if (choice.best && choice.doubt < refuting_doubt) return choice.best;
  // Small numbers fit many layouts by chance, so the program is asked which of them are counts.
  const WordRoles roles = witness.roles_in(*samples);
  if (!roles.empty()) {
    const Choice informed = best_of(layouts_of(samples->lines, roles), samples, clues, witness);
    if (informed.least < choice.least || informed.doubt < choice.doubt - 2 * refuting_doubt)
      choice = informed;
  }
  if (!choice.best) refuse_samples(*samples);
  if (!roles.empty() && choice.doubt >= refuting_doubt) {
    witness.be_strict();
    choice.best->findings().notes.emplace_back(
        "The trusted program reads more or less than this layout gives it at some sizes, so check "
        "the layout against the statement.");
  }
  return choice.best;
}

/// With no sample, only the trusted program can tell one way of laying the variables out from
/// another.
std::shared_ptr<Hypothesis> best_for_statement(Clues clues, Witness& witness) {
  constexpr double most_doubt = 25;
  clues.is_sketched = true;
  Choice choice;
  double handicap = 0;
  for (const std::vector<std::string>& texts : sketch_samples(*clues.statement)) {
    const std::shared_ptr<const Samples> samples = split_samples(texts);
    const auto hypothesis = Hypothesis::of(search_layouts(samples->lines)[0].root, samples, clues);
    if (!hypothesis || !hypothesis->findings().contradiction.empty()) continue;
    choice.offer(hypothesis, std::exchange(handicap, 5), witness.doubt(*hypothesis));
  }
  if (choice.best && choice.least < most_doubt) return choice.best;
  throw CannotGuess(fmt::format(
      "there is no sample, and the statement alone does not tell the layout. {}Save a sample input "
      "in a file, and name it.",
      choice.best ? "The trusted program does not read it as:\n" + choice.best->reading(as_sampled)
                  : ""));
}

}  // namespace

FormatGuess guess_format(FormatEvidence evidence) {
  std::vector<std::string>& texts = evidence.samples;
  std::erase_if(texts, [](const std::string& text) {
    return text.find_first_not_of(" \t\r\n") == text.npos;
  });
  std::ranges::sort(texts, {}, [](const std::string& text) {
    return std::pair{text.size(), std::string_view(text)};
  });
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  if (texts.empty() && evidence.statement.empty()) {
    throw CannotGuess(
        "there is no sample and no statement to guess the input format from. Save a sample input "
        "in a "
        "file and name it, or give --statement FILE, --format FILE or --generator FILE.");
  }
  const Statement statement = read_statement(evidence.statement);
  require_letters(statement, texts);
  const Clues clues{.statement = evidence.statement.empty() ? nullptr : &statement,
                    .capacities = evidence.capacities,
                    .largest_case = evidence.largest_case,
                    .has_wide_integers = evidence.has_wide_integers};
  Witness witness(evidence);
  const std::shared_ptr<Hypothesis> best =
      texts.empty() ? best_for_statement(clues, witness) : best_for_samples(texts, clues, witness);
  const Findings& findings = best->findings();
  if (!findings.contradiction.empty()) {
    throw CannotGuess(fmt::format(
        "{}. The samples read as:\n{}Check that both are of one problem, and mend or leave out the "
        "one that is wrong.",
        with_names(findings.contradiction, findings.names), best->reading(as_sampled)));
  }

  FormatGuess guess{
      .reading_around = [best](std::string_view input) { return best->reading_around(input); },
      .departures = [best](std::string_view input) { return best->departures(input); },
      .promises = statement.promises,
      .notes = findings.notes,
      .is_stated = findings.is_stated};
  if (clues.statement && !guess.is_stated) {
    guess.notes.emplace_back(
        "No bound in the statement matched a field, so the bounds come from the samples. Write "
        "them like 1 <= N <= 1000.");
  }
  if (texts.empty())
    guess.notes.emplace_back(
        "With no sample, the layout is a guess too. Give one to be sure of it.");
  std::vector<Width> widths;
  for (int width = as_sampled; width <= (evidence.is_legal ? unbounded : far); ++width) {
    const std::string reading = best->reading(static_cast<Width>(width));
    if (!widths.empty() &&
        (reading == best->reading(widths.back()) || !best->works(static_cast<Width>(width))))
      continue;
    widths.push_back(static_cast<Width>(width));
    witness.calibrate(*best, widths.back());
  }
  guess.loosest = best->reading(best->works(unbounded) ? unbounded : widths.back());
  if (!guess.is_stated && !texts.empty()) best->follow_hunches();
  guess.cautious = best->reading(cautious);
  for (const Width width : widths) guess.readings.push_back(best->reading(width));
  guess.readings.erase(std::unique(guess.readings.begin(), guess.readings.end()),
                       guess.readings.end());
  guess.stretches = [best, width = widths.back()] { return best->stretches(width); };
  if (evidence.is_legal) {
    widths.insert(widths.begin(), cautious);
    guess.as_validated = [best, widths, is_legal = evidence.is_legal] {
      return reading_by_validator(*best, widths, is_legal);
    };
  }
  return guess;
}

}  // namespace gauntlet
