#include "runner/session/derailing.hpp"

#include <algorithm>

#include "runner/judge/judge.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/problem/lazy.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

/// With sanitizers, and with a pattern in each variable that has no first value.
std::optional<Program> wary_build(const Toolchain& toolchain, const Program& program) {
  if (!program.has_sanitizers()) return std::nullopt;
  const Preparation preparation;
  Build build =
      toolchain.rebuild(program, {.flags = {"-ftrivial-auto-var-init=pattern"}, .sanitize = true});
  auto* built = std::get_if<Program>(&build);
  return built ? std::optional(std::move(*built)) : std::nullopt;
}

}  // namespace

IsIllegal derailing_of(const Problem& problem, const Toolchain& toolchain,
                       const std::vector<LooseSample>& samples) {
  constexpr std::size_t most_samples = 3;
  if (!problem.reference_program || problem.start_referee) return {};
  const auto derails = [problem, sandbox = toolchain.sandbox()](const Program& wary,
                                                                const Content& input) {
    const Run run =
        cold_launcher(sandbox, wary, with_sanitizer_room(problem.reference_limits))->run(input);
    if (run.ending == Ending::signalled || run.ending == Ending::exited) {
      return !exited_with(run, 0) ||
             check_output(problem, solved_case(problem, "", input.text()), run.output).match ==
                 Match::differs;
    }
    return false;
  };
  const std::vector few(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                               samples.size(), most_samples)));
  const Lazy<std::optional<Program>> witness([=] {
    const std::optional<Program> wary = wary_build(toolchain, problem.reference_program());
    const auto is_astray = [&](const LooseSample& sample) {
      return derails(*wary, Content(sample.input));
    };
    return wary && std::ranges::none_of(few, is_astray) ? wary : std::nullopt;
  });
  return [=](const Content& input) {
    try {
      return witness() && derails(*witness(), input);
    } catch (const JudgeError&) {
      return false;  // It has no answer to doubt.
    }
  };
}

}  // namespace gauntlet
