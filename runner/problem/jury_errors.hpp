#pragma once

#include "runner/process/errors.hpp"

// Failures of a problem's own programs that concern one input, so that a search can go on.

namespace gauntlet {

/// The reference ran out of time or memory. A smaller input may do.
class ReferenceTooSlow : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

/// The reference failed in some other way, perhaps because the input is illegal.
class ReferenceCrashed : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

/// An input validator crashed or cannot be built, and so neither accepted nor rejected the input.
class ValidatorFailed : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

/// A checker or interactor neither accepted nor rejected what a program printed.
class CheckerFailed : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

}  // namespace gauntlet
