// Writes the first inputs of a search, with their answers, as FOLDER/0.in, 0.ans, ..., for the
// baselines to run on. Prints the seconds spent on making, solving and checking them.

#include <chrono>

#include <fmt/format.h>

#include "runner/judge/judge.hpp"
#include "runner/load/builtin.hpp"
#include "runner/process/files.hpp"

int main(int count, char** words) {
  using namespace gauntlet;
  const BuiltinProblem* builtin = count == 5 ? find_builtin(words[1]) : nullptr;
  if (builtin == nullptr) {
    fmt::print(stderr, "usage: inputs_bench PROBLEM SEED COUNT FOLDER\n");
    return 2;
  }
  const Problem problem = load_builtin(*builtin);
  const InputStream inputs = problem.generator.explore(std::stoull(words[2]), "");
  const std::filesystem::path folder = words[4];

  std::chrono::duration<double> taken{};
  for (int index = 0, end = std::stoi(words[3]); index < end; ++index) {
    const auto start = std::chrono::steady_clock::now();
    const TestCase test = solved_case(problem, "", inputs().text);
    check_output(problem, test, test.answer);
    taken += std::chrono::steady_clock::now() - start;
    write_file(folder / fmt::format("{}.in", index), test.input);
    write_file(folder / fmt::format("{}.ans", index), test.answer);
  }
  fmt::print("{}\n", taken.count());
}
