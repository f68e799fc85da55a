#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

/// The encoding that the byte order mark at the start of `saved` states, such as "UTF-16LE".
/// Empty if there is no mark.
std::string marked_encoding(std::string_view saved);

/// The one place where bytes become text. What states its encoding, by a byte order mark or else
/// by `stated` ("CP949"), becomes UTF-8 with no mark and with U+FFFD for damage. All else is given
/// back byte for byte, as nothing is guessed. Throws std::invalid_argument for an unknown `stated`.
std::string decode_text(std::string_view saved, const std::string& stated = {});

/// `text` as a file like `saved` holds it: behind the same byte order mark and in its encoding, or
/// else byte for byte.
std::string encode_like(std::string_view saved, std::string_view text);

bool is_utf8(std::string_view bytes);

/// UTF-8 in Unicode's composed form, which joins the Hangul letters and accents that macOS parts.
std::string composed(std::string_view utf8);

/// Takes one character off `bytes`, which is not empty. If they do not start with well-formed
/// UTF-8, takes one byte and gives nothing.
std::optional<char32_t> take_character(std::string_view& bytes);

/// The columns that text fills in a terminal: two for a Hangul syllable, none for an accent.
std::size_t display_width(std::string_view text);

/// "U+00A0 NO-BREAK SPACE", for a character that a reader may overlook or take for another.
/// Nothing for ASCII and for letters.
std::optional<std::string> name_if_obscure(char32_t code);

}  // namespace gauntlet
