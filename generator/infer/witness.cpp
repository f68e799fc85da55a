#include <algorithm>
#include <map>
#include <utility>

#include "generator/infer/hypothesis.hpp"

// How much of its input a program took cannot be seen from outside, since it reads in blocks. But
// a program that wanted more changes its answer when more is added, and one that wanted less never
// minds when the last line is left out.

namespace gauntlet::infer {
namespace {

constexpr std::chrono::milliseconds time_for_layouts{800};
constexpr std::chrono::milliseconds time_in_all{1200};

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
  const auto few = std::min<std::size_t>(evidence.samples.size(), 3);
  reads_to_the_end_ = std::ranges::any_of(std::span(evidence.samples).first(few), reads_on);
}

bool Witness::is_tired() const { return spent_ >= time_for_layouts; }

std::optional<std::string> Witness::answer(const std::string& input) {
  Reaction reaction = evidence_.trusted(input);
  spent_ += reaction.time;
  return std::move(reaction.output);
}

bool Witness::objects_to(const std::string& input) {
  if (evidence_.is_legal) return !evidence_.is_legal(input);
  const std::optional<std::string> plain = answer(input);
  return !plain || (!reads_to_the_end_ && plain != answer(with_more(input)));
}

double Witness::doubt(const Hypothesis& hypothesis) {
  if (!evidence_.trusted) return 0;
  const std::chrono::microseconds until = spent_ + time_for_layouts / 4;
  double objections = 0;
  double ignored = 0;
  double asked = 0;
  for (const std::string& input : hypothesis.inputs(rounded, 10)) {
    if (spent_ >= until) break;
    ++asked;
    const std::optional<std::string> plain = answer(input);
    if (!plain || (!reads_to_the_end_ && plain != answer(with_more(input)))) {
      ++objections;
    } else if (asked <= 6 && !has_sentinel(hypothesis.layout())) {
      const std::optional<std::string> cut = answer(without_last_line(input));
      ignored += cut == plain ? 1 : 0;
    }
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
