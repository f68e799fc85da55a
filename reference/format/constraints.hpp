#pragma once

#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "reference/format/document.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {

/// The items `begin` up to but not including `end`, numbered across all runs of their sequence.
struct Items {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  std::vector<std::size_t> listed() const {
    std::vector<std::size_t> items(size());
    std::iota(items.begin(), items.end(), begin);
    return items;
  }
};

/// Where the runs of each sequence lie in a document's columns.
struct Layout {
  /// Run `k` of sequence `s`, in item `k` of its parent, is `starts[s][k]` to `starts[s][k + 1]`.
  std::vector<std::vector<std::size_t>> starts;

  Items run(SequenceId sequence, std::size_t parent_item) const {
    return {starts[sequence][parent_item], starts[sequence][parent_item + 1]};
  }
  std::size_t runs(SequenceId sequence) const { return starts[sequence].size() - 1; }
  /// The items of `inner` that lie within some `items` of `outer`.
  Items within(const Format& format, SequenceId inner, SequenceId outer, Items items) const;
};

/// The layout of a document. Throws IllegalInput when its columns and its counts disagree.
Layout layout_of(const Document& document);

/// How a run breaks a constraint.
struct Breach {
  std::size_t item = 0;  ///< The one at fault, or the run's end when the whole run is.
  std::string message;
};

/// Checks one run of a sequence. `at` holds the values that come before the run.
std::optional<Breach> find_breach(const Constraint& constraint, const Document& document,
                                  const Layout& layout, SequenceId sequence, Items run,
                                  const Bindings& at);

}  // namespace gauntlet
