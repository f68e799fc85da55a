#include "runner/load/own_reference.hpp"

#include <atomic>

#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

bool ran_out(const Run& run) {
  return run.ending == Ending::time_limit || run.ending == Ending::idle ||
         run.ending == Ending::memory_limit;
}

std::string answer_in(const Run& run, const JuryProgram& reference, const Content& input) {
  if (exited_with(run, 0)) return run.output.text();
  if (ran_out(run)) {
    throw ReferenceTooSlow(
        reference.failure(run, shown_input(input) + "\nLower the bounds in input.format, or raise "
                                                    "reference_time_limit in gauntlet.yaml."));
  }
  throw ReferenceCrashed(reference.failure(
      run, shown_input(input) + "\nMend the reference or, if this input is illegal, say so in "
                                "input.format or an input validator."));
}

void add_warm_solvers(const JuryProgram& reference, const Toolchain& toolchain, Problem& problem) {
  const Pool<Launcher> launchers([toolchain, reference] {
    return checked_launcher(toolchain, reference.program(), reference.limits());
  });
  problem.solve_each = [launchers](std::span<const Content> inputs, const auto& take) {
    std::vector<RunRequest> requests;
    requests.reserve(inputs.size());
    for (const Content& input : inputs) requests.push_back({.input = input});
    launchers.lend([&](Launcher& launcher) {
      launcher.run_each(requests, [&](const Run& run) {
        if (exited_with(run, 0)) take(run.output);
        return exited_with(run, 0);
      });
      return true;
    });
  };
  problem.solve_warm = [reference, launchers](std::string_view text) {
    const Content input{std::string(text)};
    const Run run = launchers.lend([&](Launcher& launcher) { return launcher.run(input); });
    const bool is_in_doubt = run.ending == Ending::exited && run.code != 0;
    return answer_in(is_in_doubt ? reference.run(input) : run, reference, input);
  };
}

}  // namespace

std::optional<JurySubmission> trusted_solution(const ProblemFiles& files,
                                               const Toolchain& toolchain) {
  if (files.reference) {
    // An assignment's reference is one more hand-in, and needs its driver and data.
    const auto rules = std::make_shared<const SubmissionRules>(files.metadata.rules);
    return JurySubmission{.path = *files.reference, .rules = files.is_package ? nullptr : rules};
  }
  std::optional<JurySubmission> first;
  for (const JurySubmission& submission : files.submissions) {
    const std::filesystem::path& path = submission.path;
    if (!submission.accepted || !submission.unchecked.empty()) continue;
    // One in C++ is likely to be the fastest.
    if (path.extension() == ".cpp" || path.extension() == ".cc") return submission;
    if (!first && (is_directory(path) || toolchain.recognises(path))) first = submission;
  }
  return first;
}

void add_reference(const JuryProgram& reference, const Toolchain& toolchain,
                   const std::function<void()>& vouch, Problem& problem) {
  const auto has_answered = std::make_shared<std::atomic<bool>>(false);
  problem.reference_program = [reference] { return reference.program(); };
  problem.reference_limits = reference.limits();
  problem.bind_reference = [=](Problem& bound) {
    const JuryProgram limited = reference.with_limits(bound.reference_limits);
    add_warm_solvers(limited, toolchain, bound);
    bound.reference.solve = [=, warn = bound.warn](std::string_view text) {
      vouch();
      const Content input{std::string(text)};
      std::string answer = answer_in(limited.run(input), limited, input);
      if (!has_answered->exchange(true) && answer.find_first_not_of(" \r\n") == std::string::npos) {
        warn(limited.title() + " printed nothing for its first input. Check that it should.");
      }
      return answer;
    };
  };
  problem.bind_reference(problem);
}

}  // namespace gauntlet
