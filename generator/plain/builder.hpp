#pragma once

#include <cstdint>

#include "generator/plain/style.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// Once an input has about this many bytes, its repeats and arrays end early where they may.
inline constexpr std::int64_t roomy_input_bytes = 16 << 20;

/// One try at a document in `style`. It nearly always fits its format, but the caller must check:
/// rules can clash, and some hold only at some sizes. Throws IllegalInput if it grows too large.
Document build_document(const FormatPtr& format, const Style& style, Random& random);

}  // namespace gauntlet
