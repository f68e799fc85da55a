#pragma once

#include <stdexcept>

#include "checker/checker.hpp"
#include "generator/generator.hpp"

namespace gauntlet {

/// Thrown when many tries give no legal input. It names the rule that the last one broke.
class NoLegalInput : public std::runtime_error {
 public:
  explicit NoLegalInput(const Violation& last);
};

/// The generator of a problem known only by its format and `rule`, which may be empty.
/// Its functions throw NoLegalInput.
Generator plain_generator(const FormatPtr& format, const Rule& rule);

}  // namespace gauntlet
