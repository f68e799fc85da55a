#include "runner/cli/context.hpp"

#include <sched.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <random>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/cli/console.hpp"
#include "runner/load/builtin.hpp"
#include "runner/load/folder.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t fixed_seed = 1;
constexpr Bytes largest_given_input = mebibytes(64);
constexpr std::chrono::seconds usual_budget{10};

std::optional<std::chrono::milliseconds> seconds_given(const Arguments& arguments,
                                                       std::string_view option, double most) {
  const auto seconds = arguments.decimal(option, 0.001, most);
  if (!seconds) return std::nullopt;
  return std::chrono::milliseconds(std::llround(*seconds * 1000));
}

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::optional<Shard> wanted_shard(const Arguments& arguments) {
  const auto typed = arguments.text("shard");
  if (!typed) return std::nullopt;
  Shard shard;
  char extra = 0;
  if (std::sscanf(typed->c_str(), "%6d/%6d%c", &shard.index, &shard.count, &extra) != 2 ||
      shard.index < 1 || shard.index > shard.count) {
    throw UsageError(fmt::format("--shard is '{}', but must be K/N with K from 1 to N, like 2/4",
                                 printable_line(*typed)));
  }
  return shard;
}

std::uint64_t wanted_seed(const Arguments& arguments) {
  if (const auto seed = arguments.integer("seed", 0, UINT64_MAX)) return *seed;
  const bool searches = arguments.command() == "fuzz" || arguments.command() == "proptest";
  return searches && !arguments.has("shard") ? std::random_device()() % 1'000'000 : fixed_seed;
}

void apply_comparison(const Arguments& arguments, Problem& problem) {
  Comparison& comparison = problem.comparison;
  if (const auto mode = arguments.choice("compare", {"lines", "tokens", "exact"})) {
    comparison.mode = static_cast<CompareMode>(*mode);
    comparison.ignore_case = false;
    problem.output_validator = nullptr;
  }
  if (const auto tolerance = arguments.decimal("tolerance", 0, 1e9)) {
    if (arguments.text("compare") == "exact") {
      throw UsageError("--tolerance needs --compare lines or tokens, not exact");
    }
    if (comparison.mode == CompareMode::exact) comparison.mode = CompareMode::lines;
    comparison.absolute_tolerance = comparison.relative_tolerance = tolerance;
    problem.output_validator = nullptr;
  }
}

[[noreturn]] void refuse_problem(const std::string& word) {
  std::vector<std::string> names;
  for (const BuiltinProblem& builtin : builtin_problems()) {
    names.emplace_back(builtin.name);
    names.emplace_back(builtin.number);
  }
  throw UsageError(unknown_word("problem", word, names) +
                   "\nPROBLEM comes first, and is a built-in problem or the path of a folder.");
}

}  // namespace

Context::Context(const Arguments& given)
    : arguments_(given),
      sandbox_(wanted_sandbox(given)),
      time_limit_(seconds_given(given, "time-limit", 3600)),
      jobs_(static_cast<int>(given.integer("jobs", 1, 1024).value_or(usable_cores()))),
      shard_(wanted_shard(given)),
      seed_(wanted_seed(given)) {
  std::error_code ignored;
  if (const auto out = given.text("out"); out && std::filesystem::exists(*out, ignored) &&
                                          !std::filesystem::is_directory(*out, ignored)) {
    throw UsageError(fmt::format("--out {} is a file, but must be a folder", shell_word(*out)));
  }
  if (const auto size = given.integer("memory-limit", 1, 1 << 20)) memory_limit_ = mebibytes(*size);

  const std::string& word = given.operands().front();
  if (const BuiltinProblem* builtin = find_builtin(word)) {
    problem_ = load_builtin(*builtin);
    problem_.warn = complain;
  } else if (std::filesystem::exists(word, ignored)) {
    problem_ = load_problem(word, toolchain(), complain);
  } else {
    refuse_problem(word);
  }
  apply_comparison(given, problem_);
}

const Toolchain& Context::toolchain() const {
  const std::lock_guard lock(toolchain_mutex_);
  if (!toolchain_) toolchain_.emplace(Sandbox::choose(sandbox_));
  return *toolchain_;
}

std::string Context::scenario() const {
  std::vector<std::string> names;
  names.reserve(problem_.generator.scenarios.size());
  for (const Scenario& known : problem_.generator.scenarios) names.push_back(known.name);
  const auto chosen = arguments_.choice("scenario", names);
  return chosen ? names[*chosen] : "";
}

std::filesystem::path Context::counterexample_folder() const {
  return arguments_.text("out").value_or("counterexamples/" + problem_.name);
}

std::optional<std::chrono::milliseconds> Context::budget() const {
  return seconds_given(arguments_, "budget", 1e7);
}

SearchOptions Context::search_options() const {
  SearchOptions options{.seed = seed_,
                        .runs = arguments_.integer("runs", 1, most_runs),
                        .budget = budget(),
                        .scenario = scenario(),
                        .shrink = !arguments_.has("no-shrink"),
                        .jobs = jobs_,
                        .shard = shard_.value_or(Shard{})};
  if (!options.runs && !options.budget) options.budget = usual_budget;
  return options;
}

std::string Context::repeat_line(std::vector<std::string_view> left_out) const {
  left_out.insert(left_out.end(), {"seed", "json", "csv", "junit", "html", "jobs"});
  return fmt::format("{} --seed {}", arguments_.command_line(left_out), seed_);
}

Roster Context::roster(const std::vector<std::string>& paths) const {
  Roster roster = read_roster({paths.begin(), paths.end()}, load_config());
  for (const std::string& warning : roster.warnings) complain(warning);
  return roster;
}

Build Context::build(const std::filesystem::path& submission) const {
  const auto share = share_machine();
  return toolchain().build(submission, {.language = arguments_.text("language")});
}

Limits Context::problem_limits() const {
  const std::lock_guard lock(limits_mutex_);
  if (!problem_limits_) {
    Limits limits = problem_.limits;
    if (problem_.derive_time_limit && !time_limit_) limits.time = problem_.derive_time_limit();
    problem_limits_ = limits;
  }
  return *problem_limits_;
}

Limits Context::limits_for(const Program& program) const {
  Limits limits = problem_limits();
  if (problem_.language_allowances) limits = with_allowance(limits, program.allowance);
  limits.time = time_limit_.value_or(limits.time);
  limits.memory = memory_limit_.value_or(limits.memory);
  return program.sanitized ? with_sanitizer_room(limits) : limits;
}

Contestant Context::contestant(const Program& program) const {
  return contestant_for(toolchain(), program, limits_for(program), !arguments_.has("cold"));
}

std::string Context::legal_input(const std::optional<std::string>& file) const {
  Validation validation = problem_.checker.validate(read_input(file));
  if (!validation.violation) return std::move(validation.clean);
  throw IllegalInput(
      {.message = fmt::format("{}: {}", name_of_input(file), describe(*validation.violation))});
}

void Context::require_reference() const {
  if (problem_.reference.solve) return;
  throw UsageError(fmt::format(
      "`{}` needs the right answers, but {} has no trusted solution. Add one as reference.cpp, "
      "reference.py or the like.",
      arguments_.command(), printable_line(problem_.name)));
}

void Context::require_generator() const {
  require_reference();
  if (problem_.generator.explore) return;
  throw UsageError(fmt::format(
      "`{}` needs to make inputs, but {} does not say how. Add an input.format or a generator; "
      "`gauntlet init DIR` writes an example.",
      arguments_.command(), printable_line(problem_.name)));
}

Report Context::new_report() const {
  return {.command = std::string(arguments_.command()),
          .problem = problem_.name,
          .seed = seed_,
          .sandbox = std::string(name_of(toolchain().sandbox().level())),
          .shard = shard_};
}

std::optional<SandboxLevel> wanted_sandbox(const Arguments& arguments) {
  const auto level = arguments.choice("sandbox", {"jail", "restricted", "none", "auto"});
  if (!level || arguments.text("sandbox") == "auto") return std::nullopt;
  return static_cast<SandboxLevel>(*level);
}

std::string name_of_input(const std::optional<std::string>& file) {
  return file && *file != "-" ? printable_line(*file, 4096) : "standard input";
}

std::string read_input(const std::optional<std::string>& file) {
  if (file && *file != "-") return read_file(*file, largest_given_input);
  if (::isatty(STDIN_FILENO) == 1) complain("type or paste the input, then press Ctrl-D");
  return read_file("/dev/stdin", largest_given_input);
}

}  // namespace gauntlet
