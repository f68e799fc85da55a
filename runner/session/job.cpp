#include "runner/session/job.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gauntlet {

void add_shared_settings(Digest& digest, const Context& context) {
  const Problem& problem = context.problem();
  const Comparison& how = problem.comparison;
  digest.add(fmt::format("{} {} {} {}", GAUNTLET_VERSION, context.command(), context.seed(),
                         problem.fingerprint ? problem.fingerprint() : ""));
  digest.add(fmt::format("{} {} {} {}", problem.limits.time.count(), problem.limits.memory.count,
                         problem.limits.output.count, problem.language_allowances));
  digest.add(fmt::format("{} {} {} {}", static_cast<int>(how.mode), how.ignore_case,
                         how.absolute_tolerance.value_or(-1), how.relative_tolerance.value_or(-1)));
  add_setting(digest, context.request().judging);
}

std::string digest_of(const std::vector<TestCase>& cases) {
  Digest digest;
  for (const TestCase& test : cases) {
    digest.add(test.name).add(test.input).add(test.answer);
    digest.add(test.setup ? text_of(*test.setup) : "");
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
