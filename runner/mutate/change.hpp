#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {

/// Puts `text` in place of the bytes from `begin` up to `end`. Only a new statement replaces none.
struct TextEdit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;

  auto operator<=>(const TextEdit&) const = default;
};

/// How often people make the slip that a change makes or undoes. Rarer kinds are more numerous.
enum class Rarity : std::uint8_t { common, uncommon, rare };

/// One small change to a source.
struct SourceChange {
  std::vector<TextEdit> edits;  ///< They do not overlap. The first is the one to look at.
  Rarity rarity = Rarity::common;
  int line = 0;
  bool of_storage = false;  ///< It alters how data lies in memory, so it needs a build of its own.
};

/// Text from the tests that a right program may have to name.
struct Vocabulary {
  std::vector<std::string> numbers;
  std::vector<std::string> phrases;  ///< Words and lines of answers.
  std::string characters;
};

/// Every change of that rarity to statements and expressions, each once, in the source's order.
std::vector<SourceChange> code_changes(const ParsedSource& parsed, Rarity rarity,
                                       const Vocabulary& known);

/// Wider types, larger arrays, and first values for variables that have none.
std::vector<SourceChange> roomier_storage(const ParsedSource& parsed);
/// Narrower types and smaller arrays.
std::vector<SourceChange> tighter_storage(const ParsedSource& parsed);

/// `source` with the edits made. A line that they leave blank is taken out.
std::string with_edits(std::string_view source, std::vector<TextEdit> edits);

/// Whether two changes touch no byte in common.
bool are_compatible(const SourceChange& one, const SourceChange& other);

/// "`i < n` becomes `i <= n`", "`sum = 0;` is dropped".
std::string describe(std::string_view source, const SourceChange& change);

}  // namespace gauntlet
