#include <algorithm>

#include "generator/shrink/workbench.hpp"

namespace gauntlet {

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

    for (std::int64_t count = spare(); count > 0; count = finer_block(count)) {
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

}  // namespace gauntlet
