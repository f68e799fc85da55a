#pragma once

#include <string>
#include <string_view>

#include "runner/language/language.hpp"

namespace gauntlet {

/// A source as it was saved, with LF, and in UTF-8 if it has a byte order mark. All else stays as
/// the bytes that it is, so a program prints what its author's would. Every line keeps its number.
std::string decode_source(std::string_view saved);

/// Where tools insist on UTF-8, a comment in another encoding becomes question marks. Returns the
/// first line on which the code itself is not UTF-8, or 0.
int mask_foreign_comments(std::string& text, const Dialect& dialect);

}  // namespace gauntlet
