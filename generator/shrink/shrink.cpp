#include "generator/shrink/shrink.hpp"

#include <utility>

#include "generator/edit/tweak.hpp"
#include "generator/shrink/gate.hpp"
#include "generator/shrink/passes.hpp"

namespace gauntlet {
namespace {

/// The runs that a pass may at first spend in vain before the others get their turn.
constexpr std::int64_t first_patience = 12;
/// The effort for inputs that no pass reaches, and what each find among them adds to it.
constexpr std::int64_t first_allowance = 120;
constexpr std::int64_t allowance_per_find = 40;
/// How many such inputs in a row may prove unworthy of a run.
constexpr int most_idle_draws = 600;

class Shrinker {
 public:
  Shrinker(Gate& gate, const ShrinkGuide& guide, std::uint64_t seed)
      : gate_(gate), dimensions_(dimensions_of(*gate.best().format())), random_(seed) {
    for (const Pass& pass : guide.passes) turns_.push_back({pass});
    for (Pass& pass : passes_for(*gate.best().format())) turns_.push_back({std::move(pass)});
    if (guide.fresh_inputs) fresh_input_ = guide.fresh_inputs(seed);
  }

  /// True when no pass can improve on the result.
  bool run() {
    bool minimal = false;
    try {
      while (!minimal) {
        minimal = run_passes();
        if (leap()) minimal = false;
      }
    } catch (const Gate::Closed&) {
      // The best input so far stands.
    }
    return minimal;
  }

 private:
  struct Turn {
    Pass pass;
    std::int64_t patience = first_patience;
  };
  struct OutOfPatience {};

  /// Goes round the passes until none gains. False if one of them was stopped short.
  bool run_passes() {
    bool thorough = true;
    for (std::size_t next = 0, idle = 0; idle < turns_.size(); ++next) {
      const int gains_before = gains_;
      const bool finished = take_turn(turns_[next % turns_.size()]);
      const bool gained = gains_ > gains_before;
      thorough = gained || (thorough && finished);
      idle = gained ? 0 : idle + 1;
    }
    return thorough;
  }

  /// A pass that is stopped short gets twice as long next time, and repeats its start for free.
  bool take_turn(Turn& turn) {
    std::int64_t last_gain = gate_.effort();
    try {
      turn.pass.run(gate_.best(), [&](const Document& candidate) {
        if (gate_.effort() - last_gain >= turn.patience) throw OutOfPatience{};
        if (!gate_.offer(candidate)) return false;
        last_gain = gate_.effort();
        ++gains_;
        return true;
      });
    } catch (const OutOfPatience&) {
      turn.patience *= 2;
      return false;
    }
    return true;
  }

  /// Tries to leave a local minimum: by fresh inputs, and by a cut with other changes beside it.
  bool leap() {
    for (int idle = 0; allowance_ > 0 && idle < most_idle_draws; ++idle) {
      const std::optional<Document> candidate =
          fresh_input_ && !random_.one_in(4) ? fresh_input_() : neighbour();
      if (!candidate || to_text(*candidate).size() >= gate_.best_text().size()) continue;
      const int runs = gate_.runs();
      const std::int64_t effort = gate_.effort();
      if (gate_.offer(*candidate)) {
        allowance_ += allowance_per_find;
        return true;
      }
      allowance_ -= gate_.effort() - effort;
      if (gate_.runs() > runs) idle = 0;
    }
    return false;
  }

  /// Chance is no help with a large input, so that has no neighbours.
  std::optional<Document> neighbour() {
    if (count_values(gate_.best()) > 1000) return std::nullopt;
    Draft draft(gate_.best());
    cut_a_thing(draft, dimensions_, random_);
    for (int changes = random_.between(1, 3); changes > 0; --changes) {
      change_a_value(draft, random_);
    }
    return draft.fitted();
  }

  Gate& gate_;
  std::vector<Dimension> dimensions_;
  Random random_;
  std::vector<Turn> turns_;
  std::function<Document()> fresh_input_;
  int gains_ = 0;
  std::int64_t allowance_ = first_allowance;
};

}  // namespace

Shrunk shrink(const Document& failing, const ShrinkGuide& guide, const StillFails& still_fails,
              const ShrinkBudget& budget) {
  Gate gate(failing, guide.rule, still_fails, budget);
  const bool minimal = Shrinker(gate, guide, budget.seed).run();
  return {gate.best_text(), gate.runs(), minimal};
}

}  // namespace gauntlet
