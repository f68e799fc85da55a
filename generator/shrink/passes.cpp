#include "generator/shrink/passes.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "generator/shrink/cut.hpp"
#include "generator/shrink/gate.hpp"

namespace gauntlet {
namespace {

/// The best input as a pass sees it, which follows the edits that the gate accepts.
class Workbench {
 public:
  Workbench(Document best, const Offer& offer) : best_(std::move(best)), offer_(offer) {}

  const Draft& best() const { return best_; }

  template <typename Edit>
  bool attempt(Edit edit) {
    Draft draft = best_;
    edit(draft);
    std::optional<Document> candidate = draft.fitted();
    if (!candidate || !offer_(*candidate)) return false;
    best_ = Draft(*std::move(candidate));
    return true;
  }

 private:
  Draft best_;
  const Offer& offer_;
};

Wide magnitude_of(Wide value) { return value < 0 ? -value : value; }

std::int64_t with_sign_of(std::int64_t value, Wide magnitude) {
  return any_value.nearest(value < 0 ? -magnitude : magnitude);
}

/// The next size of block to try: the greatest power of two below `size`.
std::int64_t finer(std::int64_t size) {
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size - 1)));
}

/// Seeks the least number from `floor` up to `start` that `accepts` takes.
template <typename Accepts>
void descend(Wide start, Wide floor, Accepts accepts) {
  Wide refused = floor - 1;
  while (refused < floor + 2) {
    if (++refused >= start || accepts(refused)) return;
  }
  // Three runs tell a value that is at its least already, which spares a search in each round.
  Wide accepted = start;
  for (const Wide probe : {start / 2, start - 1, start - 2}) {
    if (accepted == start && probe > refused && accepts(probe)) accepted = probe;
  }
  if (accepted == start) return;
  while (accepted - refused > 1) {
    const auto bits = [](Wide value) { return std::bit_width(static_cast<std::uint64_t>(value)); };
    const Wide middle = accepted > 8 * refused ? Wide{1} << (bits(refused) + bits(accepted)) / 2
                                               : (refused + accepted) / 2;
    (accepts(middle) ? accepted : refused) = middle;
  }
}

/// Cuts all things that may go, then blocks of them from the end, down to one at a time.
void cut_blocks(Workbench& bench, const Dimension& dimension, References references) {
  const auto sizes = [&]() -> const Column& { return bench.best().column(dimension.field); };
  for (std::size_t place = 0; place < sizes().size(); ++place) {
    const auto spare = [&] {
      return place < sizes().size() ? spare_things(bench.best(), dimension, place) : 0;
    };
    // A wide board with little on it is narrowed in far fewer runs by sliding.
    std::int64_t named = 0;
    for (const FieldId field : dimension.references)
      named += std::ssize(bench.best().column(field));
    if (dimension.counted.empty() && spare() > 2 * named) continue;

    for (std::int64_t count = spare(); count > 0; count = finer(count)) {
      for (std::int64_t end = INT64_MAX; end > 0 && count <= spare();) {
        const std::int64_t things = sizes()[place];
        const Cut cut{place, std::max(count, std::min(end, things)) - count, count, references};
        const bool worked = bench.attempt([&](Draft& draft) { apply_cut(draft, dimension, cut); });
        // Pairs such as "()" often go only together, wherever they start.
        const bool overlaps = !worked && count == 2 && things <= 12 && cut.first > 0;
        end = cut.first + (overlaps ? 1 : 0);
      }
    }
  }
}

/// Folds an item into the next one, which takes on its amount of `field`.
void add_up_neighbours(Workbench& bench, const Dimension& dimension, FieldId field) {
  const Format& format = bench.best().format();
  const SequenceId sequence = format.fields[field].sequence;
  for (std::size_t item = bench.best().column(field).size(); item-- > 1;) {
    const Draft& best = bench.best();
    if (item >= best.column(field).size()) continue;
    const Items run =
        best.layout().run(sequence, best.holder(format.sequences[sequence].parent, sequence, item));
    const Wide total = Wide{best.column(field)[item - 1]} + best.column(field)[item];
    const std::size_t place = best.holder(format.fields[dimension.field].sequence, sequence, item);
    if (item == run.begin || !best.range(field, item).contains(total) ||
        spare_things(best, dimension, place) == 0) {
      continue;
    }
    bench.attempt([&](Draft& draft) {
      draft.column(field)[item] = static_cast<std::int64_t>(total);
      apply_cut(draft, dimension, {place, static_cast<std::int64_t>(item - 1 - run.begin)});
    });
  }
}

/// Sets blocks of a column to the value nearest zero, and then lowers each value that is left.
void lower_values(Workbench& bench, FieldId field) {
  const Range free = unmarked_range(bench.best().format(), field);
  const std::int64_t simplest = bench.best().format().fields[field].extent.nearest(0);
  const auto values = [&]() -> const Column& { return bench.best().column(field); };
  const auto can_fall = [&](std::int64_t value) {
    return value != simplest && free.contains(value);
  };
  for (std::int64_t count = std::ssize(values()); count > 1; count = finer(count)) {
    for (std::int64_t first = 0; first < std::ssize(values()); first += count) {
      const std::int64_t end = std::min(first + count, std::ssize(values()));
      if (std::none_of(values().begin() + first, values().begin() + end, can_fall)) continue;
      bench.attempt([&](Draft& draft) {
        Column& column = draft.column(field);
        std::replace_if(column.begin() + first, column.begin() + end, can_fall, simplest);
      });
    }
  }
  for (std::size_t item = 0; item < values().size(); ++item) {
    if (!can_fall(values()[item])) continue;
    const auto set = [&](std::int64_t value) {
      return item < values().size() &&
             bench.attempt([&](Draft& draft) { draft.column(field)[item] = value; });
    };
    const Range range = bench.best().range(field, item);
    std::int64_t value = values()[item];
    if (value < 0 && range.high > 0 && set(range.nearest(-Wide{value}))) {
      value = range.nearest(-Wide{value});
    }
    descend(magnitude_of(value), magnitude_of(range.nearest(0)),
            [&](Wide magnitude) { return set(with_sign_of(value, magnitude)); });
  }
}

/// Lowers the values of some fields together, so that what was equal stays equal.
class Slide {
 public:
  Slide(Workbench& bench, const std::vector<FieldId>& fields) : bench_(bench), fields_(fields) {
    for (const FieldId field : fields) {
      floor_ =
          std::min(floor_, magnitude_of(bench.best().format().fields[field].extent.nearest(0)));
    }
  }

  void run() {
    renumber(sorted_levels());
    renumber(levels());
    // Each gap between two levels is closed by moving all that lies above it.
    std::vector<Wide> sorted = sorted_levels();
    for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
      Wide level = sorted[rank];
      descend(level, rank == 0 ? floor_ : sorted[rank - 1] + 1, [&](Wide lower) {
        if (!change([&](Wide old) { return old < level ? old : old - level + lower; }))
          return false;
        level = lower;
        return true;
      });
      if (level != sorted[rank]) sorted = sorted_levels();
    }
  }

 private:
  /// The magnitude of every value, in the order of the columns.
  std::vector<Wide> levels() const {
    std::vector<Wide> all;
    for (const FieldId field : fields_) {
      const Range free = unmarked_range(bench_.best().format(), field);
      for (const std::int64_t value : bench_.best().column(field)) {
        if (free.contains(value)) all.push_back(magnitude_of(value));
      }
    }
    return all;
  }

  std::vector<Wide> sorted_levels() const {
    std::vector<Wide> all = levels();
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

  /// Gives the lowest numbers to the levels, in the order in which they first appear here.
  void renumber(const std::vector<Wide>& order) {
    std::map<Wide, Wide> numbers;
    for (const Wide level : order) numbers.emplace(level, floor_ + numbers.size());
    change([&](Wide level) { return numbers.at(level); });
  }

  template <typename Change>
  bool change(Change changed) {
    return bench_.attempt([&](Draft& draft) {
      for (const FieldId field : fields_) {
        const Range free = unmarked_range(draft.format(), field);
        for (std::int64_t& value : draft.column(field)) {
          if (free.contains(value)) value = with_sign_of(value, changed(magnitude_of(value)));
        }
      }
    });
  }

  Workbench& bench_;
  const std::vector<FieldId>& fields_;
  Wide floor_ = magnitude_of(INT64_MIN);
};

/// Puts the items of each run in order: all at once, then by swaps of neighbours.
void sort_items(Workbench& bench, SequenceId sequence) {
  const auto precedes = [&](std::size_t one, std::size_t other) {
    for (const Step& step : bench.best().format().sequences[sequence].steps) {
      if (step.kind != Step::Kind::field) continue;
      const Column& column = bench.best().column(step.id);
      if (column[one] != column[other]) return is_simpler(column[one], column[other]);
    }
    return false;
  };
  for (std::size_t run = 0; run < bench.best().layout().runs(sequence); ++run) {
    const Items items = bench.best().layout().run(sequence, run);
    std::vector<std::size_t> order(items.size());
    std::iota(order.begin(), order.end(), items.begin);
    if (std::is_sorted(order.begin(), order.end(), precedes)) continue;
    const auto arrange = [&](const std::vector<std::size_t>& arranged) {
      return bench.attempt([&](Draft& draft) { draft.rearrange(sequence, run, arranged); });
    };
    std::vector<std::size_t> sorted = order;
    std::stable_sort(sorted.begin(), sorted.end(), precedes);
    // Order makes an input no shorter, so only a run that one can take in at a glance gets more.
    if (arrange(sorted) || order.size() > 8) continue;
    for (std::size_t at = 1; at < order.size(); ++at) {
      if (!precedes(order[at], order[at - 1])) continue;
      std::swap(order[at], order[at - 1]);
      if (arrange(order)) break;
      std::swap(order[at], order[at - 1]);
    }
  }
}

class PassList {
 public:
  explicit PassList(const Format& format) : format_(format), dimensions_(dimensions_of(format)) {}

  std::vector<Pass> build() && {
    add_cuts("cut ", References::dropped);
    add_slides();
    for (FieldId field = 0; field < format_.fields.size(); ++field) {
      if (is_count(format_, field)) continue;
      add("lower " + name(field), [=](Workbench& bench) { lower_values(bench, field); });
    }
    add_cuts("merge ", References::merged);
    add_cuts("shorten ", References::kept);
    for (const Dimension& dimension : dimensions_) add_sums(dimension);
    for (SequenceId sequence = 1; sequence < format_.sequences.size(); ++sequence) {
      add("sort " + format_.sequences[sequence].count_text,
          [=](Workbench& bench) { sort_items(bench, sequence); });
    }
    return std::move(passes_);
  }

 private:
  const std::string& name(FieldId field) const { return format_.fields[field].name; }

  void add(std::string title, const std::function<void(Workbench&)>& work) {
    passes_.push_back({std::move(title), [work](Document best, const Offer& offer) {
                         Workbench bench(std::move(best), offer);
                         work(bench);
                       }});
  }

  void add_cuts(const std::string& verb, References references) {
    for (const Dimension& dimension : dimensions_) {
      const bool differs = references == References::merged || !dimension.counted.empty();
      if (references != References::dropped && (dimension.references.empty() || !differs)) continue;
      add(verb + name(dimension.field),
          [=](Workbench& bench) { cut_blocks(bench, dimension, references); });
    }
  }

  void add_slide(const std::string& what, std::vector<FieldId> fields) {
    std::erase_if(fields, [&](FieldId field) { return is_count(format_, field); });
    if (fields.empty()) return;
    add("slide " + what, [fields](Workbench& bench) { Slide(bench, fields).run(); });
  }

  void add_slides() {
    for (const Dimension& dimension : dimensions_) {
      std::vector<FieldId> fields = dimension.references;
      fields.push_back(dimension.field);
      if (fields.size() > 1) add_slide("within " + name(dimension.field), fields);
    }
    std::vector<FieldId> numbers;
    std::vector<FieldId> letters;
    for (FieldId id = 0; id < format_.fields.size(); ++id) {
      const Field& field = format_.fields[id];
      if (field.kind == Field::Kind::number) numbers.push_back(id);
      if (field.kind == Field::Kind::character) letters.push_back(id);
      if (field.sequence != 0 && field.kind != Field::Kind::word) add_slide(field.name, {id});
    }
    add_slide("all numbers", numbers);
    add_slide("all letters", letters);
  }

  void add_sums(const Dimension& dimension) {
    for (FieldId id = 0; id < format_.fields.size(); ++id) {
      const Field& field = format_.fields[id];
      if (field.kind != Field::Kind::number || !field.high.fields().empty() ||
          is_count(format_, id) ||
          own_count(format_.sequences[field.sequence]) != dimension.field) {
        continue;
      }
      add("add up " + field.name,
          [=](Workbench& bench) { add_up_neighbours(bench, dimension, id); });
    }
  }

  const Format& format_;
  std::vector<Dimension> dimensions_;
  std::vector<Pass> passes_;
};

}  // namespace

std::vector<Pass> passes_for(const Format& format) { return PassList(format).build(); }

}  // namespace gauntlet
