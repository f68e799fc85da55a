#include <utility>

#include "generator/edit/edit.hpp"
#include "generator/edit/order.hpp"
#include "generator/edit/tweak.hpp"

namespace gauntlet {
namespace {

/// Swaps two items of one run, or repeats up to `repeats` from one of them on and counts them.
void move_an_item(Draft& draft, std::size_t repeats, Random& random) {
  const Format& format = draft.format();
  const SequenceId id = random.between<SequenceId>(0, format.sequences.size() - 1);
  const std::size_t total = draft.layout().starts[id].back();
  if (id == 0 || total == 0) return;
  const Sequence& sequence = format.sequences[id];
  const std::size_t item = random.between<std::size_t>(0, total - 1);
  const std::size_t run = draft.holder(sequence.parent, id, item);
  const Items items = draft.layout().run(id, run);
  std::vector<std::size_t> order = items.listed();
  const std::size_t place = random.between<std::size_t>(0, order.size() - 1);
  if (const std::optional<FieldId> count = own_count(sequence); repeats > 0 && count) {
    const std::vector<std::size_t> copied =
        Items{item, std::min(item + repeats, items.end)}.listed();
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(place), copied.begin(), copied.end());
    draft.column(*count)[draft.holder(format.fields[*count].sequence, sequence.parent, run)] +=
        std::ssize(copied);
  } else {
    std::swap(order[place], order[item - items.begin]);
  }
  draft.rearrange(id, run, order);
}

/// Adds a last thing to a dimension, and names it where rules demand that: in a permutation, or
/// at the end of a new edge.
void add_a_thing(Draft& draft, const Dimension& dimension, Random& random) {
  const Format& format = draft.format();
  Column& sizes = draft.column(dimension.field);
  if (sizes.empty()) return;
  const std::size_t place = random.between<std::size_t>(0, sizes.size() - 1);
  if (sizes[place] == draft.range(dimension.field, place).high) return;
  const std::int64_t label = dimension.first_label + sizes[place]++;
  const SequenceId home = format.fields[dimension.field].sequence;

  std::vector<FieldId> naming;
  for (const FieldId field : dimension.references) {
    const Sequence& sequence = format.sequences[format.fields[field].sequence];
    const Constraint* edges = edge_rule(sequence);
    if (edges != nullptr ? edges->fields[1] != field : sequence.constraints.empty()) continue;
    naming.push_back(field);
    const std::optional<FieldId> count = own_count(sequence);
    if (edges != nullptr && count && format.fields[*count].sequence == home &&
        count != dimension.field) {
      ++draft.column(*count)[place];
    }
  }
  std::optional<Document> grown = draft.fitted();
  if (!grown) return;
  draft = Draft(*std::move(grown));
  for (const FieldId field : naming) {
    const Items items =
        draft.layout().within(format, format.fields[field].sequence, home, {place, place + 1});
    if (items.size() > 0) draft.column(field)[items.end - 1] = label;
  }
}

}  // namespace

Document mutated(const Document& document, Random& random) {
  constexpr int most_tries = 30;
  const Draft original(document);
  const std::vector<Dimension> dimensions = dimensions_of(original.format());
  for (int tries = 0; tries < most_tries; ++tries) {
    Draft draft = original;
    switch (random.between(dimensions.empty() ? 2 : 0, 8)) {
      case 0: cut_a_thing(draft, dimensions, random); break;
      case 1: add_a_thing(draft, random.pick(dimensions), random); break;
      case 2: move_an_item(draft, 0, random); break;
      case 3: move_an_item(draft, 1, random); [[fallthrough]];
      default: change_a_value(draft, random);
    }
    std::optional<Document> changed = draft.fitted();
    if (changed && *changed != document && !find_violation(*changed)) return *std::move(changed);
  }
  return document;
}

std::optional<Document> with_a_stretch_copied(const Document& document, Random& random) {
  constexpr std::size_t longest_stretch = 16;
  Draft draft(document);
  move_an_item(draft, random.between<std::size_t>(2, longest_stretch), random);
  return legal_change(draft.fitted(), document);
}

}  // namespace gauntlet
