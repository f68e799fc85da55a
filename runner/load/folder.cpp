#include "runner/load/folder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "generator/plain/plain.hpp"
#include "reference/format/format.hpp"
#include "reference/text/text.hpp"
#include "runner/load/archive.hpp"
#include "runner/load/case_content.hpp"
#include "runner/load/case_files.hpp"
#include "runner/load/own_generator.hpp"
#include "runner/load/own_reference.hpp"
#include "runner/load/stated.hpp"
#include "runner/load/test_folder.hpp"
#include "runner/load/time_limit.hpp"
#include "runner/load/validators.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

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
    if (auto violation = validator ? validator(tidy.text) : std::nullopt) return {violation};
    return {.quirks = std::move(tidy.quirks), .clean = std::move(tidy.text)};
  } catch (const IllegalInput& error) {
    return {error.violation()};
  }
}

/// Sets all that says which inputs are legal, and which are worth running.
void add_inputs(const ProblemFiles& files, const Toolchain& toolchain, Problem& problem) {
  const InputValidator validator = input_validator_of(files, toolchain);
  problem.format = format_in(files.folder);
  if (problem.format) {
    Rule rule;
    if (validator) rule = [validator](const Document& input) { return validator(to_text(input)); };
    problem.checker.validate = [format = problem.format, rule](std::string_view saved) {
      return validate_input(format, rule, saved);
    };
    problem.generator = plain_generator(problem.format, rule);
  } else {
    problem.checker.validate = [validator](std::string_view saved) {
      return validate_without_format(validator, saved);
    };
    if (!validator) problem.validation_gap = "it has no input.format and no input validator";
  }
  if (!files.validator_scripts.empty()) {
    problem.validation_gap = fmt::format("gauntlet does not run its validator script {}",
                                         shown(files.validator_scripts.front().filename()));
  }
  if (files.generator) {
    const JuryProgram program(toolchain, *files.generator, "the generator");
    problem.generator = with_own_generator(problem.generator, program, problem.checker);
  }
}

void add_output_check(const ProblemFiles& files, const Toolchain& toolchain, Problem& problem) {
  problem.output_validator = output_validator_of(files, toolchain, problem.warn);
  if (problem.output_validator || !files.is_package) return;
  const Flags& usual = files.data.usual_flags.output;
  problem.comparison = package_comparison(files, usual, files.folder);
  std::map<Flags, Comparison> others;
  for (const PackageCase& test : files.data.cases) {
    if (test.flags.output == usual) continue;
    others[test.flags.output] = package_comparison(files, test.flags.output, test.input);
  }
  if (others.empty()) return;
  problem.output_validator = [others, how = problem.comparison](const TestCase& test,
                                                                const Content& output) {
    return compare_outputs(*test.answer.open(), *output.open(),
                           test.validator_flags ? others.at(*test.validator_flags) : how);
  };
}

/// A package's cases reach a program byte for byte, as they would on its judge.
std::vector<TestCase> packaged_cases(const PackageData& data) {
  std::vector<TestCase> cases;
  for (const PackageCase& test : data.cases) {
    cases.push_back({test.name, Content::of_file(test.input), Content::of_file(test.answer)});
    if (test.flags.output != data.usual_flags.output) {
      cases.back().validator_flags = test.flags.output;
    }
  }
  return cases;
}

/// With no samples, the first case stands for them.
std::vector<TestCase> samples_of(PackageData data) {
  const auto secret = std::find_if(data.cases.begin(), data.cases.end(), [](const auto& test) {
    return !test.name.starts_with("sample/");
  });
  if (secret != data.cases.end()) {
    data.cases.erase(std::max(secret, data.cases.begin() + 1), data.cases.end());
  }
  return packaged_cases(data);
}

std::vector<TestCase> cases_of(const ProblemFiles& files, const Problem& problem) {
  if (!files.data.cases.empty()) return packaged_cases(files.data);
  std::vector<TestCase> cases = load_test_folder(files.folder, problem);
  if (problem.generator.test_set && problem.reference.solve) {
    int number = 0;
    for (const auto& [text, scenario] : problem.generator.test_set()) {
      cases.push_back({fmt::format("generated/{:03}-{}", ++number, scenario), held_content(text),
                       held_content(problem.reference.solve(text))});
    }
  }
  if (!cases.empty()) return cases;
  throw UsageError(fmt::format(
      "{} has no test cases. Add pairs such as 1.in and 1.ans, or both an input.format and a "
      "trusted solution named reference.cpp, reference.py or the like.",
      shown(files.folder)));
}

/// `unpacked` holds `folder`, if that came from a zip.
Problem problem_in(const fs::path& folder, const std::string& name, const Toolchain& toolchain,
                   const Warn& warn, const std::shared_ptr<const TemporaryFolder>& unpacked) {
  const auto files = std::make_shared<const ProblemFiles>(survey_problem(folder));
  Problem problem = stated_problem(name, files->metadata, files->settings, files->is_package);
  problem.warn = warn;
  for (const std::string& warning : files->warnings) warn(warning);
  add_inputs(*files, toolchain, problem);
  add_output_check(*files, toolchain, problem);
  add_reference(*files, samples_of(files->data), toolchain, problem);
  if (!files->is_package && !problem.format && !problem.reference.solve &&
      find_case_files(folder).cases.empty()) {
    throw UsageError(fmt::format(
        "{} is not a problem: it has no input.format, no reference solution, no problem.yaml and "
        "no test files such as 1.in and 1.ans. `gauntlet init DIR` writes an example.",
        unpacked ? printable_line(name) : shown(folder)));
  }

  problem.folder = [files, unpacked] { return files->folder; };
  problem.load_submissions = [files] { return files->submissions; };
  problem.fingerprint = [files] { return fingerprint_of(*files); };
  problem.load_cases =
      Lazy<std::vector<TestCase>>([files, problem] { return cases_of(*files, problem); });
  const auto& submissions = files->submissions;
  if (files->is_package && !files->settings.limits.time && !files->metadata.limits.time &&
      std::any_of(submissions.begin(), submissions.end(), std::mem_fn(&JurySubmission::accepted))) {
    problem.derive_time_limit = [files, problem, toolchain] {
      return derived_time_limit(*files, problem.load_cases(), problem.limits, toolchain);
    };
  }
  return problem;
}

}  // namespace

Problem load_problem(const fs::path& path, const Toolchain& toolchain, const Warn& warn) {
  if (fs::is_directory(path)) {
    const std::string name = fs::canonical(path).filename();
    return problem_in(path, name.empty() ? "problem" : name, toolchain, warn, nullptr);
  }
  if (!is_zip(path)) {
    throw UsageError(fmt::format(
        "{} is a file, but PROBLEM comes first and is a built-in problem, a folder or a zip.",
        shown(path)));
  }
  const auto unpacked = std::make_shared<const TemporaryFolder>();
  unpack_zip(path, unpacked->path());
  fs::path folder = unpacked->path();
  for (Paths inner = entries_of(folder); inner.size() == 1 && fs::is_directory(inner.front()) &&
                                         !fs::is_directory(folder / "data/secret");
       inner = entries_of(folder)) {
    folder = inner.front();
  }
  const std::string name = path.stem();
  return problem_in(folder, name.starts_with('.') ? "problem" : name, toolchain, warn, unpacked);
}

}  // namespace gauntlet
