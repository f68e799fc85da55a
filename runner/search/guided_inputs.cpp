#include "runner/search/guided_inputs.hpp"

#include <future>
#include <utility>

#include "runner/process/interrupt.hpp"
#include "runner/search/costly.hpp"

namespace gauntlet {
namespace {

// The stages of a search, by the number of inputs before each.
constexpr std::uint64_t edits_from = 192;
constexpr std::uint64_t observing_from = 1024;
constexpr std::uint64_t costly_inputs_at = 4096;

// Of each batch, once the programs are observed. The plain build keeps a share, since an optimiser
// can bring out a fault, and so do fresh inputs, since edits stay near what they start from.
constexpr std::uint64_t plain_in_a_batch = 8;
constexpr std::uint64_t fresh_in_a_batch = 12;

Dictionary constants_of(const Problem& problem, const Contestant& contestant) {
  Dictionary dictionary;
  if (contestant.origin) add_constants(dictionary, contestant.origin->program);
  if (problem.reference_program) add_constants(dictionary, problem.reference_program());
  return dictionary;
}

/// Nothing if it cannot be observed, or does so much on every input that observing would not pay.
std::optional<Watched> watched(const Toolchain& toolchain, const Program& program,
                               const Limits& limits, const Content& small_input) {
  constexpr std::uint64_t most_fixed_work = 10'000'000;
  constexpr std::uint64_t work_for_an_input = 2'000'000;
  std::optional<ObservedProgram> observed = observed_build(toolchain, program, limits);
  if (!observed) return std::nullopt;
  const Observation least = Observer(*observed, most_fixed_work).observe(small_input);
  if (least.work == 0 || least.cut_short) return std::nullopt;
  return Watched{*std::move(observed), 2 * least.work + work_for_an_input};
}

}  // namespace

bool can_edit_inputs(const Problem& problem) {
  return problem.format && problem.checker.validate &&
         (problem.generator.explore_under || problem.run_validators);
}

GuidedInputs::GuidedInputs(const Problem& problem, const Contestant& contestant,
                           const SearchOptions& options, FreshInputs& fresh, ObservedPair& observed)
    : problem_(problem),
      contestant_(contestant),
      options_(options),
      fresh_(fresh),
      observed_(observed),
      guide_(problem.format, constants_of(problem, contestant), options.seed) {}

std::optional<Trial> GuidedInputs::next() {
  const std::uint64_t turn = turn_++;
  if (turn == observing_from) start_observing(first_input_);
  if (turn == edits_from) add_examples();
  if (turn == edits_from || turn == observing_from) queue_earlier_inputs();
  if (turn == costly_inputs_at) queue_costly_inputs();
  if (!queued_.empty()) {
    Trial trial = std::move(queued_.front());
    queued_.pop_front();
    return observed(std::move(trial));
  }

  const std::uint64_t place = turn % inputs_in_a_batch;
  const std::uint64_t fresh = turn < observing_from ? inputs_in_a_batch / 2 : fresh_in_a_batch;
  std::optional<Trial> trial = turn >= edits_from && place >= fresh ? edited() : std::nullopt;
  if (!trial) trial = fresh_.next();
  if (trial && turn == 0) first_input_ = trial->test.input;
  return trial && place >= plain_in_a_batch ? observed(*std::move(trial)) : trial;
}

void GuidedInputs::hear(const Trial& trial) {
  if (trial.answering == Answering::too_slow) repeatable_ = false;
  if (trial.failed() || !trial.has_answer() || trial.test.input.size().count > largest_guided_input)
    return;
  constexpr std::size_t most_of_an_answer = 4096;
  guide_.hear(trial.test.input.text(), trial.test.answer.head(most_of_an_answer),
              trial.observations);
}

void GuidedInputs::start_observing(const Content& small_input) {
  if (!contestant_.origin || !contestant_.start_warm) return;
  const Toolchain& toolchain = contestant_.origin->toolchain;
  const Preparation preparation;
  auto reference = std::async(options_.jobs > 1 ? std::launch::async : std::launch::deferred, [&] {
    if (!problem_.reference_program) return std::optional<Watched>();
    return watched(toolchain, problem_.reference_program(), problem_.reference_limits, small_input);
  });
  observed_.submission =
      watched(toolchain, contestant_.origin->program, contestant_.limits, small_input);
  observed_.reference = reference.get();
}

void GuidedInputs::add_examples() {
  constexpr std::size_t most_examples = 16;
  for (const std::string& input : options_.examples) {
    if (examples_.size() == most_examples) break;
    if (input.size() > largest_guided_input || problem_.checker.validate(input).violation) continue;
    guide_.add_example(examples_.emplace_back(input));
  }
}

void GuidedInputs::queue_earlier_inputs() {
  const auto queue = [this](const std::vector<std::string>& inputs, const char* name) {
    const std::size_t before = queued_.size();
    for (const std::string& input : inputs) {
      if (!problem_.checker.validate(input).violation) queued_.push_back(trial_of(name, input));
    }
    return queued_.size() > before;
  };
  queue(examples_, "guided");
  queue(options_.carried, "guided");
  if (queue(options_.corpus, "corpus")) repeatable_ = false;
}

void GuidedInputs::queue_costly_inputs() {
  if (!observed_.submission || !options_.run_alone) return;
  const CostlySearch little{
      .seed = options_.seed, .runs = 400, .most_work = 40'000'000, .finalists = 6};
  constexpr std::size_t most_tried = 2;
  for (const CostlyInput& costly :
       find_costly_inputs(problem_, observed_.submission->program, little).inputs) {
    if (queued_.size() == most_tried) break;
    if (auto input = legal_text(problem_, resized(costly, largest_bound(*problem_.format)))) {
      queued_.push_back(trial_of("costly", *std::move(input)));
    }
  }
}

std::optional<Trial> GuidedInputs::edited() {
  constexpr int most_tries = 8;
  constexpr int most_rejections = 2;
  for (int tries = 0, rejections = 0; tries < most_tries && rejections < most_rejections; ++tries) {
    std::optional<std::string> input = guide_.propose();
    if (!input || !proposed_.insert(*input)) continue;
    if (!problem_.checker.validate(*input).violation) return trial_of("guided", *std::move(input));
    ++rejections;
    ++rejected_;
  }
  return std::nullopt;
}

Trial GuidedInputs::observed(Trial trial) const {
  const bool is_small = trial.test.input.size().count <= largest_guided_input;
  if (is_small && (observed_.submission || observed_.reference)) trial.observations.resize(2);
  return trial;
}

}  // namespace gauntlet
