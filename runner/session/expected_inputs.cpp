#include "runner/session/expected_inputs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "generator/plain/plain.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/coverage.hpp"

namespace gauntlet {
namespace {

constexpr int inputs_of_a_reading = 300;
constexpr std::size_t longest_input = 2000;
/// Blocks passed. It is counted and not timed, so that a seed decides the search.
constexpr std::uint64_t work_for_a_reading = 15'000'000;
/// One input may reach rare code by chance, where the readings' inputs happened not to.
constexpr std::size_t telling_inputs = 3;

/// Runs the trusted program, and remembers the code that inputs within the guess have reached.
class ReachedCode {
 public:
  explicit ReachedCode(const ObservedProgram& program) : coverage_(program) {}

  bool is_all() const {
    return !reached_.empty() && std::ranges::all_of(reached_, [](auto one) { return one.second; });
  }

  void learn_from(const std::string& input) {
    for (const BlockHits& block : run(input)) reached_[block.block] |= block.hits > 0;
  }

  /// The first line on which an input runs other code, or 0.
  int new_line_of(const std::string& input) {
    for (const BlockHits& block : run(input)) {
      if (block.hits > 0 && !reached_[block.block]) return block.lines.front();
    }
    return 0;
  }

  /// Hands over different short inputs of a reading, until they have made enough work.
  void draw(const std::string& reading, const std::function<void(const std::string&)>& use) {
    std::set<std::string> drawn;
    work_ = 0;
    try {
      const ControlledStream stream =
          plain_generator(parse_format(reading), {}).explore_under(0, "");
      DrawControl control{.most_count = 30};
      for (int turn = 0; turn < inputs_of_a_reading && work_ < work_for_a_reading; ++turn) {
        const std::optional<GeneratedInput> input = stream(control);
        if (input && input->text.size() <= longest_input && drawn.insert(input->text).second)
          use(input->text);
      }
    } catch (const NoLegalInput&) {
      // Those made so far will do.
    }
  }

 private:
  std::vector<BlockHits> run(const std::string& input) {
    throw_if_interrupted();
    std::vector<BlockHits> blocks = coverage_.blocks_of(Content(input));
    for (const BlockHits& block : blocks) work_ += block.hits;
    if (coverage_.was_cut_short()) work_ += work_for_a_reading;
    return blocks;
  }

  LineCoverage coverage_;
  std::map<std::size_t, bool> reached_;
  std::uint64_t work_ = 0;
};

}  // namespace

std::vector<ExpectedStretch> expected_stretches(const Problem& problem, const Toolchain& toolchain,
                                                const FormatGuess& guess,
                                                const std::vector<LooseSample>& samples) {
  const std::vector<std::string> stretches = guess.stretches();
  if (stretches.empty() || !problem.reference_program || problem.start_referee) return {};
  const std::optional<ObservedProgram> observed =
      observed_build(toolchain, problem.reference_program(), problem.reference_limits);
  if (!observed) return {};
  ReachedCode code(*observed);
  for (const LooseSample& sample : samples) {
    if (sample.input.size() <= longest_input) code.learn_from(sample.input);
  }
  for (const std::string& reading : guess.readings) {
    if (!code.is_all()) code.draw(reading, std::bind_front(&ReachedCode::learn_from, &code));
  }
  if (code.is_all()) return {};
  const FormatPtr widest = parse_format(guess.readings.back());
  std::vector<ExpectedStretch> expected;
  for (const std::string& stretch : stretches) {
    std::size_t beyond = 0;
    std::vector<int> lines;
    code.draw(stretch, [&](const std::string& input) {
      if (!validate_input(widest, {}, input).violation) return;
      ++beyond;
      if (const int line = code.new_line_of(input); line > 0) lines.push_back(line);
    });
    if (!lines.empty() && lines.size() >= std::min(telling_inputs, beyond))
      expected.push_back({stretch, lines.front()});
  }
  return expected;
}

}  // namespace gauntlet
