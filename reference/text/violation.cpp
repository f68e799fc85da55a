#include "reference/text/violation.hpp"

#include <fmt/format.h>

namespace gauntlet {

std::string describe(const Violation& violation) {
  if (violation.line == 0) return violation.message;
  return fmt::format("line {}: {}", violation.line, violation.message);
}

}  // namespace gauntlet
