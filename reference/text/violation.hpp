#pragma once

#include <stdexcept>
#include <string>

namespace gauntlet {

/// Why an input is illegal.
struct Violation {
  int line = 0;         ///< From 1, or 0 when no one line is at fault.
  std::string message;  ///< Names the field and the bound. Safe to print.
};

/// "line 3: x is 7, but must be in 1..A (A is 5)".
std::string describe(const Violation& violation);

/// Thrown by a function that needs a legal input and was given another.
class IllegalInput : public std::runtime_error {
 public:
  explicit IllegalInput(const Violation& violation)
      : std::runtime_error(describe(violation)), violation_(violation) {}

  const Violation& violation() const { return violation_; }

 private:
  Violation violation_;
};

}  // namespace gauntlet
