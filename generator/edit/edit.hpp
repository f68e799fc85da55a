#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "generator/random.hpp"
#include "reference/format/document.hpp"

// Edits of a document that fits its format. What they return fits it too.
namespace gauntlet {

/// A small random change. It is the same document when no change that was tried fits.
Document mutated(const Document& document, Random& random);

/// With a stretch of one list or string copied to another place in it, and counted. Nothing when
/// that does not fit.
std::optional<Document> with_a_stretch_copied(const Document& document, Random& random);

/// With a whole number in some field that can hold it, and the rest repaired. It takes the place
/// of a value that equals `replaced`, where there is one. Nothing when no place that was tried
/// fits.
std::optional<Document> with_number(const Document& document, std::int64_t number,
                                    std::optional<std::int64_t> replaced, Random& random);

/// Likewise with a word: as one of a choice, as a whole string or as a piece of one.
std::optional<Document> with_word(const Document& document, std::string_view word, Random& random);

/// The greatest of its counts and lengths: what DrawControl::most_count caps.
std::int64_t largest_count(const Document& document);

}  // namespace gauntlet
