#pragma once

#include "runner/result/answers.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

// Questions about inputs that need no submission.

namespace gauntlet {

struct SolveRequest : Request {
  InputName input = "-";
};

Solved solve_input(const SolveRequest& request, Listener& listener);

struct ValidateRequest : Request {
  std::vector<InputName> inputs;  ///< A folder stands for the `.in` files below it.
  bool strict = false;            ///< What is otherwise forgiven is a fault too.
};

Validated validate_inputs(const ValidateRequest& request, Listener& listener);

}  // namespace gauntlet
