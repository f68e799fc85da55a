#include "runner/load/loose.hpp"

#include <fmt/format.h>

#include "reference/format/format.hpp"
#include "runner/load/folder.hpp"
#include "runner/load/problem_files.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// Each program, by the name that it has in a problem folder.
std::vector<std::pair<std::string, fs::path>> programs_of(const LooseFiles& files) {
  std::vector<std::pair<std::string, fs::path>> programs{{"reference", files.trusted}};
  for (const auto& [role, path] : {std::pair{"generator", files.generator},
                                   {"validator", files.validator},
                                   {"checker", files.checker},
                                   {"interactor", files.interactor}}) {
    if (path) programs.emplace_back(role, *path);
  }
  return programs;
}

/// Many problems have a brute.py, and each must keep its own counterexamples.
std::string loose_name(const LooseFiles& files, const LooseSamples& samples) {
  const fs::path trusted = fs::weakly_canonical(files.trusted);
  const std::string source =
      fs::is_directory(trusted) ? trusted.string() : read_file(trusted, mebibytes(256));
  const std::string digest =
      Digest().add(samples.samples.empty() ? source : samples.samples.front().input).hex();
  const std::string stem = trusted.stem();
  return fmt::format("{}-{}", stem.starts_with('.') ? "problem" : stem, digest.substr(0, 6));
}

/// So that a mistake is reported under the name that the user knows.
std::string checked_format_text(const fs::path& file) {
  std::string text = read_file(file, mebibytes(1));
  try {
    parse_format(text);
  } catch (const FormatError& error) {
    throw UsageError(fmt::format("{}, {}", shown(file), error.what()));
  }
  return text;
}

std::string settings_text(const Problem& problem) {
  constexpr std::array modes{"lines", "tokens", "exact"};
  const Comparison& how = problem.comparison;
  std::string text = fmt::format("version: 1\ntime_limit: {}\nmemory_limit: {}\n",
                                 std::chrono::duration<double>(problem.limits.time).count(),
                                 problem.limits.memory.count >> 20);
  if (how.mode != CompareMode::lines)
    text += fmt::format("compare: {}\n", modes[static_cast<int>(how.mode)]);
  if (how.ignore_case) text += "ignore_case: true\n";
  if (how.absolute_tolerance) text += fmt::format("tolerance: {}\n", *how.absolute_tolerance);
  return text;
}

}  // namespace

Problem loose_problem(const LooseFiles& files, const LooseSamples& samples,
                      const Toolchain& toolchain, const Warn& warn) {
  for (const auto& [role, path] : programs_of(files)) {
    std::error_code ignored;
    if (fs::exists(path, ignored)) continue;
    throw UsageError(fmt::format("the {} {} is not there. Check its name.",
                                 role == "reference" ? "trusted program" : role, shown(path)));
  }
  const auto folder = std::make_shared<const TemporaryFolder>();
  ProblemFiles parts{.folder = folder->path()};
  parts.origin = files.trusted;
  parts.unpacked = folder;
  if (files.format) write_file(folder->path() / "input.format", checked_format_text(*files.format));
  parts.reference = files.trusted;
  parts.generator = files.generator;
  if (files.validator) parts.input_validators = {{*files.validator}};
  if (files.checker) parts.checkers = {{*files.checker}};
  if (files.interactor) parts.interactor = {*files.interactor};
  parts.settings.limits.time = samples.time_limit;
  parts.settings.limits.memory = samples.memory_limit;
  Problem problem = problem_from(std::move(parts), loose_name(files, samples), toolchain, warn);
  // It stores none, and with no way to make any that is no fault.
  if (!problem.generator.test_set) problem.load_cases = [] { return std::vector<TestCase>(); };
  return problem;
}

void require_room_for_problem(const fs::path& folder) {
  std::error_code ignored;
  if (!fs::exists(folder, ignored) ||
      (fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
    return;
  throw UsageError(fmt::format("--save {} is there already. Name a new folder, or an empty one.",
                               shown(folder)));
}

void save_loose_problem(const LooseFiles& files, const std::vector<LooseSample>& samples,
                        std::string_view format, const Problem& problem, const fs::path& folder) {
  write_file(folder / "gauntlet.yaml", settings_text(problem));
  if (!format.empty()) write_file(folder / "input.format", format);
  for (const auto& [role, path] : programs_of(files)) {
    const bool is_folder = fs::is_directory(path);
    for (const fs::path& file : is_folder ? files_below(path) : Paths{path}) {
      const fs::path copy = is_folder ? folder / role / file.lexically_relative(path)
                                      : folder / (role + path.extension().string());
      write_file(copy, Content::of_file(file));
      fs::permissions(copy, fs::status(file).permissions() & fs::perms::owner_exec,
                      fs::perm_options::add);
    }
  }
  int number = 0;
  for (const LooseSample& sample : samples) {
    const std::string stem = folder / "tests" / fmt::format("sample-{}", ++number);
    write_file(stem + ".in", sample.input);
    if (sample.answer) write_file(stem + ".ans", *sample.answer);
  }
}

}  // namespace gauntlet
