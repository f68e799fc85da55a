#include <algorithm>
#include <map>
#include <utility>

#include "generator/infer/hypothesis.hpp"

// A program that is handed its input in pieces shows where it stops reading. One that takes all at
// once does not, but it changes its answer when more is added if it wanted more, and never minds
// when the last line is left out if it wanted less.

namespace gauntlet::infer {
namespace {

constexpr std::chrono::milliseconds time_for_layouts{800};
constexpr std::chrono::milliseconds time_in_all{1200};
/// A piece must fit a program's buffer, or the rest of it is lost.
constexpr std::size_t largest_in_pieces = 4096;

std::string with_more(std::string input) {
  for (int line = 0; line < 12; ++line) input += line % 2 == 0 ? "3 1 2 97\n" : "2 3 88 1 5\n";
  return input;
}

std::string without_last_line(std::string_view input) {
  input.remove_suffix(1);
  return std::string(input.substr(0, input.rfind('\n') + 1));
}

/// A program that misses its sentinel mostly never ends, which is slow to see and tells nothing.
bool has_sentinel(const Node& layout) {
  return layout.parts.back().count.kind == Count::Kind::sentinel;
}

bool runs_to_the_end(const Node& layout) {
  const Node& last = layout.parts.back();
  return (last.kind == Node::Kind::line ? last.parts.back() : last).count.kind ==
             Count::Kind::open &&
         (last.kind == Node::Kind::repeat || last.parts.back().kind == Node::Kind::array);
}

}  // namespace

Witness::Witness(const FormatEvidence& evidence) : evidence_(evidence) {
  if (!evidence.trusted) return;
  const auto reads_on = [this](const std::string& sample) {
    if (spent_ >= time_for_layouts / 4) return false;
    const std::optional<std::string> plain = answer(sample);
    return plain && (plain != answer(sample + sample) || plain != answer(with_more(sample)));
  };
  const auto few =
      std::span(evidence.samples).first(std::min<std::size_t>(evidence.samples.size(), 3));
  learn_how_it_ends(few);
  reads_to_the_end_ = !pieces_left_ && std::ranges::any_of(few, reads_on);
}

std::optional<std::pair<std::string, int>> Witness::answer_in_pieces(const std::string& input) {
  const std::string longer = with_more(input);
  // The last word, then one word more, which a program may only glance at, and then the rest.
  const std::vector<std::size_t> cuts{input.find_last_of(" \n", input.find_last_not_of(" \n")) + 1,
                                      input.size(), input.size() + 2};
  Reaction reaction = evidence_.trusted_in_pieces(longer, cuts);
  spent_ += reaction.time;
  if (!reaction.output) return std::nullopt;
  const auto is_left = [&](std::size_t cut) { return longer.size() - cut <= reaction.unread; };
  return std::pair{*std::move(reaction.output),
                   static_cast<int>(std::ranges::count_if(cuts, is_left))};
}

void Witness::learn_how_it_ends(std::span<const std::string> samples) {
  if (!evidence_.trusted_in_pieces) return;
  // It may stop early on some samples, as soon as it knows the answer.
  std::optional<int> fewest;
  for (const std::string& sample : samples) {
    if (sample.size() > largest_in_pieces || spent_ >= time_for_layouts / 4) break;
    const auto cut = answer_in_pieces(sample);
    if (!cut || cut->second == 0 || cut->first != answer(sample)) return;
    fewest = std::min(cut->second, fewest.value_or(cut->second));
  }
  if (fewest <= 2) pieces_left_ = fewest;
}

Witness::Fit Witness::fit_of(const std::string& input, bool closely) {
  if (pieces_left_ && input.size() <= largest_in_pieces) {
    const auto cut = answer_in_pieces(input);
    if (!cut) return Fit::fails;
    return cut->second == *pieces_left_  ? Fit::exact
           : cut->second > *pieces_left_ ? Fit::wants_less
                                         : Fit::wants_more;
  }
  const std::optional<std::string> plain = answer(input);
  if (!plain) return Fit::fails;
  if (!reads_to_the_end_ && plain != answer(with_more(input))) return Fit::wants_more;
  return closely && plain == answer(without_last_line(input)) ? Fit::wants_less : Fit::exact;
}

bool Witness::is_tired() const { return spent_ >= time_for_layouts; }

std::optional<std::string> Witness::answer(const std::string& input) {
  Reaction reaction = evidence_.trusted(input);
  spent_ += reaction.time;
  return std::move(reaction.output);
}

bool Witness::objects_to(const std::string& input) {
  if (evidence_.is_legal) return !evidence_.is_legal(input);
  return fit_of(input, false) >= (is_strict_ ? Fit::wants_less : Fit::wants_more);
}

WordRoles Witness::roles_in(const Samples& samples) {
  constexpr std::size_t most_changes = 64;
  if (!pieces_left_) return {};
  spent_ = {};
  WordRoles roles;
  for (std::size_t at = std::min<std::size_t>(samples.texts.size(), 3); at-- > 0;) {
    const std::string& text = samples.texts[at];
    if (text.size() > largest_in_pieces || fit_of(text, true) != Fit::exact) continue;
    for (const Line& line : samples.lines[at]) {
      for (const std::string_view word :
           std::span(line.words).first(std::min<std::size_t>(line.words.size(), 6))) {
        const std::int32_t value = count_in(word);
        if (roles.size() == most_changes || spent_ >= time_for_layouts / 3) return roles;
        if (value < 0 || value > std::ssize(text) / 2) continue;
        const Fit fit =
            fit_of(std::string(text).replace(word.data() - text.data(), word.size(),
                                             std::to_string(value > 1 ? value - 1 : value + 1)),
                   true);
        if (fit != Fit::fails) roles[word.data()] = fit == Fit::exact ? Role::value : Role::count;
      }
    }
  }
  return roles;
}

double Witness::doubt(const Hypothesis& hypothesis, double enough) {
  if (!evidence_.trusted) return 0;
  const std::chrono::microseconds until = spent_ + time_for_layouts / 4;
  double objections = 0;
  double ignored = 0;
  double asked = 0;
  for (const std::string& input : hypothesis.inputs(rounded, 10)) {
    if (spent_ >= until || (asked >= 5 && 4 * objections + 1.6 * ignored >= enough)) break;
    ++asked;
    const Fit fit = fit_of(input, asked <= 6 && !has_sentinel(hypothesis.layout()));
    // Where its reading can be followed, a crash speaks more against the values than the layout.
    objections += fit == Fit::wants_more ? 1 : fit != Fit::fails ? 0 : pieces_left_ ? 0.5 : 1;
    ignored += fit != Fit::wants_less ? 0 : pieces_left_ ? 2 : 1;
  }
  const double ending = reads_to_the_end_ == runs_to_the_end(hypothesis.layout()) ? 0 : 7;
  return ending + (asked == 0 ? 20 : (40 * objections + 16 * ignored) / std::max(asked, 5.0));
}

void Witness::calibrate(Hypothesis& hypothesis, Width width) {
  if (!evidence_.trusted && !evidence_.is_legal) return;
  std::vector<Trait>& traits = hypothesis.findings().traits;
  struct Trial {
    double share = 0;
    std::map<std::size_t, int> suspects;  ///< Traits that only bad inputs broke, and how many did.
  };
  const auto try_out = [&] {
    Trial trial;
    std::vector<std::size_t> cleared;
    double asked = 0;
    for (const std::string& input : hypothesis.inputs(width, evidence_.is_legal ? 24 : 16)) {
      if (spent_ >= time_in_all && !evidence_.is_legal) break;
      const bool is_bad = objects_to(input);
      ++asked;
      trial.share += is_bad ? 1 : 0;
      for (const std::size_t place :
           hypothesis.broken_by(input).value_or(std::vector<std::size_t>{})) {
        is_bad ? void(++trial.suspects[place]) : cleared.push_back(place);
      }
    }
    for (const std::size_t place : cleared) trial.suspects.erase(place);
    trial.share = asked == 0 ? 1 : trial.share / asked;
    return trial;
  };

  Trial trial = try_out();
  for (int tries = 0; tries < 5 && !trial.suspects.empty(); ++tries) {
    // Of those that explain as much, the one that the samples speak for most, or the widest bound.
    const auto [place, explained] =
        *std::ranges::max_element(trial.suspects, {}, [&](const auto& entry) {
          return std::pair{entry.second, traits[entry.first].last};
        });
    if (explained < 2) break;
    const Width before = std::exchange(traits[place].last, unbounded);
    const bool is_usable = hypothesis.works(as_sampled) && hypothesis.inputs(width, 6).size() == 6;
    const Trial next = is_usable ? try_out() : trial;
    if (next.share < trial.share) {
      trial = next;
    } else {
      traits[place].last = before;
      trial.suspects.erase(place);
    }
  }
}

}  // namespace gauntlet::infer
