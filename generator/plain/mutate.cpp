#include <numeric>
#include <utility>

#include "generator/plain/plain.hpp"
#include "generator/shrink/tweak.hpp"

namespace gauntlet {
namespace {

/// Swaps two items of one run, or repeats one and counts it.
void move_an_item(Draft& draft, bool repeats, Random& random) {
  const Format& format = draft.format();
  const SequenceId id = random.between<SequenceId>(0, format.sequences.size() - 1);
  const std::size_t total = draft.layout().starts[id].back();
  if (id == 0 || total == 0) return;
  const Sequence& sequence = format.sequences[id];
  const std::size_t item = random.between<std::size_t>(0, total - 1);
  const std::size_t run = draft.holder(sequence.parent, id, item);
  const Items items = draft.layout().run(id, run);
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), items.begin);
  const std::size_t place = random.between<std::size_t>(0, order.size() - 1);
  if (const std::optional<FieldId> count = own_count(sequence); repeats && count) {
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(place), item);
    ++draft.column(*count)[draft.holder(format.fields[*count].sequence, sequence.parent, run)];
  } else {
    std::swap(order[place], order[item - items.begin]);
  }
  draft.rearrange(id, run, order);
}

}  // namespace

Document mutated(const Document& document, Random& random) {
  constexpr int most_tries = 30;
  const Draft original(document);
  for (int tries = 0; tries < most_tries; ++tries) {
    Draft draft = original;
    const int kind = random.between(0, 7);
    if (kind == 0) cut_a_thing(draft, dimensions_of(draft.format()), random);
    if (kind == 1 || kind == 2) move_an_item(draft, kind == 2, random);
    if (kind >= 2) change_a_value(draft, random);
    std::optional<Document> changed = draft.fitted();
    if (changed && *changed != document && !find_violation(*changed)) return *std::move(changed);
  }
  return document;
}

}  // namespace gauntlet
