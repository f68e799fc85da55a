// Many runs in one process: see runner/sandbox/fork_server.c.

#include <random>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

struct Leftovers {
  const char* file;
  SandboxLevel level;
  std::vector<std::string> undoable;
  std::vector<std::string> need_a_fork;
};

void PrintTo(const Leftovers& leftovers, std::ostream* out) {
  *out << leftovers.file << " " << name_of(leftovers.level);
}

std::vector<Run> run_all(Launcher& launcher, const std::vector<RunRequest>& requests) {
  std::vector<Run> runs;
  launcher.run_each(requests, [&](Run run) {
    runs.push_back(std::move(run));
    return true;
  });
  return runs;
}

std::size_t distinct_errors(const std::vector<Run>& runs) {
  std::set<std::string> errors;
  for (const Run& run : runs) {
    if (!run.errors.empty()) errors.insert(run.errors);
  }
  return errors.size();
}

class ReusedProcess : public testing::TestWithParam<Leftovers> {
 protected:
  /// Each habit with two numbers, three times over and shuffled. Returns the warm runs.
  std::vector<gauntlet::Run> expect_as_cold(const std::vector<std::string>& habits) {
    const auto cold = cold_launcher(toolchain.sandbox(), program, limits);
    std::vector<std::pair<RunRequest, gauntlet::Run>> cases;
    for (const std::string& habit : habits) {
      for (const int number : {9, 41}) {
        const Content input(fmt::format("{:16}{}\n", habit, number));
        cases.insert(cases.end(), 3, {{.input = input}, cold->run(input)});
      }
    }
    std::ranges::shuffle(cases, std::mt19937(1));
    std::vector<RunRequest> requests;
    requests.reserve(cases.size());
    for (const auto& [request, expected] : cases) requests.push_back(request);
    std::vector<gauntlet::Run> runs = run_all(*warm, requests);
    EXPECT_EQ(runs.size(), cases.size());
    for (std::size_t index = 0; index < runs.size(); ++index) {
      const auto& [request, expected] = cases[index];
      SCOPED_TRACE(request.input.text() + runs[index].errors);
      EXPECT_EQ(runs[index].output.text(), expected.output.text());
      EXPECT_EQ(runs[index].ending, expected.ending);
      EXPECT_EQ(runs[index].code, expected.code);
    }
    return runs;
  }

  const Toolchain toolchain{Sandbox::choose(
      GetParam().level == SandboxLevel::jail ? std::nullopt : std::optional(GetParam().level))};
  const Limits limits{.time = std::chrono::seconds(10)};
  const Program program = std::get<Program>(toolchain.build(
      std::filesystem::path(GAUNTLET_SOURCE_DIR) / "runner/warm/fixtures" / GetParam().file, {}));
  const std::unique_ptr<Launcher> warm = warm_launcher(toolchain, program, limits);
};

std::vector<Leftovers> all_leftovers() {
  std::vector<Leftovers> all;
  for (const SandboxLevel level : {SandboxLevel::jail, SandboxLevel::restricted}) {
    all.push_back({"leftovers.cpp",
                   level,
                   {"statics", "huge", "rand", "atexit", "unsynced", "freopen", "mmap", "heap",
                    "grow", "stack", "rounding", "descriptors"},
                   {"statics", "deep", "signal", "thread", "umask", "file", "crash"}});
    all.push_back({"leftovers.py",
                   level,
                   {"module", "settings", "import", "streams", "atexit", "grow"},
                   {"module", "signal", "thread", "file", "crash"}});
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(Each, ReusedProcess, testing::ValuesIn(all_leftovers()));

TEST_P(ReusedProcess, OneProcessGivesWhatColdRunsGive) {
  // Machine code is started anew after 16 runs and after 64, to vary its addresses.
  EXPECT_LE(distinct_errors(expect_as_cold(GetParam().undoable)), 3);
}

TEST_P(ReusedProcess, WhatCannotBeUndoneGetsAFork) { expect_as_cold(GetParam().need_a_fork); }

TEST_P(ReusedProcess, SteppingDownGivesEachRunAProcess) {
  EXPECT_TRUE(warm->step_down());
  EXPECT_EQ(distinct_errors(expect_as_cold({"atexit"})), 6);
  EXPECT_FALSE(warm->step_down());
}

class ReusedProgram : public testing::Test {
 protected:
  std::vector<gauntlet::Run> runs_of(const std::string& language, std::string_view text,
                                     const std::vector<RunRequest>& requests) {
    const auto program =
        std::get<Program>(toolchain.build_text(language == "c" ? "a.c" : "a.py", text, language));
    return run_all(*warm_launcher(toolchain, program, limits, options), requests);
  }

  std::size_t distinct_in_python(const std::string& expression) {
    return distinct_errors(runs_of("python",
                                   "import os, random, sys\nletters = set('abcdefghijklmnop')\n"
                                   "print(" +
                                       expression + ", file=sys.stderr)",
                                   std::vector<RunRequest>(4)));
  }

  const Toolchain toolchain{Sandbox::choose(std::nullopt)};
  Limits limits;
  LaunchOptions options;
};

TEST_F(ReusedProgram, ALeakInEachRunAddsUpToNothing) {
  const auto runs = runs_of("c", R"(#include <stdlib.h>
    #include <string.h>
    void* volatile kept;
    int main(void) { kept = memset(malloc(50000), 1, 50000); kept = memset(malloc(200000), 1, 200000); })",
                            std::vector<RunRequest>(1000));
  EXPECT_LT(runs.back().usage.memory, mebibytes(8));
}

TEST_F(ReusedProgram, EachRunOfABatchHasItsOwnArgumentsSharedMemoryAndLimits) {
  options.shared = Bytes{2};
  limits = {.time = std::chrono::milliseconds(200), .output = Bytes{8}};
  std::vector<RunRequest> requests;
  for (const char* word : {"a", "bb", "crash", "far too long", "d", "hang", "e"}) {
    requests.push_back({.arguments = {word}, .shared = {word[0]}});
  }
  std::vector<std::string> seen;
  for (const gauntlet::Run& run : runs_of("c", R"(#include <stdio.h>
    extern volatile unsigned char* gauntlet_shared_memory;
    int main(int count, char** words) {
      gauntlet_shared_memory[1] += gauntlet_shared_memory[0];
      if (words[1][0] == 'c') __builtin_trap();
      while (words[1][0] == 'h') continue;
      printf("%s", words[1]);
    })",
                                          requests)) {
    seen.push_back(
        run.shared + " " +
        (run.ending == Ending::exited ? run.output.text() : describe_ending(run, limits)));
  }
  EXPECT_THAT(seen, testing::ElementsAre("aa a", "bb bb", testing::StartsWith("cc was killed"),
                                         "ff printed more than 8 bytes", "dd d",
                                         testing::StartsWith("hh used more than"), "ee e"));
}

TEST_F(ReusedProgram, WhatDiffersFromStartToStartDiffersFromRunToRun) {
  for (const char* expression :
       {"random.random()", "''.join(letters)", "hash('a')", "[letters.pop() for _ in range(16)]"}) {
    EXPECT_EQ(distinct_in_python(expression), 4) << expression;
  }
}

TEST_F(ReusedProgram, ALongSearchSeesMoreThanOneLayoutOfMemory) {
  const auto launcher = warm_launcher(
      toolchain,
      std::get<Program>(toolchain.build_text(
          "a.c", "#include <stdio.h>\nint main(void) { int x; fprintf(stderr, \"%p\", &x); }",
          "c")),
      limits);
  std::vector<gauntlet::Run> runs(100);
  for (gauntlet::Run& run : runs) run = launcher->run(Content());
  EXPECT_GT(distinct_errors(runs), 1);
}

TEST_F(ReusedProgram, ASetWhoseOrderCannotShowCostsNoNewStart) {
  EXPECT_EQ(distinct_in_python("sorted(letters), [*{(1, 2), (3, 4)}], id(sys)"), 1);
}

}  // namespace
}  // namespace gauntlet
