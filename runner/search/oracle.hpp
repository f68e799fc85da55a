#pragma once

#include <span>

#include "runner/search/engine.hpp"

namespace gauntlet {

/// Whether an oracle has work to do on a trial.
bool wants_answer(const Trial& trial, Certainty certainty);

/// Asks for hints, and returns the leading trials that got them, or that are known to have none.
/// An error waits until its own input is the first, since a find before it would make it moot.
std::span<Trial> with_hints(std::span<Trial> trials, const Oracle& oracle);

/// The problem's reference, warm where a hint will do. `problem` must outlive it. The reference's
/// failure is an exception.
Oracle reference_oracle(const Problem& problem);

/// Knows no answer, so the program need only end well.
Oracle no_oracle();

/// The same problem, whose answers are empty and on which any output will do.
Problem without_answers(Problem problem);

}  // namespace gauntlet
