#include "runner/search/fresh_inputs.hpp"

#include <algorithm>
#include <utility>

#include "runner/process/interrupt.hpp"
#include "runner/search/stopwatch.hpp"

namespace gauntlet {

FreshInputs::FreshInputs(const Generator& generator, std::uint64_t seed, std::string scenario,
                         const Reach& reach)
    : generator_(generator), seed_(seed), scenario_(std::move(scenario)), reach_(reach) {
  if (generator.explore_under) {
    whole_ = generator.explore_under(seed, scenario_);
  } else {
    whole_ = [inputs = generator.explore(seed, scenario_)](DrawControl&) { return inputs(); };
  }
  whole_control_.should_stop = capped_control_.should_stop = [] {
    throw_if_interrupted();
    return false;
  };
}

std::optional<Trial> FreshInputs::next() {
  const Stopwatch stopwatch(time_spent_);
  std::optional<GeneratedInput> input = draw();
  if (!input) return std::nullopt;
  Trial trial = trial_of(std::move(input->scenario), std::move(input->text));
  if (input->answer) {
    trial.test.answer = Content(*std::move(input->answer));
    trial.answering = Answering::hint;
  }
  return trial;
}

std::optional<GeneratedInput> FreshInputs::draw() {
  const bool may_cap = generator_.explore_under && ++draws_ % 4 != 0;
  const auto out_of_reach = may_cap ? reach_.items_out_of_reach() : std::nullopt;
  return out_of_reach ? draw_capped(*out_of_reach) : whole_(whole_control_);
}

/// How counts turn into items depends on the format, so the cap is found by trying: it falls with
/// each input that is too large, and creeps up again.
std::optional<GeneratedInput> FreshInputs::draw_capped(std::uint64_t out_of_reach) {
  constexpr std::uint64_t draws_between_rises = 64;
  if (!capped_) capped_ = generator_.explore_under(Random(seed_).next(), scenario_);
  std::int64_t& cap = capped_control_.most_count;
  cap = std::min(cap, static_cast<std::int64_t>(out_of_reach));
  if (draws_ % draws_between_rises == 1) cap += cap / 8 + 1;
  std::optional<GeneratedInput> input = capped_(capped_control_);
  if (input && extent_of(input->text).items >= out_of_reach) {
    cap = std::max<std::int64_t>(1, cap - cap / 8 - 1);
  }
  return input;
}

}  // namespace gauntlet
