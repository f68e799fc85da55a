#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "generator/infer/layout.hpp"

namespace gauntlet::infer {

/// The items `begin` to before `end` of a block, which are one list in one sample.
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// All that one node read, over all samples.
struct Seen {
  const Node* node = nullptr;
  NodeId parent = no_node;
  NodeId home = no_node;  ///< The nearest block around it. It has one value in each item of that.
  /// A number without its point, a string's length, or how many items a list has. For a line,
  /// whether a blank one came before it.
  std::vector<std::int64_t> values;
  std::vector<std::string_view> words;  ///< Of a field.

  struct Item {
    std::uint32_t outer = 0;  ///< Which item of `home` it lies in.
    std::uint32_t index = 0;  ///< From 1.
  };
  std::vector<Item> items;  ///< Of a block.
};

/// Samples as a layout reads them. Both must outlive it.
class Table {
 public:
  /// Nothing if the layout does not read each sample to its end.
  static std::optional<Table> of(const Node& root, std::span<const Sample> samples);

  NodeId size() const { return static_cast<NodeId>(seen_.size()); }
  const Seen& operator[](NodeId id) const { return seen_[id]; }
  const Node& node(NodeId id) const { return *seen_[id].node; }
  std::size_t samples() const { return seen_[0].items.size(); }

  /// The value that `other` had when value `cell` of `id` was read. It must be in sight of `id`.
  std::int64_t beside(NodeId id, std::size_t cell, NodeId other) const;
  /// Whether `other` comes before `id`, and has one value for each of its values.
  bool is_in_sight(NodeId other, NodeId id) const;
  /// The integers in sight of `id`, in input order.
  std::vector<NodeId> integers_before(NodeId id) const;
  /// The fields that have one value in each item of a block.
  std::vector<NodeId> fields_of(NodeId block) const;
  /// The lists of a block that are not empty.
  std::vector<Run> runs(NodeId block) const;
  /// Whether a field says how long a list or a string is.
  bool is_count(NodeId id) const;
  /// Whether `other` is the number of the test cases that a node lies in.
  bool counts_cases_of(NodeId other, NodeId id) const;
  /// The repeat whose rounds hold nothing but this string or array, if there is one.
  NodeId rows_around(NodeId id) const;

 private:
  friend class Reader;

  void list(const Node& node, NodeId parent, NodeId home);
  void begin_item(NodeId block, std::int64_t index);
  void add(const Node& field, std::string_view word);

  std::vector<Seen> seen_;
};

/// Gives each field of a searched layout its type, and each choice its alternatives. Nothing if
/// the layout does not read all of `samples`, which may be more than the search saw.
std::optional<Node> refined(Node root, std::span<const Sample> samples, bool digits_are_text);

}  // namespace gauntlet::infer
