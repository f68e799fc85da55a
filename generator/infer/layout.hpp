#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "generator/infer/sample.hpp"

namespace gauntlet::infer {

/// A node's place in its layout, in input order. The whole input is node 0.
using NodeId = int;
inline constexpr NodeId no_node = -1;
inline constexpr NodeId most_nodes = 160;

/// How often an array or a repeat goes round.
struct Count {
  enum class Kind : std::uint8_t {
    fixed,     ///< `offset`
    scaled,    ///< `factor * field + offset`
    sum,       ///< `field + other`
    product,   ///< `field * other`
    power,     ///< `2^field + offset`
    index,     ///< The number of the current round of the repeat around it.
    open,      ///< To the end of the line, or of the file.
    sentinel,  ///< To the node's `word`.
  };

  Kind kind = Kind::fixed;
  NodeId field = no_node;
  NodeId other = no_node;
  int factor = 1;
  std::int64_t offset = 0;

  bool is_written() const { return kind < Kind::open; }
};

/// Which words of an input belong together, with nothing said about their bounds.
struct Node {
  enum class Kind : std::uint8_t {
    input,        ///< Holds lines, repeats and choices.
    repeat,       ///< Likewise.
    line,         ///< Holds fields, arrays and compounds.
    choice,       ///< One line, whose first word picks one of its alternatives.
    alternative,  ///< The fields that follow `word`.
    array,        ///< Holds one field. Its items are words, or the parts of one between `commas`.
    compound,     ///< One word made of fields and literals, such as `12:30`.
    literal,      ///< `word` itself.
    field,
  };
  /// What a field holds. A search tells only `number` from `string`, and finds `text`.
  enum class Type : std::uint8_t { number, string, text };

  Kind kind = Kind::field;
  NodeId id = no_node;
  Count count;  ///< Also a string's length, which is `open` unless a field states it.
  std::string word;
  std::vector<Node> parts;

  Type type = Type::number;
  int places = 0;
  int width = 0;  ///< Set for a number that is padded with zeros.
  bool commas = false;

  bool is_list() const { return kind == Kind::repeat || kind == Kind::array; }
  /// Whether the fields below it have one value for each of its items.
  bool is_block() const { return is_list() || kind == Kind::input || kind == Kind::alternative; }
  bool is_integer() const { return kind == Kind::field && type == Type::number && places == 0; }
  bool is_string() const { return kind == Kind::field && type != Type::number; }
};

/// Numbers the nodes in input order again, after some were added.
void renumber(Node& root);

/// What a trusted program was seen to take a number for.
enum class Role : std::uint8_t { value, count };
/// By where a word starts in its sample's text.
using WordRoles = std::map<const char*, Role>;

/// A place in one sample, with the counts that were read on the way to it.
struct Cursor {
  const Sample* sample = nullptr;
  std::size_t line = 0;
  std::int64_t index = 0;
  std::array<std::int32_t, most_nodes> counts{};  ///< Below zero for a word that is no count.
  std::bitset<most_nodes> unspent;   ///< Fields whose word is known to count, and has not yet.
  std::bitset<most_nodes> unparted;  ///< Lines that have come with no blank one before them.

  bool at_end() const { return line == sample->size(); }
  const Line& next() const { return (*sample)[line]; }
  /// Below zero when it cannot be a count here.
  std::int64_t evaluate(const Count& count) const;
};

class Table;

/// Reads samples by a layout.
class Reader {
 public:
  /// All that is read is added to `table`, if there is one.
  explicit Reader(Table* table = nullptr) : table_(table) {}
  explicit Reader(const WordRoles& roles) : roles_(&roles) {}

  /// Moves past what `node` describes. False, with the cursor anywhere, if that does not fit.
  bool read(const Node& node, Cursor& at);

  /// Adds to the surprise the counts that counted nothing, once a sample has been read.
  void settle(Cursor& at);

  /// The bits that the samples need beyond the layout: unwritten counts, words out of place.
  double surprise = 0;
  std::int64_t work = 0;
  /// For each choice that has no alternatives yet, how many words follow each first word.
  std::map<NodeId, std::map<std::string_view, std::size_t>> arities;

 private:
  using Words = std::span<const std::string_view>;

  bool read_all(const Node& node, Cursor& at);
  bool read_repeat(const Node& node, Cursor& at);
  bool read_choice(const Node& node, Cursor& at);
  bool read_line(const Node& node, Cursor& at);
  bool read_words(const Node& node, Words words, Cursor& at);
  bool read_array(const Node& node, Words items, Cursor& at);
  bool read_word(const Node& node, std::string_view word, Cursor& at);
  bool read_compound(const Node& node, std::string_view word, Cursor& at);

  Table* table_ = nullptr;
  const WordRoles* roles_ = nullptr;
};

/// A word cut where digits, letters and other characters meet: `12:30pm` has four runs.
std::vector<std::string_view> runs_of(std::string_view word);

/// A layout that reads all samples, and the bits that it takes to write it and them down.
struct Candidate {
  Node root;
  double bits = 0;
};

/// The simplest layouts that read every sample, simplest first. There is always one: at worst,
/// lines of text to the end of the file. With `roles` it looks further, and keeps to them.
std::vector<Candidate> search_layouts(std::span<const Sample> samples, const WordRoles& roles = {});

}  // namespace gauntlet::infer
