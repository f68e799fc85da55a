#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "reference/format/constraints.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// A document under edit. It remembers where its runs lie, so its counts and bounds may be wrong
/// until `fitted` makes them right.
class Draft {
 public:
  /// The columns and the counts of `document` agree.
  explicit Draft(Document document);

  const Format& format() const { return *document_.format(); }
  const Layout& layout() const { return layout_; }
  const Column& column(FieldId field) const { return document_.column(field); }
  Column& column(FieldId field) { return document_.column(field); }

  /// The item of `outer` that holds an item of `inner`.
  std::size_t holder(SequenceId outer, SequenceId inner, std::size_t item) const;
  /// What the bounds and counts within an item see.
  Bindings bindings_in(SequenceId sequence, std::size_t item) const;
  /// The bounds on one value of a field.
  Range range(FieldId field, std::size_t item) const;

  /// Removes the marked items of a sequence with all that they hold. It changes no count.
  void erase(SequenceId sequence, const std::vector<bool>& marked);
  /// Makes one run of these items, which may repeat. It changes no count.
  void rearrange(SequenceId sequence, std::size_t run, const std::vector<std::size_t>& items);

  /// With each value moved into its bounds, and each run cut or repeated to the length of its
  /// count. Conditions and the rules that `mend` knows are met where that is easy; others may
  /// still be broken. Nothing when the counts call for far more values.
  std::optional<Document> fitted() const;
  /// As `fitted`, with room for so many items. A run of a sequence that `stretches` marks reaches
  /// its length by repeating each item in its place.
  std::optional<Document> fitted(std::size_t room, const std::vector<bool>& stretches) const;

 private:
  std::optional<Document> within_bounds(std::size_t room, const std::vector<bool>& stretches) const;
  void select(SequenceId sequence, const std::vector<std::size_t>& items);

  Document document_;
  Layout layout_;
};

/// How many values a document holds.
std::size_t count_values(const Document& document);

}  // namespace gauntlet
