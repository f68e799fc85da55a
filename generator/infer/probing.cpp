#include <algorithm>

#include "generator/infer/hypothesis.hpp"
#include "generator/infer/spread.hpp"

// A validator knows the true bounds, and they are mostly round numbers. So each field in turn is
// held near ever larger ones, until the validator objects.

namespace gauntlet::infer {
namespace {

constexpr std::size_t most_probed_bytes = 4 << 20;
constexpr std::int64_t most_probed_count = 1'000'000;

class BoundProber {
 public:
  BoundProber(const Hypothesis& hypothesis, const std::function<bool(std::string_view)>& is_legal)
      : hypothesis_(hypothesis), table_(hypothesis.table()), is_legal_(is_legal) {}

  std::string run(std::span<const Width> widths) {
    const auto passes = [&](Width width) {
      const std::vector<std::string> inputs = hypothesis_.inputs(width, 12);
      return 3 * std::ranges::count_if(inputs, is_legal_) > std::ssize(inputs);
    };
    // The last is a leap in the dark, which these probes are to replace.
    while (widths.size() > 1 && (widths.back() == unbounded || !passes(widths.back())))
      widths = widths.first(widths.size() - 1);
    width_ = widths.back();
    // Values come first, since a long list may need many different ones.
    for (const bool sizes : {false, true}) {
      for (NodeId id = 1; id < table_.size(); ++id) {
        if (!has_own_bound(id) || is_size(id) != sizes) continue;
        probe(id, Trait::Kind::high);
        probe(id, Trait::Kind::low);
      }
    }
    return hypothesis_.reading(width_, bounds_);
  }

 private:
  bool is_size(NodeId id) const { return !table_.node(id).is_integer() || table_.is_count(id); }

  bool has_own_bound(NodeId id) const {
    const auto highs = [&](bool is_constant) {
      return std::ranges::any_of(hypothesis_.findings().traits, [&](const Trait& trait) {
        return trait.node == id && trait.kind == Trait::Kind::high && trait.last >= width_ &&
               (is_constant ? trait.text.empty() : !trait.text.empty() && !trait.yields);
      });
    };
    return table_.node(id).places == 0 && !table_[id].values.empty() && highs(true) &&
           !highs(false);
  }

  static Trait bound(NodeId id, Trait::Kind side, std::int64_t value) {
    return {.node = id, .kind = side, .value = value};
  }

  /// 0, 1, 2, 3, 5, 10, 20, 30, 50 and so on, or their negatives, from beyond the samples' values.
  std::vector<std::int64_t> rungs_for(NodeId id, Trait::Kind side) const {
    const Range seen = Spread(table_[id].values).range;
    std::vector<std::int64_t> round;
    for (int power = 0; power <= 18; ++power) {
      for (const std::int64_t lead : {1, 2, 3, 5}) {
        if (power < 18 || lead == 1) round.push_back(lead * ten_to(power));
      }
    }
    std::vector<std::int64_t> rungs;
    if (side == Trait::Kind::low) {
      rungs = {2, 1, 0};
      if (!is_size(id)) std::ranges::transform(round, std::back_inserter(rungs), std::negate{});
      std::erase_if(rungs, [&](std::int64_t rung) { return rung >= seen.low; });
    } else {
      std::ranges::copy_if(round, std::back_inserter(rungs), [&](std::int64_t rung) {
        return rung > seen.high && (!is_size(id) || rung <= most_probed_count);
      });
    }
    return rungs;
  }

  /// The bytes of a legal input in which a node's values are all near `value`, if one can be made.
  std::optional<std::size_t> legal_near(NodeId id, std::int64_t value) const {
    constexpr int tries = 3;
    // Items that must differ need some room.
    const std::int64_t near = table_[id].home == 0 || is_size(id) ? value : value - value / 4;
    std::vector<Trait> bounds = bounds_;
    std::erase_if(bounds, [id](const Trait& known) { return known.node == id; });
    bounds.push_back(bound(id, Trait::Kind::low, std::min(near, value)));
    bounds.push_back(bound(id, Trait::Kind::high, std::max(near, value)));
    for (const std::string& input :
         hypothesis_.inputs(width_, is_size(id) && value > 1000 ? 1 : tries, bounds)) {
      if (is_legal_(input)) return input.size();
    }
    return std::nullopt;
  }

  void probe(NodeId id, Trait::Kind side) {
    const std::vector<std::int64_t> rungs = rungs_for(id, side);
    auto refused = rungs.begin();
    if (is_size(id)) {
      // One by one, since only the last input shows how large the next would be.
      for (std::size_t bytes = 0; refused != rungs.end() && bytes < most_probed_bytes; ++refused) {
        const std::optional<std::size_t> legal = legal_near(id, *refused);
        if (!legal) break;
        bytes = *legal;
      }
    } else {
      refused = std::ranges::partition_point(
          rungs, [&](std::int64_t rung) { return legal_near(id, rung).has_value(); });
    }
    if (refused != rungs.begin()) bounds_.push_back(bound(id, side, *std::prev(refused)));
  }

  const Hypothesis& hypothesis_;
  const Table& table_;
  const std::function<bool(std::string_view)>& is_legal_;
  Width width_ = as_sampled;
  std::vector<Trait> bounds_;
};

}  // namespace

std::string reading_by_validator(const Hypothesis& hypothesis, std::span<const Width> widths,
                                 const std::function<bool(std::string_view)>& is_legal) {
  return BoundProber(hypothesis, is_legal).run(widths);
}

}  // namespace gauntlet::infer
