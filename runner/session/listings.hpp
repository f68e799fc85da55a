#pragma once

#include "runner/result/answers.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

// What gauntlet can do here.

namespace gauntlet {

/// The request's problem or, where it names none, the built-in ones.
ProblemList list_problems(const Request& request, Listener& listener);

/// Tries each sandbox and, inside the wanted one, each language.
Checkup check_machine(std::optional<SandboxLevel> wanted, Listener& listener);

}  // namespace gauntlet
