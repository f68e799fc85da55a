#include "generator/edit/draft.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/mend.hpp"
#include "reference/format/walk.hpp"

namespace gauntlet {
namespace {

/// Walks the document that is being made, and takes each value from its place in the draft.
class FitVisitor {
 public:
  FitVisitor(const Draft& draft, Document& fitted, std::size_t room, std::vector<bool> stretches)
      : draft_(draft),
        fitted_(fitted),
        sources_(draft.format().sequences.size()),
        lengths_(sources_.size()),
        stretches_(std::move(stretches)),
        room_(room) {
    stretches_.resize(sources_.size());
  }

  void begin(SequenceId id, std::int64_t length, const Bindings& at) {
    room_ -= lengths_[id] = length;
    if (room_ < 0) refuse_count(draft_.format().sequences[id], length, 0);
    const auto parent = id == 0 ? 0 : source(draft_.format().sequences[id].parent, at);
    sources_[id] = parent ? draft_.layout().run(id, *parent) : Items{};
    // A branch that is newly taken borrows its values from the nearest one of its kind.
    const std::size_t total = draft_.layout().starts[id].back();
    if (draft_.format().sequences[id].kind == Sequence::Kind::branch && sources_[id].size() == 0 &&
        total > 0) {
      const std::size_t nearest = std::min(sources_[id].begin, total - 1);
      sources_[id] = {nearest, nearest + 1};
    }
  }

  std::int64_t value(FieldId id, const Bindings& at) {
    const Field& field = draft_.format().fields[id];
    const std::optional<std::size_t> item = source(field.sequence, at);
    const std::int64_t wanted = item ? draft_.column(id)[*item] : 0;
    if (item && field.is_mark(wanted)) return fitted_.column(id).emplace_back(wanted);
    if (!field.condition) return fitted_.column(id).emplace_back(field.range(at).nearest(wanted));
    trial_ = at;
    const auto allowed = nearest_allowed(draft_.format(), id, field.range(at), wanted, trial_);
    if (!allowed) throw IllegalInput({});
    return fitted_.column(id).emplace_back(*allowed);
  }

  void mark(const Step& /*step*/) {}
  static int line() { return 0; }

 private:
  std::optional<std::size_t> source(SequenceId id, const Bindings& at) const {
    const Items run = sources_[id];
    if (run.size() == 0) return std::nullopt;
    const auto place = static_cast<std::size_t>(at.indexes[id] - 1);
    return run.begin + (stretches_[id] ? place * run.size() / lengths_[id] : place % run.size());
  }

  const Draft& draft_;
  Document& fitted_;
  std::vector<Items> sources_;  ///< For each sequence, the draft's run that is being copied.
  std::vector<std::int64_t> lengths_;
  std::vector<bool> stretches_;
  Bindings trial_;
  Wide room_;
};

}  // namespace

Draft::Draft(Document document) : document_(std::move(document)), layout_(layout_of(document_)) {}

std::size_t Draft::holder(SequenceId outer, SequenceId inner, std::size_t item) const {
  for (; inner != outer; inner = format().sequences[inner].parent) {
    const std::vector<std::size_t>& starts = layout_.starts[inner];
    item = std::upper_bound(starts.begin(), starts.end(), item) - starts.begin() - 1;
  }
  return item;
}

Bindings Draft::bindings_in(SequenceId sequence, std::size_t item) const {
  Bindings at = format().blank_bindings();
  while (true) {
    const Sequence& current = format().sequences[sequence];
    for (const Step& step : current.steps) {
      if (step.kind == Step::Kind::field) at.values[step.id] = column(step.id)[item];
    }
    if (sequence == 0) return at;
    const std::size_t run = holder(current.parent, sequence, item);
    at.indexes[sequence] = static_cast<std::int64_t>(item - layout_.starts[sequence][run] + 1);
    sequence = current.parent;
    item = run;
  }
}

Range Draft::range(FieldId field, std::size_t item) const {
  const Field& described = format().fields[field];
  return described.range(bindings_in(described.sequence, item));
}

void Draft::erase(SequenceId sequence, const std::vector<bool>& marked) {
  std::vector<std::size_t> kept;
  std::size_t item = 0;
  for (std::size_t& start : layout_.starts[sequence]) {
    for (; item < start; ++item) {
      if (!marked[item]) kept.push_back(item);
    }
    start = kept.size();
  }
  select(sequence, kept);
}

void Draft::rearrange(SequenceId sequence, std::size_t run, const std::vector<std::size_t>& items) {
  std::vector<std::size_t>& starts = layout_.starts[sequence];
  const Items old = layout_.run(sequence, run);
  std::vector<std::size_t> all;
  for (std::size_t item = 0; item < old.begin; ++item) all.push_back(item);
  all.insert(all.end(), items.begin(), items.end());
  for (std::size_t item = old.end; item < starts.back(); ++item) all.push_back(item);
  for (std::size_t later = run + 1; later < starts.size(); ++later) {
    starts[later] = starts[later] + items.size() - old.size();
  }
  select(sequence, all);
}

void Draft::select(SequenceId sequence, const std::vector<std::size_t>& items) {
  for (const Step& step : format().sequences[sequence].steps) {
    if (step.kind == Step::Kind::field) {
      Column selected;
      selected.reserve(items.size());
      for (const std::size_t item : items) selected.push_back(column(step.id)[item]);
      column(step.id) = std::move(selected);
    } else if (step.kind == Step::Kind::sequence) {
      std::vector<std::size_t> inner;
      std::vector<std::size_t> starts = {0};
      for (const std::size_t item : items) {
        const Items run = layout_.run(step.id, item);
        for (std::size_t held = run.begin; held < run.end; ++held) inner.push_back(held);
        starts.push_back(inner.size());
      }
      layout_.starts[step.id] = std::move(starts);
      select(step.id, inner);
    }
  }
}

std::optional<Document> Draft::fitted() const {
  std::size_t items = 0;
  for (const std::vector<std::size_t>& starts : layout_.starts) items += starts.back();
  return fitted(4 * items + 1000, {});
}

std::optional<Document> Draft::fitted(std::size_t room, const std::vector<bool>& stretches) const {
  std::optional<Document> result = within_bounds(room, stretches);
  if (!result || !needs_mending(format())) return result;
  Draft mended(*std::move(result));
  Random random(0);
  mend(mended, Mending::least, random);
  return mended.within_bounds(room, {});
}

std::optional<Document> Draft::within_bounds(std::size_t room,
                                             const std::vector<bool>& stretches) const {
  Document result(document_.format());
  FitVisitor visitor(*this, result, room, stretches);
  try {
    Walk<FitVisitor, false>(result, visitor).run();
  } catch (const IllegalInput&) {
    return std::nullopt;
  }
  return result;
}

std::size_t count_values(const Document& document) {
  std::size_t values = 0;
  for (FieldId id = 0; id < document.format()->fields.size(); ++id) {
    values += document.column(id).size();
  }
  return values;
}

}  // namespace gauntlet
