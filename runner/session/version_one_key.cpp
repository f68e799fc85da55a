#include "runner/session/version_one_key.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/load/problem_files.hpp"
#include "runner/process/digest.hpp"
#include "runner/toolchain/tool.hpp"

// Every byte that is hashed here is part of a stored format.

namespace gauntlet {
namespace {

std::string version_one_problem(const Problem& problem) {
  if (!problem.fingerprint) return "";
  const ProblemFiles files = survey_problem(problem.folder(), problem.graded);
  Digest digest;
  for (const char* name : {"input.format", "gauntlet.yaml", "problem.yaml"}) {
    digest.add(read_text(files.folder / name));
  }
  for (const StoredCase& test : files.data.cases) {
    if (files.is_package) digest.add(fmt::format("{} {}", test.setup.output, test.setup.input));
  }
  Paths programs;
  for (const auto& program : {files.reference, files.generator}) {
    if (program) programs.push_back(*program);
  }
  for (const auto& validators : {files.input_validators, files.checkers}) {
    for (const ValidatorFile& validator : validators) programs.push_back(validator.path);
  }
  for (const JurySubmission& submission : files.submissions) {
    if (submission.accepted && !files.reference) programs.push_back(submission.path);
  }
  for (const auto& program : programs) {
    for (const auto& file : is_directory(program) ? files_below(program) : Paths{program}) {
      digest.add(file.filename().string()).add(Content::of_file(file));
    }
  }
  return digest.hex();
}

std::string version_one_tools(const Sandbox& sandbox) {
  std::string table = "f5011ae8c8b6dad96efca1d7a1400b07fe608e8a4bb76b1eb119c0343448671d";
  const auto folder = user_folder("XDG_CONFIG_HOME", ".config");
  if (const std::string own = folder ? read_text(*folder / "config.yaml") : ""; !own.empty()) {
    table = Digest().add(table).add(own).hex();
  }
  Digest digest;
  digest.add(table);
  const Config config = load_config();
  for (const char* name : {"c", "cpp", "python", "pypy", "java", "javascript", "rust"}) {
    const Language& language = config.named(name);
    const Words& command = language.compile.empty() ? language.run : language.compile.front();
    try {
      digest.add(find_tool(sandbox, language, command.front(), std::nullopt).identity);
    } catch (const JudgeError&) {
      digest.add("missing");
    }
  }
  return digest.hex();
}

}  // namespace

VersionOneKey::VersionOneKey(const GradeRequest& request, const Context& context,
                             const std::vector<TestCase>& cases)
    : machine_(fmt::format("{} {}", name_of(context.toolchain().sandbox().level()),
                           context.problem_limits().time.count())),
      tools_(version_one_tools(context.toolchain().sandbox())) {
  const Problem& problem = context.problem();
  const Comparison& how = problem.comparison;
  Digest digest;
  digest.add(fmt::format("0.1.0 grade {} {}", context.seed(), version_one_problem(problem)));
  digest.add(fmt::format("{} {} {} {}", problem.limits.time.count(), problem.limits.memory.count,
                         problem.limits.output.count, problem.language_allowances));
  digest.add(fmt::format("{} {} {} {}", static_cast<int>(how.mode), how.ignore_case,
                         how.absolute_tolerance.value_or(-1), how.relative_tolerance.value_or(-1)));
  const auto add_option = [&](bool given, const auto& typed) {
    digest.add(given ? "=" : "-").add(given ? fmt::format("{}", typed) : "");
  };
  const Judging& judging = request.judging;
  add_option(judging.time_limit.has_value(),
             judging.time_limit ? judging.time_limit->count() / 1e3 : 0);
  add_option(judging.memory_limit.has_value(), judging.memory_limit.value_or(Bytes{}).count >> 20);
  add_option(judging.language.has_value(), judging.language.value_or(""));
  add_option(judging.compare.has_value(),
             std::array{"lines", "tokens", "exact"}.at(static_cast<int>(how.mode) % 3));
  add_option(judging.tolerance.has_value(),
             replaced(fmt::to_string(judging.tolerance.value_or(0)), "e-0", "e-"));
  for (const bool flag : {request.grading.all, request.grading.shrink_class, !judging.shrink,
                          !judging.explain, false, false, false, false, false}) {
    add_option(flag, "");
  }
  for (const TestCase& test : cases) {
    digest.add(test.name).add(test.input).add(test.answer);
    digest.add(test.setup ? fmt::format("{}", test.setup->output) : "");
  }
  settings_ = digest.hex();
}

std::string VersionOneKey::of(Submission submission, bool explained, Shard cases) const {
  if (!submission.exported.empty()) submission.source = submission.exported;
  return Digest()
      .add(settings_)
      .add(fmt::format("{} {} {}/{}", machine_, explained, cases.index, cases.count))
      .add(tools_)
      .add(content_digest(submission))
      .hex();
}

}  // namespace gauntlet
