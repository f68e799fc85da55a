#include "runner/cli/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/process/digest.hpp"

namespace gauntlet {

std::string settings_digest(const Context& context, const std::vector<TestCase>& cases) {
  const Problem& problem = context.problem();
  const Comparison& how = problem.comparison;
  Digest digest;
  digest.add(fmt::format("{} {} {} {}", GAUNTLET_VERSION, context.arguments().command(),
                         context.seed(), problem.fingerprint ? problem.fingerprint() : ""));
  digest.add(fmt::format("{} {} {} {}", problem.limits.time.count(), problem.limits.memory.count,
                         problem.limits.output.count, problem.language_allowances));
  digest.add(fmt::format("{} {} {} {}", static_cast<int>(how.mode), how.ignore_case,
                         how.absolute_tolerance.value_or(-1), how.relative_tolerance.value_or(-1)));
  for (const char* option :
       {"time-limit", "memory-limit", "language", "compare", "tolerance", "all", "shrink",
        "no-shrink", "no-explain", "runs", "budget", "keep-going", "scenario", "sanitize"}) {
    digest.add(context.arguments().has(option) ? "=" : "-");
    digest.add(context.arguments().text(option).value_or(""));
  }
  for (const TestCase& test : cases) {
    digest.add(test.name).add(test.input).add(test.answer);
    digest.add(test.validator_flags ? fmt::format("{}", *test.validator_flags) : "");
  }
  return digest.hex();
}

std::string job_digest(const std::string& settings, const std::vector<Submission>& submissions) {
  Digest digest;
  digest.add(settings);
  for (const Submission& submission : submissions) {
    digest.add(submission.name).add(content_digest(submission));
  }
  return digest.hex();
}

}  // namespace gauntlet
