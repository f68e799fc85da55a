#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "reference/format/expression.hpp"

namespace gauntlet {

/// The limits of the language and of an input, as docs/input-format.md states them.
inline constexpr int format_version = 2;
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
    // The rest are not written in an input.
    length,   ///< Of the string that follows, where that is a range.
    count,    ///< Of the open repeat or array that follows.
    choice,   ///< Which alternative of a `one of` follows. `words` has the first word of each.
    derived,  ///< What a `sum` adds up, where that is arithmetic. Its two bounds are the same.
  };

  std::string name;
  Kind kind = Kind::number;
  SequenceId sequence = 0;
  Expression low;  ///< Bounds on the value as it is held, for every kind.
  Expression high;
  std::string bounds_text;              ///< As the format wrote them, such as "0..N-1" or "{L R}".
  Range extent;                         ///< No legal value lies outside this, but for `marks`.
  std::optional<Expression> condition;  ///< What its `where` demands.
  std::string condition_text;
  std::vector<std::int64_t> marks;  ///< Values beyond its bounds that a rule about cells calls for.
  int places = 0;
  int digits = 0;          ///< It is padded with zeros to so many.
  bool is_joined = false;  ///< Whether parts of its line touch, so that it may end within a word.
  std::vector<std::string> words;
  std::string alphabet;

  Range range(const Bindings& at) const { return {low.evaluate(at), high.evaluate(at)}; }
  bool is_written() const { return kind < Kind::length; }
  bool is_mark(std::int64_t value) const { return std::ranges::find(marks, value) != marks.end(); }
  bool holds_spaces() const { return alphabet.find(' ') != std::string::npos; }
};

/// A rule about all the items of one run of a sequence.
struct Constraint {
  enum class Kind : std::uint8_t {
    distinct,    ///< No two items agree in all of `fields`, which may include strings.
    increasing,  ///< Strictly.
    decreasing,  ///< Strictly.
    sorted,      ///< Never decreasing.
    nonincreasing,
    different,  ///< Two fields differ within each item.
    simple,     ///< Edges: no loop, and no pair twice in either direction.
    connected,  ///< Edges: every vertex of `low..high` can be reached.
    tree,       ///< Edges: connected, with no cycle.
    forest,     ///< Edges: no cycle.
    acyclic,    ///< Edges, from the first field to the second: no directed cycle.
    sum,        ///< A field at any depth adds up to `low..high`. A string adds its length.
    once,       ///< A string or grid has each character `low..high` exactly once.
    // The rest are about cells: all the values that one field has within the run, at any depth.
    unique,     ///< No two cells agree.
    balanced,   ///< Brackets, of which each even value opens and the next one closes.
    matched,    ///< The second of `values` has never come more often than the first.
    without,    ///< `values` never follow each other in a row.
    border,     ///< The outer cells each hold one of `values`.
    diagonal,   ///< Likewise, those whose row is their column.
    position,   ///< Likewise, the one in row `low` and column `high`. Column -1 is the last.
    count,      ///< `low..high` cells hold one of `values`.
    symmetric,  ///< A table is its transpose, and a row reads the same from both ends.
  };

  Kind kind = Kind::distinct;
  std::vector<FieldId> fields;
  Expression low;  ///< With `high`: the vertices, for a rule about edges.
  Expression high;
  std::vector<std::int64_t> values;
  std::string text;  ///< As the format wrote it, such as "distinct(x, y)".

  bool is_about_edges() const { return Kind::simple <= kind && kind <= Kind::acyclic; }
  bool is_an_order() const { return Kind::increasing <= kind && kind <= Kind::nonincreasing; }
  bool is_about_cells() const { return kind >= Kind::unique; }
  bool fixes_cells() const { return Kind::border <= kind && kind <= Kind::position; }
  bool lists(std::int64_t value) const { return std::ranges::find(values, value) != values.end(); }
};

/// One part of an item.
struct Step {
  enum class Kind : std::uint8_t {
    field,
    sequence,
    text,  ///< A word of Format::texts.
    join,  ///< No space comes before the next part of the line.
    end_of_line,
  };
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
    branch,  ///< Lines that are there only sometimes: its count is a condition.
  };

  Kind kind = Kind::input;
  SequenceId parent = 0;
  Expression count{.value = 1};  ///< Below zero it counts as zero.
  std::string count_text;
  std::int64_t fewest_items = 1;  ///< No run is shorter.
  std::int64_t most_items = 1;    ///< No run is longer.
  std::vector<Step> steps;        ///< What each item holds, in input order.
  std::vector<Step> separator;    ///< What stands between two items of an array, if not a space.
  std::vector<Constraint> constraints;
  bool is_open = false;  ///< Whether the input shows its length only by where it ends.
  /// The line or the word that ends an open run. Without one, the input or the line ends it.
  std::optional<std::string> ending;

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
  std::vector<std::string> texts;  ///< The words of its literals.
  /// Whether a document can keep every rule and still be read back as another, as when one of its
  /// lines looks like a sentinel.
  bool can_misread = false;

  /// The latest field of this name.
  std::optional<FieldId> find(std::string_view name) const;
  /// Whether `inner` is `outer` or lies within it.
  bool is_within(SequenceId inner, SequenceId outer) const;
  /// `sequence`, or for a branch the nearest sequence around it that is not one.
  SequenceId list_around(SequenceId sequence) const;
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
