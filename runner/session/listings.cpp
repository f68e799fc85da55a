#include "runner/session/listings.hpp"

#include "runner/load/builtin.hpp"
#include "runner/search/properties.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {
namespace {

ProblemList::Entry entry_for(const Problem& problem, const BuiltinProblem* builtin) {
  ProblemList::Entry entry{
      .name = problem.name, .title = problem.title, .memory_limit = problem.limits.memory};
  if (builtin != nullptr) entry.number = builtin->number;
  if (!problem.derive_time_limit) entry.time_limit = problem.limits.time;
  for (const Scenario& one : problem.generator.scenarios) {
    entry.scenarios.push_back({one.name, one.description});
  }
  for (const Property& one : properties_of(problem)) {
    entry.properties.push_back({one.name, one.description});
  }
  for (const Mistake& one : problem.checker.mistakes)
    entry.mistakes.push_back({one.id, one.message});
  return entry;
}

}  // namespace

ProblemList list_problems(const Request& request, Listener& listener) {
  if (!request.problem.empty()) {
    const Context context({"problems"}, request, listener);
    return {context.problem().name, {entry_for(context.problem(), find_builtin(request.problem))}};
  }
  ProblemList list;
  for (const BuiltinProblem& builtin : builtin_problems()) {
    list.problems.push_back(entry_for(load_builtin(builtin), &builtin));
  }
  return list;
}

Checkup check_machine(std::optional<SandboxLevel> wanted, Listener& listener) {
  Checkup checkup{GAUNTLET_VERSION};
  for (const SandboxStatus& status : probe_sandboxes()) {
    checkup.sandboxes.push_back({std::string(name_of(status.level)), status.works, status.reason});
  }
  std::optional<Sandbox> sandbox;
  try {
    sandbox = Sandbox::choose(wanted);
  } catch (const JudgeError& error) {
    listener.fail(error.what());
    return checkup;
  }
  checkup.sandbox = name_of(sandbox->level());
  for (const LanguageStatus& status : Toolchain(*sandbox).probe_languages()) {
    checkup.languages.push_back({status.name, status.works, status.detail});
  }
  return checkup;
}

}  // namespace gauntlet
