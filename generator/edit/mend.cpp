#include "generator/edit/mend.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "generator/edit/order.hpp"
#include "generator/edit/roles.hpp"
#include "reference/format/cells.hpp"

namespace gauntlet {
namespace {

bool is_mended(const Constraint& rule) {
  return rule.is_about_cells() ||
         (rule.kind == Constraint::Kind::sum && rule.low.value != any_value.low);
}

/// Meets one rule in one run.
class Mender {
 public:
  Mender(Draft& draft, const Constraint& rule, SequenceId sequence, std::size_t run, Random& random)
      : draft_(draft),
        rule_(rule),
        rules_(draft.format().sequences[sequence].constraints),
        id_(rule.fields[0]),
        field_(draft.format().fields[id_]),
        values_(draft.column(id_)),
        at_(draft.bindings_in(draft.format().sequences[sequence].parent, run)),
        cells_(draft.format(), draft.layout(), id_, sequence, draft.layout().run(sequence, run),
               at_),
        all_(cells_.all()),
        random_(random) {}

  void mend(Mending mending) {
    using enum Constraint::Kind;
    if (all_.size() == 0) return;
    switch (rule_.kind) {
      case sum: return meet_sum();
      case unique:
        return make_distinct(std::span(values_).subspan(all_.begin, all_.size()),
                             draft_.range(id_, all_.begin), Items{0, all_.size()}.listed());
      case balanced: return balance();
      case matched: return match();
      case without: return break_banned_texts();
      case count: return meet_count(mending);
      case symmetric: return mirror();
      default: return fix_cells();
    }
  }

 private:
  Range limits() const { return {rule_.low.evaluate(at_), rule_.high.evaluate(at_)}; }

  std::vector<std::size_t> shuffled(std::vector<std::size_t> cells) {
    random_.shuffle(cells);
    return cells;
  }

  /// Whether a count depends on the cells that hold this value.
  bool is_counted(std::int64_t value) const {
    return std::ranges::any_of(rules_, [&](const Constraint& rule) {
      return rule.kind == Constraint::Kind::count && rule.fields[0] == id_ && rule.lists(value) &&
             rule.high.value != max_input_items;
    });
  }

  /// A value within the bounds that no rule counts, or else one that this rule does not list.
  std::int64_t filler(std::size_t cell) {
    const Range range = draft_.range(id_, cell);
    std::int64_t unlisted = range.low;
    for (int tries = 0; tries < 40 && !range.empty(); ++tries) {
      const std::int64_t value = tries < 2 ? values_[random_.between(all_.begin, all_.end - 1)]
                                           : random_.between(range.low, range.high);
      if (!range.contains(value) || rule_.lists(value)) continue;
      if (!is_counted(value)) return value;
      unlisted = value;
    }
    return unlisted;
  }

  void fix_cells() {
    for (std::size_t cell = all_.begin; cell < all_.end; ++cell) {
      std::int64_t& value = values_[cell];
      if (cells_.is_fixed_by(rule_, cell)) {
        if (!rule_.lists(value)) value = random_.pick(rule_.values);
      } else if (field_.is_mark(value) && !cells_.admits_mark(cell, value)) {
        value = filler(cell);
      }
    }
  }

  void meet_count(Mending mending) {
    std::vector<std::size_t> holding;
    std::vector<std::size_t> others;
    std::int64_t times = 0;
    for (std::size_t cell = all_.begin; cell < all_.end; ++cell) {
      const bool holds = rule_.lists(values_[cell]);
      times += holds ? 1 : 0;
      if (!cells_.is_fixed(cell)) (holds ? holding : others).push_back(cell);
    }
    const Range allowed = limits();
    if (allowed.empty()) return;
    std::int64_t wanted = allowed.nearest(times);
    if (mending == Mending::anew && (wanted != times || field_.is_mark(rule_.values[0]))) {
      const std::int64_t most = allowed.nearest(std::max<Wide>(times, all_.size() / 3));
      wanted = random_.one_in(3) ? most : random_.between(allowed.low, most);
    }
    if (wanted == times) return;
    for (const std::size_t cell : shuffled(std::move(holding))) {
      if (times <= wanted) break;
      values_[cell] = filler(cell);
      --times;
    }
    // The first cell with each value goes last, since another rule may need it.
    others = shuffled(std::move(others));
    Column needed;
    for (const Constraint& rule : rules_) {
      if (rule.kind == Constraint::Kind::count)
        needed.insert(needed.end(), rule.values.begin(), rule.values.end());
    }
    std::vector<std::size_t> last_resort;
    for (const std::size_t cell : others) {
      if (times >= wanted) return;
      if (std::erase(needed, values_[cell]) > 0 || is_counted(values_[cell])) {
        last_resort.push_back(cell);
      } else {
        values_[cell] = random_.pick(rule_.values);
        ++times;
      }
    }
    for (const std::size_t cell : last_resort) {
      if (times++ < allowed.low) values_[cell] = random_.pick(rule_.values);
    }
  }

  void meet_sum() {
    if (field_.kind != Field::Kind::number) return;
    const Wide total =
        std::accumulate(values_.data() + all_.begin, values_.data() + all_.end, Wide{0});
    const Range allowed = limits();
    Wide lack = total > any_value.high && allowed.high == any_value.high
                    ? 0
                    : allowed.nearest(total) - total;
    if (lack == 0) return;
    const std::vector<std::size_t> cells = shuffled(all_.listed());
    // Each cell takes its share, and then all that it can.
    for (const bool shares : {true, false}) {
      for (std::size_t turn = 0; turn < cells.size() && lack != 0; ++turn) {
        std::int64_t& value = values_[cells[turn]];
        const Wide share = shares ? lack / static_cast<Wide>(cells.size() - turn) : lack;
        const std::int64_t moved = draft_.range(id_, cells[turn]).nearest(value + share);
        lack -= Wide{moved} - std::exchange(value, moved);
      }
    }
  }

  void balance() {
    Column open;
    for (std::size_t cell = all_.begin; cell < all_.end; ++cell) {
      std::int64_t& value = values_[cell];
      if (open.empty() || (value % 2 == 0 && open.size() < all_.end - cell)) {
        open.push_back(value -= value % 2);
      } else {
        value = open.back() + 1;
        open.pop_back();
      }
    }
  }

  void match() {
    std::int64_t open = 0;
    for (std::size_t cell = all_.begin; cell < all_.end; ++cell) {
      std::int64_t& value = values_[cell];
      if (value == rule_.values[1] && open == 0) value = rule_.values[0];
      open += value == rule_.values[0] ? 1 : value == rule_.values[1] ? -1 : 0;
    }
  }

  void break_banned_texts() {
    const std::size_t size = rule_.values.size();
    for (std::size_t end = all_.begin + size; end <= all_.end; ++end) {
      if (std::equal(rule_.values.begin(), rule_.values.end(), values_.data() + end - size)) {
        values_[end - 1] = rule_.values.back() == 0 ? field_.extent.nearest(1) : 0;
      }
    }
  }

  void mirror() {
    for (std::size_t cell = all_.begin; cell < all_.end; ++cell) {
      if (const auto image = cells_.mirror(cell); image && *image > cell)
        values_[*image] = values_[cell];
    }
  }

  Draft& draft_;
  const Constraint& rule_;
  const std::vector<Constraint>& rules_;
  FieldId id_;
  const Field& field_;
  Column& values_;
  Bindings at_;
  Cells cells_;
  Items all_;
  Random& random_;
};

}  // namespace

std::optional<std::int64_t> nearest_allowed(const Format& format, FieldId field, Range range,
                                            std::int64_t wanted, Bindings& at) {
  // No gap between two primes of 64 bits is as wide.
  constexpr Wide widest_gap = 1600;
  constexpr Wide few_steps = 16;
  const auto holds = [&](Wide value) {
    if (!range.contains(value)) return false;
    at.values[field] = static_cast<std::int64_t>(value);
    return format.fields[field].condition->evaluate(at) != 0;
  };
  wanted = range.nearest(wanted);
  std::optional<std::int64_t> far;
  for (Wide step = 0; step <= std::min(widest_gap, range.size()); ++step) {
    if (holds(wanted - step) || holds(wanted + step)) return at.values[field];
    if (step != few_steps) continue;
    // A condition such as `a * b <= 1000` holds from one end of the range up to some point, and one
    // such as `prime(p)` only here and there, where halving would end far away.
    for (Wide good : {range.nearest(0), range.low, range.high}) {
      if (!holds(good)) continue;
      for (Wide bad = wanted; bad - good > 1 || good - bad > 1;) {
        const Wide middle = (good + bad) / 2;
        (holds(middle) ? good : bad) = middle;
      }
      far = static_cast<std::int64_t>(good);
      const Wide inwards = good < wanted ? -1 : 1;
      if (holds(good + inwards) && holds(good + 2 * inwards)) return far;
      break;
    }
  }
  return far;
}

bool needs_mending(const Format& format) {
  return std::ranges::any_of(format.sequences, [](const Sequence& sequence) {
    return std::ranges::any_of(sequence.constraints, is_mended);
  });
}

void mend(Draft& draft, Mending mending, Random& random) {
  const Format& format = draft.format();
  for (SequenceId id = format.sequences.size(); id-- > 1;) {
    std::vector<const Constraint*> rules;
    for (const Constraint& rule : format.sequences[id].constraints) {
      if (is_mended(rule)) rules.push_back(&rule);
    }
    // The kinds are listed so that a later one spoils an earlier one least.
    std::ranges::stable_sort(rules, {}, &Constraint::kind);
    for (const Constraint* rule : rules) {
      for (std::size_t run = 0; run < draft.layout().runs(id); ++run) {
        Mender(draft, *rule, id, run, random).mend(mending);
      }
    }
  }
}

}  // namespace gauntlet
