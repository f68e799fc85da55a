#include "runner/session/context.hpp"

#include <sched.h>
#include <unistd.h>

#include <random>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/language.hpp"
#include "runner/load/builtin.hpp"
#include "runner/load/folder.hpp"
#include "runner/problem/submission_rules.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t fixed_seed = 1;
constexpr Bytes largest_given_input = mebibytes(64);
constexpr std::chrono::seconds usual_budget{10};

std::uint64_t seed_for(const Purpose& purpose, const Request& request) {
  if (request.seed) return *request.seed;
  return purpose.fresh_seed && !request.shard ? std::random_device()() % 1'000'000 : fixed_seed;
}

void apply_comparison(const Judging& judging, Problem& problem) {
  Comparison& comparison = problem.comparison;
  if (judging.compare) {
    comparison.mode = *judging.compare;
    comparison.ignore_case = false;
    problem.output_validator = nullptr;
  }
  if (!judging.tolerance && !judging.ignore_case) return;
  if (judging.compare == CompareMode::exact) {
    throw UsageError(fmt::format("{} needs --compare lines or tokens, not exact",
                                 judging.tolerance ? "--tolerance" : "--ignore-case"));
  }
  if (comparison.mode == CompareMode::exact) comparison.mode = CompareMode::lines;
  if (judging.tolerance) {
    comparison.absolute_tolerance = comparison.relative_tolerance = judging.tolerance;
  }
  comparison.ignore_case |= judging.ignore_case;
  problem.output_validator = nullptr;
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

Context::Context(Purpose purpose, const Request& request, Listener& listener)
    : purpose_(std::move(purpose)),
      request_(request),
      listener_(listener),
      seed_(seed_for(purpose_, request)) {
  std::error_code ignored;
  if (request.out && exists(*request.out, ignored) && !is_directory(*request.out, ignored)) {
    throw UsageError(
        fmt::format("--out {} is a file, but must be a folder", shell_word(request.out->string())));
  }
  problem_ = load();
  apply_comparison(request.judging, problem_);
  if (command() != "problems") check_stored_cases(problem_);
}

Problem Context::load() const {
  const Warn warn = [this](std::string_view message) { listener_.warn(message); };
  if (purpose_.make_problem) return purpose_.make_problem(toolchain(), warn);
  if (const BuiltinProblem* builtin = find_builtin(request_.problem)) {
    if (request_.judging.group) throw UsageError("--group needs a package that has test groups");
    Problem problem = load_builtin(*builtin);
    problem.warn = warn;
    return problem;
  }
  std::error_code ignored;
  if (!std::filesystem::exists(request_.problem, ignored)) refuse_problem(request_.problem);
  return load_problem(request_.problem, toolchain(), warn,
                      {.graded = {request_.submissions.begin(), request_.submissions.end()},
                       .group = request_.judging.group});
}

const Toolchain& Context::toolchain() const {
  const std::lock_guard lock(toolchain_mutex_);
  if (toolchain_) return *toolchain_;
  std::vector<std::filesystem::path> hidden{request_.submissions.begin(),
                                            request_.submissions.end()};
  if (!find_builtin(request_.problem) && !request_.problem.empty())
    hidden.emplace_back(request_.problem);
  hidden.push_back(request_.out.value_or("counterexamples"));
  if (const auto cache = user_folder("XDG_CACHE_HOME", ".cache")) hidden.push_back(*cache);
  return toolchain_.emplace(Sandbox::choose(request_.sandbox).hiding(hidden),
                            [this](std::string_view note) { listener_.note(note); });
}

int Context::jobs() const {
  if (request_.jobs) return *request_.jobs;
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::filesystem::path Context::counterexample_folder() const {
  return request_.out.value_or("counterexamples/" + problem_.name);
}

SearchOptions Context::search_options(const Searching& searching) const {
  // A format that has yet to be guessed has no scenarios so far.
  if (searching.scenario && problem_.generator.explore) {
    item_named("--scenario", *searching.scenario, problem_.generator.scenarios);
  }
  SearchOptions options{.seed = seed_,
                        .runs = searching.runs,
                        .budget = searching.budget,
                        .scenario = searching.scenario.value_or(""),
                        .shrink = request_.judging.shrink,
                        .jobs = jobs(),
                        .shard = request_.shard.value_or(Shard{})};
  if (!options.runs && !options.budget) options.budget = usual_budget;
  return options;
}

Roster Context::roster(const std::vector<std::string>& paths) const {
  RosterOptions options{request_.name_encoding};
  if (problem_.rules) options.asked = {problem_.rules->entry};
  Roster roster = read_roster({paths.begin(), paths.end()}, load_config(), options);
  for (const std::string& warning : roster.warnings) listener_.warn(warning);
  if (roster.is_class) has_class_ = true;
  return roster;
}

Build Context::build(const std::filesystem::path& submission) const {
  std::optional<std::string> language = request_.judging.language;
  if (language && has_class_) {
    const Config config = load_config();
    if (!may_be_written_in(config.named(*language), submission, config)) language.reset();
  }
  const auto share = share_machine();
  return build_by_rules(problem_.rules.get(), toolchain(), submission,
                        {.language = language, .with_neighbours = !has_class_});
}

Limits Context::problem_limits() const {
  const std::lock_guard lock(limits_mutex_);
  if (!problem_limits_) {
    Limits limits = problem_.limits;
    if (problem_.derive_time_limit && !request_.judging.time_limit) {
      limits.time = problem_.derive_time_limit();
    }
    problem_limits_ = limits;
  }
  return *problem_limits_;
}

Contestant Context::contestant(const Program& program) const {
  Limits limits = problem_limits();
  if (problem_.language_allowances) limits = with_allowance(limits, program.allowance);
  limits.time = request_.judging.time_limit.value_or(limits.time);
  limits.memory = request_.judging.memory_limit.value_or(limits.memory);
  if (program.sanitized) limits = with_sanitizer_room(limits);
  return contestant_for(toolchain(), program, limits, !request_.cold && !problem_.start_referee);
}

std::string Context::read_input(const InputName& input) const {
  if (input != "-") return read_file(input, largest_given_input);
  if (::isatty(STDIN_FILENO) == 1) listener_.warn("type or paste the input, then press Ctrl-D");
  return read_file("/dev/stdin", largest_given_input);
}

std::string Context::legal_input(const InputName& input) const {
  Validation validation = problem_.checker.validate(read_input(input));
  if (!validation.violation) return std::move(validation.clean);
  throw IllegalInput(
      {.message = fmt::format("{}: {}", name_of_input(input), describe(*validation.violation))});
}

void Context::require_reference() const {
  if (problem_.reference.solve) return;
  throw UsageError(fmt::format(
      "`{}` needs the right answers, but {} has no trusted solution. Add one as reference.cpp, "
      "reference.py or the like.",
      command(), printable_line(problem_.name)));
}

void Context::require_generator() const {
  require_reference();
  if (problem_.generator.explore) return;
  throw UsageError(fmt::format(
      "`{}` needs to make inputs, but {} does not say how. Add an input.format or a generator; "
      "`gauntlet init DIR` writes an example.",
      command(), printable_line(problem_.name)));
}

Report Context::new_report() const {
  return {.command = command(),
          .problem = problem_.name,
          .seed = seed_,
          .sandbox = std::string(name_of(toolchain().sandbox().level())),
          .shard = request_.shard};
}

}  // namespace gauntlet
