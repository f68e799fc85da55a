#include "runner/cli/options.hpp"

namespace gauntlet {

std::vector<Option> running_options() {
  return {
      {"time-limit", "SECONDS", "CPU time a run, with no allowance for the language"},
      {"memory-limit", "MIB", "memory a run, with no allowance for the language"},
      {"language", "NAME", "when the file's name does not tell; `doctor` lists them"},
      {"compare", "MODE", "lines, tokens or exact"},
      {"tolerance", "X", "accept numbers within X, absolute or relative"},
      {"jobs", "N", "runs at a time (one a core)"},
      seed_option,
      {"cold", "", "start the program afresh for every run"},
      sandbox_option,
  };
}

std::vector<Option> report_options() {
  return {
      {"csv", "FILE", "also write the report as a spreadsheet"},
      {"junit", "FILE", "also write the report as JUnit XML"},
      html_option,
  };
}

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> all;
  for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

}  // namespace gauntlet
