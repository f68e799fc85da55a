// Times the explaining of every C and C++ program in cases/ that is named after a known mistake,
// and counts how often that mistake is the one named. Run it from the top of the checkout.

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <vector>

#include <fmt/format.h>

#include "runner/diagnose/diagnose.hpp"
#include "runner/load/builtin.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t seeds = 5;

std::optional<Program> program_making(const Toolchain& toolchain, const Problem& problem,
                                      const Mistake& mistake) {
  for (const char* extension : {"c", "cpp"}) {
    const std::string path =
        fmt::format("cases/{}/submissions/wrong_answer/{}.{}", problem.name, mistake.id, extension);
    if (std::filesystem::exists(path)) return std::get<Program>(toolchain.build(path, {}));
  }
  return std::nullopt;
}

bool print_row(const Toolchain& toolchain, const Problem& problem) {
  std::vector<std::chrono::milliseconds> times;
  int named = 0;
  for (const Mistake& mistake : problem.checker.mistakes) {
    const std::optional<Program> program = program_making(toolchain, problem, mistake);
    if (!program) continue;
    const Contestant contestant = contestant_for(toolchain, *program, problem.limits, true);
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      SubmissionResult result;
      result.counterexamples =
          search(problem, contestant, {.seed = seed, .runs = 1000}).counterexamples;
      const auto start = std::chrono::steady_clock::now();
      diagnose({problem, toolchain, *program, contestant}, seed, result);
      times.push_back(std::chrono::duration_cast<std::chrono::milliseconds>(
          std::chrono::steady_clock::now() - start));
      named += result.causes.size() == 1 && result.causes.front().id == mistake.id ? 1 : 0;
    }
  }
  if (times.empty()) return false;
  std::sort(times.begin(), times.end());
  fmt::print("| {} | {} of {} | {} ms | {} ms |\n", problem.name, named, times.size(),
             times[times.size() / 2].count(), times.back().count());
  return true;
}

int run() {
  const Toolchain toolchain(Sandbox::choose(std::nullopt));
  fmt::print("| Problem | Named rightly | Median time | Worst time |\n| --- | --- | --- | --- |\n");
  for (const BuiltinProblem& builtin : builtin_problems()) {
    if (print_row(toolchain, load_builtin(builtin))) continue;
    fmt::print(stderr, "There is no cases/ here. Run this from the top of the checkout.\n");
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace gauntlet

int main() try { return gauntlet::run(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
