#pragma once

#include <initializer_list>
#include <vector>

#include "runner/cli/command.hpp"

// The options that several commands share. Context reads them.

namespace gauntlet {

inline constexpr Option sandbox_option{"sandbox", "LEVEL",
                                       "auto (the default), jail, restricted or none"};
inline constexpr Option seed_option{"seed", "N", "where the random choices start"};
inline constexpr Option counterexamples_option{
    "out", "DIR", "where counterexamples are kept (counterexamples/<problem>)"};
inline constexpr Option shard_option{"shard", "K/N", "do part K of N; `merge` joins the parts"};
inline constexpr Option no_shrink_option{"no-shrink", "", "show a failing input as it was found"};
inline constexpr Option no_explain_option{"no-explain", "",
                                          "do not look for the cause of a failure"};
inline constexpr Option runs_option{"runs", "N",
                                    "stop after this many inputs, however long it takes"};
inline constexpr Option budget_option{"budget", "SECONDS", "stop searching after this long (10)"};
inline constexpr Option scenario_option{"scenario", "NAME",
                                        "only inputs of this kind; `problems` lists them"};
inline constexpr Option html_option{"html", "FILE", "also write the report as a web page"};

/// For a command that runs submissions: limits, language, comparison, sandbox, jobs and seed.
std::vector<Option> running_options();

/// For a command that ends in a Report: `--csv`, `--junit` and `--html`.
std::vector<Option> report_options();

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> groups);

}  // namespace gauntlet
