#pragma once

#include "generator/random.hpp"
#include "reference/format/document.hpp"

// Edits of a document that fits its format. What they return fits it too.
namespace gauntlet {

/// A small random change. It is the same document when no change that was tried fits.
Document mutated(const Document& document, Random& random);

}  // namespace gauntlet
