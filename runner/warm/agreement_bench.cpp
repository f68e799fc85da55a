// Runs programs on every FOLDER/*.in, warm and cold, and counts the inputs on which the two differ.
// Where cold runs differ among themselves, or a run times out, nothing can be compared.

#include <algorithm>

#include <fmt/format.h>

#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

constexpr int cold_tries = 8;
constexpr int most_timeouts = 3;

bool timed_out(const Run& run) {
  return run.ending == Ending::time_limit || run.ending == Ending::idle;
}

bool alike(const Run& one, const Run& other) {
  return one.ending == other.ending && one.code == other.code &&
         (one.ending != Ending::exited || one.output.text() == other.output.text());
}

void compare_runs(const Toolchain& toolchain, const char* source,
                  const std::vector<RunRequest>& requests) {
  const Build build = toolchain.build(source, {});
  const auto* program = std::get_if<Program>(&build);
  if (program == nullptr) return fmt::print("{}: does not compile\n", source);
  const Limits limits =
      with_allowance({.time = std::chrono::milliseconds(200)}, program->allowance);
  const auto cold = cold_launcher(toolchain.sandbox(), *program, limits);
  int same = 0;
  int different = 0;
  int unsteady = 0;
  int timeouts = 0;
  warm_launcher(toolchain, *program, limits)->run_each(requests, [&](const Run& warm) {
    const Content& input = requests[same + different + unsteady + timeouts].input;
    if (timed_out(warm)) return ++timeouts < most_timeouts;
    const Run first = cold->run(input);
    bool steady = true;
    for (int tries = 1; steady && !alike(warm, first) && tries < cold_tries; ++tries) {
      steady = alike(first, cold->run(input));
    }
    ++(alike(warm, first) ? same : timed_out(first) ? timeouts : steady ? different : unsteady);
    return true;
  });
  fmt::print("{}: {} same, {} different, {} unsteady, {} timed out\n", source, same, different,
             unsteady, timeouts);
}

}  // namespace
}  // namespace gauntlet

int main(int count, char** words) {
  using namespace gauntlet;
  if (count < 3) {
    fmt::print(stderr, "usage: agreement_bench FOLDER PROGRAM...\n");
    return 2;
  }
  std::vector<RunRequest> requests;
  for (const auto& file : std::filesystem::directory_iterator(words[1])) {
    if (file.path().extension() == ".in") requests.push_back({.input = Content::of_file(file)});
  }
  const Toolchain toolchain(Sandbox::choose(std::nullopt));
  for (const char* source : std::span(words, count).subspan(2)) {
    try {
      compare_runs(toolchain, source, requests);
    } catch (const std::runtime_error& error) {
      fmt::print("{}: {}\n", source, error.what());
    }
  }
}
