#pragma once

#include "checker/checker.hpp"
#include "generator/generator.hpp"

namespace gauntlet {

/// A random document that fits `format`.
Document random_document(const FormatPtr& format, Random& random, Size size);

/// A small random change to a document that fits its format; the result fits it too.
Document mutated(const Document& document, Random& random);

/// The generator of a problem known only by its format and `rule`, which may be empty.
Generator plain_generator(const FormatPtr& format, const Rule& rule);

}  // namespace gauntlet
