#pragma once

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

class Context;
struct Hints;

struct Fuzzing {
  Searching searching;
  bool keep_going = false;  ///< Collect distinct failures instead of stopping at the first.
  bool sanitize = false;
  bool blind = false;  ///< Only what the generator makes, and no second look at it.

  GAUNTLET_DECIDES(searching, keep_going, sanitize, blind)
};

struct FuzzRequest : Request {
  Fuzzing fuzzing;
  bool replay = true;  ///< Run the saved counterexamples first.
};

/// Searches for an input that breaks the one submission, then shrinks, explains and saves it.
Report fuzz(const FuzzRequest& request, Listener& listener);

/// The same, on the problem of `context`, which is left with any format that had to be guessed.
/// The samples of `hints`, which may be null, are run first.
Report fuzz(const FuzzRequest& request, Context& context, const Hints* hints = nullptr);

}  // namespace gauntlet
