#include "runner/load/folder.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "generator/plain/plain.hpp"
#include "reference/format/format.hpp"
#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"
#include "runner/load/archive.hpp"
#include "runner/load/case_content.hpp"
#include "runner/load/checkers.hpp"
#include "runner/load/identity.hpp"
#include "runner/load/input_validators.hpp"
#include "runner/load/interaction.hpp"
#include "runner/load/own_generator.hpp"
#include "runner/load/scoring.hpp"
#include "runner/load/stated.hpp"
#include "runner/load/test_set.hpp"
#include "runner/load/time_limit.hpp"
#include "runner/process/digest.hpp"
#include "runner/toolchain/cache.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

using SharedFiles = std::shared_ptr<const ProblemFiles>;

FormatPtr format_in(const fs::path& folder) {
  const fs::path file = folder / "input.format";
  if (!fs::exists(file)) return nullptr;
  try {
    return parse_format(read_file(file, mebibytes(1)));
  } catch (const FormatError& error) {
    throw UsageError(fmt::format("{}, {}", shown(file), error.what()));
  }
}

Validation validate_without_format(const InputValidator& validator, std::string_view saved) {
  try {
    TidyText tidy = tidy_text(saved);
    if (auto violation = validator ? validator({.input = Content(tidy.text)}) : std::nullopt)
      return {violation};
    return {.quirks = std::move(tidy.quirks), .clean = std::move(tidy.text)};
  } catch (const IllegalInput& error) {
    return {error.violation()};
  }
}

/// A stored or generated input, which must be legal, or else a few that fit the format.
std::vector<Content> likely_legal_inputs(const ProblemFiles& files, const FormatPtr& format,
                                         const std::optional<JuryProgram>& generator) {
  for (const StoredCase& stored : files.data.cases) {
    if (!stored.generator) return {with_plain_encoding(stored.input)};
  }
  if (generator) return {generator_output(*generator, {"1"}, 0)};
  std::vector<Content> inputs(format ? 6 : 0);
  const InputStream next = format ? plain_generator(format, {}).explore(0, "") : InputStream();
  for (Content& input : inputs) input = Content(next().text);
  return inputs;
}

/// Sets all that says which inputs are legal, and which are worth running.
void add_inputs(const SharedFiles& files, const Toolchain& toolchain, Problem& problem) {
  const FormatPtr format = problem.format = format_in(files->folder);
  std::optional<JuryProgram> generator;
  if (files->generator) generator.emplace(toolchain, *files->generator, "the generator");
  const InputValidator validator = problem.run_validators = input_validator_of(
      *files, toolchain, [=] { return likely_legal_inputs(*files, format, generator); });
  if (format) {
    Rule rule;
    if (validator) {
      rule = [validator](const Document& input) {
        return validator({.input = Content(to_text(input))});
      };
    }
    problem.checker.validate = std::bind_front(validate_input, format, rule);
    problem.generator = plain_generator(format, rule);
  } else {
    problem.checker.validate = std::bind_front(validate_without_format, validator);
    if (!validator) problem.validation_gap = "it has no input.format and no input validator";
  }
  for (const fs::path& script : files->validator_scripts) {
    if (script.extension() == ".ctd") continue;
    problem.validation_gap =
        fmt::format("gauntlet does not run its validator script {}", shown(script.filename()));
  }
  if (generator) problem.generator = with_own_generator(problem.generator, *generator, problem);
}

void add_output_check(const ProblemFiles& files, const Toolchain& toolchain, Problem& problem) {
  problem.output_validator = output_validator_of(files, toolchain, problem.warn);
  if (files.interactor || files.metadata.most_passes > 1) add_referee(files, toolchain, problem);
  if (problem.output_validator || !files.is_package) return;
  const Flags& usual = files.data.usual.output;
  problem.comparison = package_comparison(files, usual, files.folder);
  std::map<Flags, Comparison> by_flags{{usual, problem.comparison}};
  for (const StoredCase& test : files.data.cases) {
    by_flags[test.setup.output] = package_comparison(files, test.setup.output, test.input);
  }
  if (by_flags.size() == 1) return;
  problem.output_validator = [by_flags, usual](const TestCase& test, const Content& output) {
    return compare_outputs(*test.answer.open(), *output.open(),
                           by_flags.at(test.setup ? test.setup->output : usual));
  };
}

/// Unpacks a zip, and finds the problem inside any folders that only wrap it.
ProblemFiles survey_zip(const fs::path& zip) {
  const auto unpacked = std::make_shared<const TemporaryFolder>();
  unpack_zip(zip, unpacked->path(), {.inner_links = true});
  fs::path folder = unpacked->path();
  for (Paths inner = entries_of(folder);
       inner.size() == 1 && fs::is_directory(fs::symlink_status(inner.front())) &&
       !fs::is_directory(folder / "data/secret");
       inner = entries_of(folder)) {
    folder = inner.front();
  }
  ProblemFiles files = survey_problem(folder);
  files.origin = zip;
  files.unpacked = unpacked;
  return files;
}

}  // namespace

Problem problem_from(ProblemFiles surveyed, const std::string& name, const Toolchain& toolchain,
                     const Warn& warn) {
  const auto files = std::make_shared<const ProblemFiles>(std::move(surveyed));
  Problem problem = stated_problem(name, files->metadata, files->settings, files->is_package);
  problem.warn = warn;
  problem.graded = files->graded;
  for (const std::string& warning : files->warnings) warn(warning);
  problem.identity = [files] { return identity_of(*files); };
  problem.fingerprint =
      Lazy<std::string>([files, toolchain] { return fingerprint_of(*files, toolchain); });
  problem.remember = [toolchain, fingerprint = problem.fingerprint](const std::string& question,
                                                                    const auto& work) {
    const std::string key = Digest().add(GAUNTLET_VERSION).add(fingerprint()).add(question).hex();
    if (auto known = toolchain.cache().get(key)) return *known;
    std::string answer = work();
    toolchain.cache().put(key, answer);
    return answer;
  };
  problem.scoring = [files](const auto& cases) { return scoring_of(*files, cases); };
  problem.rules = std::make_shared<SubmissionRules>(files->metadata.rules);
  if (!is_utf8(problem.title)) {
    warn(fmt::format(
        "the title of {} is not UTF-8, and is shown as bytes. Save its YAML files as UTF-8.",
        shown(files->origin)));
  }
  add_inputs(files, toolchain, problem);
  add_output_check(*files, toolchain, problem);
  add_test_set(files, toolchain, problem);
  if (!files->is_package && !problem.format && !problem.reference.solve &&
      files->data.cases.empty()) {
    throw UsageError(fmt::format(
        "{} is not a problem: it has no input.format, no reference solution, no problem.yaml and "
        "no test files such as 1.in and 1.ans. `gauntlet init DIR` writes an example.",
        shown(files->origin)));
  }

  problem.folder = [files] { return files->folder; };
  problem.load_submissions = [files] { return files->submissions; };
  const auto& submissions = files->submissions;
  if (files->is_package && !files->settings.limits.time && !files->metadata.limits.time &&
      std::any_of(submissions.begin(), submissions.end(), std::mem_fn(&JurySubmission::accepted))) {
    problem.derive_time_limit = [files, problem, toolchain] {
      return derived_time_limit(*files, problem, toolchain);
    };
  }
  return problem;
}

Problem load_problem(const fs::path& path, const Toolchain& toolchain, const Warn& warn,
                     const LoadOptions& options) {
  const bool is_folder = fs::is_directory(path);
  if (!is_folder && !is_zip(path)) {
    throw UsageError(fmt::format(
        "{} is a file, but PROBLEM comes first and is a built-in problem, a folder or a zip.",
        shown(path)));
  }
  std::string name = is_folder ? fs::canonical(path).filename() : path.stem();
  if (name.empty() || (!is_folder && name.starts_with('.'))) name = "problem";
  ProblemFiles files = is_folder ? survey_problem(path, options.graded) : survey_zip(path);
  if (options.group) keep_group(*options.group, files);
  return problem_from(std::move(files), name, toolchain, warn);
}

}  // namespace gauntlet
