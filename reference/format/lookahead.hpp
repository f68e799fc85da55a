#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "reference/format/format.hpp"
#include "reference/format/tokens.hpp"

// What the reader must decide by looking at the text that comes next.
namespace gauntlet {

struct ParsedNumber {
  std::optional<Wide> value;  ///< Scaled. One beyond 64 bits stays beyond them, but is not exact.
  bool padded = false;        ///< Written with a plus sign, leading zeros, or as minus zero.
};

/// `word` is not empty.
ParsedNumber parse_number(std::string_view word, int places);

/// How much of `word` is the value of a field that the next part may touch. All of it when it does
/// not start with such a value.
std::size_t joined_size(const Field& field, std::string_view word);

/// The part of the rest of a line that is a string with spaces, whose length is not stated.
std::string_view spaced_string(const Format& format, const Field& string, std::string_view rest);

/// Whether an open run goes on after so many items.
bool has_another_item(const Format& format, const Sequence& run, std::int64_t items,
                      Tokens& tokens);

/// The first alternative of a `one of` that fits `line`, or else the one that fits most of it.
std::optional<std::int64_t> alternative_for(const Format& format, const Field& choice,
                                            std::string_view line);

}  // namespace gauntlet
