#include "generator/shrink/shrink.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/tweak.hpp"
#include "generator/shrink/gate.hpp"
#include "generator/shrink/passes.hpp"

namespace gauntlet {
namespace {

/// The effort for inputs that no pass reaches, and what each find among them adds to it.
constexpr std::int64_t first_allowance = 120;
constexpr std::int64_t allowance_per_find = 40;
/// How many such inputs in a row may prove unworthy of a run.
constexpr int most_idle_draws = 600;

bool has_simpler_values(const Document& one, const Document& other) {
  for (FieldId field = 0; field < one.format()->fields.size(); ++field) {
    const Column& left = one.column(field);
    const Column& right = other.column(field);
    if (left.size() != right.size()) return left.size() < right.size();
    const auto [at_left, at_right] = std::mismatch(left.begin(), left.end(), right.begin());
    if (at_left != left.end()) return is_simpler(*at_left, *at_right);
  }
  return false;
}

/// Of two documents with as many bytes, the smaller has simpler values, compared field by field.
class Shrinker {
 public:
  Shrinker(Document failing, Gate& gate, const ShrinkGuide& guide, std::uint64_t seed)
      : best_(std::move(failing)),
        gate_(gate),
        rule_(guide.rule),
        dimensions_(dimensions_of(*best_.format())),
        random_(seed) {
    for (const std::vector<Pass>& passes : {guide.passes, passes_for(*best_.format())}) {
      for (const Pass& pass : passes) {
        gate.add_pass([this, pass] { pass.run(best_, std::bind_front(&Shrinker::offer, this)); });
      }
    }
    if (guide.fresh_inputs) fresh_input_ = guide.fresh_inputs(seed);
  }

  /// True when no pass can improve on the result.
  bool run() {
    bool minimal = false;
    try {
      while (!minimal) {
        minimal = gate_.run_passes();
        if (leap()) minimal = false;
      }
    } catch (const Gate::Closed&) {
      // The best input so far stands.
    }
    return minimal;
  }

 private:
  bool offer(const Document& candidate) {
    const auto work = static_cast<std::int64_t>(count_values(candidate));
    if (find_violation(candidate)) {
      gate_.refuse(work);
      return false;
    }
    const auto keeps_rule = [&](const std::string&) { return !(rule_ && rule_(candidate)); };
    if (!gate_.offer(
            {to_text(candidate), has_simpler_values(candidate, best_), work, keeps_rule})) {
      return false;
    }
    best_ = candidate;
    return true;
  }

  /// Tries to leave a local minimum: by fresh inputs, and by a cut with other changes beside it.
  bool leap() {
    for (int idle = 0; allowance_ > 0 && idle < most_idle_draws; ++idle) {
      const std::optional<Document> candidate =
          fresh_input_ && !random_.one_in(4) ? fresh_input_() : neighbour();
      if (!candidate || to_text(*candidate).size() >= gate_.best().size()) continue;
      const int runs = gate_.runs();
      const std::int64_t effort = gate_.effort();
      if (offer(*candidate)) {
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
    if (count_values(best_) > 1000) return std::nullopt;
    Draft draft(best_);
    cut_a_thing(draft, dimensions_, random_);
    for (int changes = random_.between(1, 3); changes > 0; --changes) {
      change_a_value(draft, random_);
    }
    return draft.fitted();
  }

  Document best_;
  Gate& gate_;
  const Rule& rule_;
  std::vector<Dimension> dimensions_;
  Random random_;
  std::function<Document()> fresh_input_;
  std::int64_t allowance_ = first_allowance;
};

}  // namespace

Shrunk shrink(const Document& failing, const ShrinkGuide& guide, const StillFails& still_fails,
              const ShrinkBudget& budget) {
  Gate gate(to_text(failing), still_fails, budget);
  const bool minimal = Shrinker(failing, gate, guide, budget.seed).run();
  return {gate.best(), gate.runs(), minimal};
}

}  // namespace gauntlet
