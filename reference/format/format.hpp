#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "reference/format/expression.hpp"

namespace gauntlet {

/// The limits of the language and of an input, as docs/input-format.md states them.
inline constexpr std::size_t max_format_bytes = 64 << 10;
inline constexpr std::size_t max_format_fields = 200;
inline constexpr int max_repeat_depth = 8;
inline constexpr int max_expression_parts = 64;
inline constexpr int max_decimal_places = 15;
inline constexpr std::size_t max_input_bytes = 64 << 20;
inline constexpr std::int64_t max_input_items = 1 << 26;

/// A named value. It has one entry in its column for each item of its sequence.
struct Field {
  enum class Kind : std::uint8_t {
    number,     ///< Held multiplied by ten to the power of `places`.
    word,       ///< Held as its position in `words`.
    character,  ///< One of a string, held as its position in `alphabet`.
    length,     ///< Of the string that follows, where that is a range. It is not written.
  };

  std::string name;
  Kind kind = Kind::number;
  SequenceId sequence = 0;
  Expression low;  ///< Bounds on the value as it is held, for every kind.
  Expression high;
  std::string bounds_text;  ///< As the format wrote them, such as "0..N-1" or "{L R}".
  Range extent;             ///< No legal value lies outside this.
  int places = 0;
  std::vector<std::string> words;
  std::string alphabet;

  Range range(const Bindings& at) const { return {low.evaluate(at), high.evaluate(at)}; }
};

/// A rule about all the items of one run of a sequence.
struct Constraint {
  enum class Kind : std::uint8_t {
    distinct,    ///< No two items agree in all of `fields`, which may include strings.
    increasing,  ///< Strictly.
    decreasing,  ///< Strictly.
    sorted,      ///< Never decreasing.
    different,   ///< Two fields differ within each item.
    simple,      ///< Edges: no loop, and no pair twice in either direction.
    connected,   ///< Edges: every vertex of `low..high` can be reached.
    tree,        ///< Edges: connected, with no cycle.
    acyclic,     ///< Edges, from the first field to the second: no directed cycle.
    sum,         ///< A field at any depth adds up to at most `high`. A string adds its length.
    once,        ///< A string or grid has each character `low..high` exactly once.
  };

  Kind kind = Kind::distinct;
  std::vector<FieldId> fields;
  Expression low;  ///< With `high`: the vertices, for a rule about edges.
  Expression high;
  std::string text;  ///< As the format wrote it, such as "distinct(x, y)".

  bool is_about_edges() const { return Kind::simple <= kind && kind <= Kind::acyclic; }
  bool is_an_order() const { return Kind::increasing <= kind && kind <= Kind::sorted; }
};

/// One part of an item.
struct Step {
  enum class Kind : std::uint8_t { field, sequence, end_of_line };
  Kind kind = Kind::field;
  std::size_t id = 0;
};

/// Something that repeats. It has one run of `count` items in each item of its parent.
struct Sequence {
  enum class Kind : std::uint8_t {
    input,   ///< The whole input: one item.
    repeat,  ///< An item is one line or more. A grid is a repeat of strings.
    array,   ///< An item is one value or string, within a line.
    string,  ///< An item is one character, with no space between.
  };

  Kind kind = Kind::input;
  SequenceId parent = 0;
  Expression count{.value = 1};  ///< Below zero it counts as zero.
  std::string count_text;
  std::int64_t fewest_items = 1;  ///< No run is shorter.
  std::int64_t most_items = 1;    ///< No run is longer.
  std::vector<Step> steps;        ///< What each item holds, in input order.
  std::vector<Constraint> constraints;

  std::int64_t length(const Bindings& at) const {
    const std::int64_t items = count.evaluate(at);
    return items < 0 ? 0 : items;
  }
};

/// A parsed `input.format`. Both lists are in order of appearance; sequence 0 is the input.
class Format {
 public:
  std::vector<Field> fields;
  std::vector<Sequence> sequences;

  std::optional<FieldId> find(std::string_view name) const;
  /// Whether `inner` is `outer` or lies within it.
  bool is_within(SequenceId inner, SequenceId outer) const;
  /// Bindings of the right size, before the first value.
  Bindings blank_bindings() const;
};

/// A held value as an input writes it.
std::string value_text(const Field& field, std::int64_t value);

/// A mistake in an `input.format`. It reads "line 2, column 7: what is wrong; the cure".
class FormatError : public std::runtime_error {
 public:
  FormatError(int line, int column, const std::string& message);

  int line() const { return line_; }
  int column() const { return column_; }

 private:
  int line_;
  int column_;
};

}  // namespace gauntlet
