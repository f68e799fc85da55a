#include "runner/cli/options.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

Shard shard_from(const std::string& typed) {
  Shard shard;
  char extra = 0;
  if (std::sscanf(typed.c_str(), "%6d/%6d%c", &shard.index, &shard.count, &extra) != 2 ||
      shard.index < 1 || shard.index > shard.count) {
    throw UsageError(fmt::format("--shard is '{}', but must be K/N with K from 1 to N, like 2/4",
                                 printable_line(typed)));
  }
  return shard;
}

/// The tolerance is relative too, so from 1 on an output of 0 matches every answer.
double checked_tolerance(double tolerance) {
  if (tolerance < 1) return tolerance;
  throw UsageError(fmt::format(
      "--tolerance {:g} would accept nearly any number, as it is relative too. It must be below 1, "
      "like 1e-6.",
      tolerance));
}

}  // namespace

void add_sandbox_option(Parser& options, std::optional<SandboxLevel>& sandbox) {
  options.on_choice({"sandbox",
                     "LEVEL",
                     "auto (the default), jail, restricted or none",
                     {"auto", "jail", "restricted", "none"}},
                    [&](std::size_t place) {
                      if (place > 0) sandbox = static_cast<SandboxLevel>(place - 1);
                    });
}

void add_running_options(Parser& options, Request& request) {
  Judging& judging = request.judging;
  options.seconds({"time-limit", "SECONDS", "CPU time a run, with no allowance for the language"},
                  judging.time_limit, 3600);
  options.on_whole({"memory-limit", "MIB", "memory a run, with no allowance for the language"}, 1,
                   1 << 20, [&](std::uint64_t size) { judging.memory_limit = mebibytes(size); });
  options.text({"language", "NAME", "when the file's name does not tell; `doctor` lists them"},
               judging.language);
  options.on_choice({"compare", "MODE", "lines, tokens or exact", {"lines", "tokens", "exact"}},
                    [&](std::size_t place) { judging.compare = static_cast<CompareMode>(place); });
  options.on_decimal({"tolerance", "X", "accept numbers within X, absolute or relative"}, 0, 1e9,
                     [&](double tolerance) { judging.tolerance = checked_tolerance(tolerance); });
  options.flag({"ignore-case", "", "accept YES for Yes"}, judging.ignore_case);
  options.whole({"jobs", "N", "runs at a time (one a core)"}, request.jobs, 1, 1024);
  options.whole({"seed", "N", "where the random choices start"}, request.seed, 0, UINT64_MAX);
  options.flag({"cold", "", "start the program afresh for every run"}, request.cold);
  add_sandbox_option(options, request.sandbox);
}

void add_saving_option(Parser& options, Request& request) {
  options.text({"out", "DIR", "where counterexamples are kept (counterexamples/<problem>)"},
               request.out);
}

void add_finding_options(Parser& options, Request& request) {
  options.flag({"no-shrink", "", "show a failing input as it was found"}, request.judging.shrink,
               false);
  options.flag({"no-explain", "", "do not look for the cause of a failure"},
               request.judging.explain, false);
  options.on_text({"shard", "K/N", "do part K of N; `merge` joins the parts"},
                  [&](const std::string& typed) { request.shard = shard_from(typed); });
  add_saving_option(options, request);
}

void add_scenario_option(Parser& options, Searching& searching) {
  options.text({"scenario", "NAME", "only inputs of this kind; `problems` lists them"},
               searching.scenario);
}

void add_searching_options(Parser& options, Searching& searching) {
  options.whole({"runs", "N", "stop after this many inputs, however long it takes"}, searching.runs,
                1, most_runs);
  options.seconds({"budget", "SECONDS", "stop searching after this long (10)"}, searching.budget,
                  most_budget);
  add_scenario_option(options, searching);
}

void add_fuzzing_options(Parser& options, FuzzRequest& request) {
  add_searching_options(options, request.fuzzing.searching);
  options.flag({"keep-going", "", "collect distinct failures instead of stopping at the first"},
               request.fuzzing.keep_going);
  options.flag(
      {"blind", "", "run only generated inputs: no feedback, and no closer look at a pass"},
      request.fuzzing.blind);
  options.flag({"no-replay", "", "skip the saved counterexamples"}, request.replay, false);
  options.flag({"sanitize", "", "search with memory and undefined-behaviour checks (C and C++)"},
               request.fuzzing.sanitize);
  add_finding_options(options, request);
}

void take_problem_and_submission(std::span<const std::string> operands, Request& request) {
  request.problem = operands[0];
  request.submissions = {operands[1]};
}

std::string repeat_line(const Command& command, const Report& report,
                        std::vector<std::string_view> left_out) {
  left_out.insert(left_out.end(), {"seed", "json", "verbose", "csv", "junit", "html", "force",
                                   "jobs", "watch", "save"});
  return fmt::format("gauntlet {}{} --seed {}", command.synopsis.name,
                     command.options.as_typed(left_out), report.seed);
}

std::string repeat_of_search(const Command& command, const FuzzRequest& request,
                             const Report& report) {
  const SubmissionResult& result = report.submissions.front();
  if (!result.search) return "";
  const bool is_saved =
      !result.counterexamples.empty() && !result.counterexamples.front().saved_as.empty();
  if (is_saved && !result.search->repeatable) {
    // The seed might lead elsewhere, but the saved find is run first.
    return repeat_line(command, report, {"runs", "budget", "shard", "no-replay"}) + " --runs 1";
  }
  std::uint64_t runs =
      (result.runs + result.search->dropped) * request.shard.value_or(Shard{}).count;
  if (!result.counterexamples.empty() && !request.fuzzing.keep_going) {
    runs = result.counterexamples.front().index + 1;
  } else if (!result.search->out_of_time && result.finished) {
    runs = request.fuzzing.searching.runs.value_or(runs);
  }
  // Without --no-replay, the find that was just saved would be replayed instead of found again.
  return fmt::format("{} --runs {}{}", repeat_line(command, report, {"runs", "budget", "shard"}),
                     std::max<std::uint64_t>(runs, 1),
                     result.runs > 0 && request.replay ? " --no-replay" : "");
}

}  // namespace gauntlet
