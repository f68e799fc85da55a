#include "runner/session/expected_inputs.hpp"

#include <algorithm>
#include <set>

#include "generator/plain/plain.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/coverage.hpp"

namespace gauntlet {
namespace {

constexpr int inputs_of_a_reading = 300;
constexpr std::size_t longest_input = 2000;
/// Lines passed, in all. It is counted and not timed, so that a seed decides the search.
constexpr std::uint64_t most_work = 50'000'000;
/// One input may reach a rare line by chance, where the readings' inputs happened not to.
constexpr std::ptrdiff_t telling_inputs = 3;

std::set<std::string> short_inputs_of(const std::string& reading) {
  std::set<std::string> inputs;
  try {
    const ControlledStream stream = plain_generator(parse_format(reading), {}).explore_under(0, "");
    DrawControl control{.most_count = 30};
    for (int drawn = 0; drawn < inputs_of_a_reading; ++drawn) {
      std::optional<GeneratedInput> input = stream(control);
      if (input && input->text.size() <= longest_input) inputs.insert(std::move(input->text));
    }
  } catch (const NoLegalInput&) {
    // Those made so far will do.
  }
  return inputs;
}

class UnreachedLines {
 public:
  explicit UnreachedLines(const ObservedProgram& program) : coverage_(program) {}

  /// Whether there may be a line that has not run, and there is work left to look for it.
  bool remain() const {
    return work_ < most_work && !coverage_.was_cut_short() &&
           (known_.empty() ||
            std::ranges::any_of(known_, [](auto line) { return line.second == 0; }));
  }

  void learn_from(const std::string& input) {
    if (!remain()) return;
    for (const auto& [line, hits] : run(input)) known_[line] += hits;
  }

  bool are_reached_by(const std::string& input) {
    return remain() && std::ranges::any_of(run(input), [&](const auto& line) {
             return line.second > 0 && known_[line.first] == 0;
           });
  }

 private:
  LineHits run(const std::string& input) {
    throw_if_interrupted();
    LineHits hits = coverage_.lines_of(Content(input));
    for (const auto& line : hits) work_ += line.second;
    return hits;
  }

  LineCoverage coverage_;
  LineHits known_;
  std::uint64_t work_ = 0;
};

}  // namespace

std::vector<std::string> expected_stretches(const Problem& problem, const Toolchain& toolchain,
                                            const FormatGuess& guess,
                                            const std::vector<LooseSample>& samples) {
  const std::vector<std::string> stretches = guess.stretches();
  if (stretches.empty() || !problem.reference_program || problem.start_referee) return {};
  const std::optional<ObservedProgram> observed =
      observed_build(toolchain, problem.reference_program(), problem.reference_limits);
  if (!observed) return {};
  UnreachedLines lines(*observed);
  for (const LooseSample& sample : samples) lines.learn_from(sample.input);
  for (const std::string& reading : guess.readings) {
    if (!lines.remain()) return {};
    for (const std::string& input : short_inputs_of(reading)) lines.learn_from(input);
  }
  const FormatPtr widest = parse_format(guess.readings.back());
  std::vector<std::string> expected;
  for (const std::string& stretch : stretches) {
    if (!lines.remain()) break;
    std::vector<std::string> beyond;
    for (const std::string& input : short_inputs_of(stretch)) {
      if (validate_input(widest, {}, input).violation) {
        beyond.push_back(input);
      } else {
        lines.learn_from(input);
      }
    }
    const auto reaching = std::ranges::count_if(
        beyond, [&](const std::string& input) { return lines.are_reached_by(input); });
    if (reaching > 0 && reaching >= std::min(telling_inputs, std::ssize(beyond)))
      expected.push_back(stretch);
  }
  return expected;
}

}  // namespace gauntlet
