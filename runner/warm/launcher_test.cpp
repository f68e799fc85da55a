#include "runner/warm/launcher.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

/// Each of these prints its arguments, $MOOD and the file `given`, or `none`, copies byte 0 of its
/// shared memory to byte 1, and writes the file `made`. It exits with 9 if `made` was there
/// already.
struct Echo {
  const char* language;
  const char* file;
};

void PrintTo(const Echo& echo, std::ostream* out) { *out << echo.language; }

class AnyLauncher : public testing::TestWithParam<Echo> {
 protected:
  std::vector<std::unique_ptr<Launcher>> launchers() const {
    const auto file = std::filesystem::path(GAUNTLET_SOURCE_DIR) / "runner/warm/fixtures";
    const auto program = std::get<Program>(toolchain.build(file / GetParam().file, {}));
    const Limits limits{.time = std::chrono::seconds(10)};
    const LaunchOptions options{.shared = Bytes{4}};
    std::vector<std::unique_ptr<Launcher>> made;
    made.push_back(cold_launcher(toolchain.sandbox(), program, limits, options));
    made.push_back(warm_launcher(toolchain, program, limits, options));
    return made;
  }

  const Toolchain toolchain{Sandbox::choose(std::nullopt)};
};

INSTANTIATE_TEST_SUITE_P(Each, AnyLauncher,
                         testing::Values(Echo{"c", "echo.c"}, Echo{"python", "echo.py"},
                                         Echo{"java", "Echo.java"}, Echo{"javascript", "echo.js"}));

TEST_P(AnyLauncher, EachRunHasItsOwnArgumentsFilesAndSharedMemory) {
  const std::vector<RunRequest> requests{
      {.arguments = {"a b", ""},
       .environment = {"MOOD=up"},
       .files = {{"given", Content("one")}},
       .wanted = {"made", "absent"},
       .shared = "x..z"},
      {.arguments = {"c", "한"}, .environment = {"MOOD=a=b"}, .shared = "y"},
      {}};
  for (const auto& launcher : launchers()) {
    std::vector<gauntlet::Run> runs;
    launcher->run_each(requests, [&](gauntlet::Run run) {
      EXPECT_EQ(run.code, 0) << run.errors;
      runs.push_back(std::move(run));
      return true;
    });
    ASSERT_EQ(runs.size(), 3);
    EXPECT_EQ(runs[0].output.text(), "[a b][](up)one");
    EXPECT_EQ(runs[0].shared, "xx.z");
    ASSERT_EQ(runs[0].files.size(), 1);
    EXPECT_EQ(runs[0].files[0].content.text(), "by the run");
    EXPECT_EQ(runs[1].output.text(), "[c][한](a=b)none");
    EXPECT_EQ(runs[1].shared, std::string("yy\0\0", 4));
    EXPECT_EQ(runs[2].output.text(), "none");
  }
}

class PythonLauncher : public testing::Test {
 protected:
  Program built(std::string_view text) const {
    return std::get<Program>(toolchain.build_text("main.py", text, "python"));
  }

  const Toolchain toolchain{Sandbox::choose(std::nullopt)};
};

TEST_F(PythonLauncher, AHookCompilesTheProgramAndSeesEachRun) {
  const LaunchOptions options{.shared = Bytes{2}, .python_hook = R"(
def compile_program(source, path): return compile(source.replace(b"1", b"2"), path, "exec")
def before_run(): shared[0] += 1
def after_run(): shared[1] = 7
)"};
  const auto run = warm_launcher(toolchain, built("print(1)"), {}, options)->run({.shared = "a"});
  EXPECT_EQ(run.output.text(), "2\n");
  EXPECT_EQ(run.shared, "b\7");
}

TEST_F(PythonLauncher, ACheckedLauncherGivesColdResultsOnceWarmOnesDiffer) {
  std::string notes;
  const auto launcher = checked_launcher(
      Toolchain(toolchain.sandbox(), [&](std::string_view note) { notes += note; }),
      built("import sys; print('ctypes' in sys.modules)"), {});
  for (int turn = 0; turn < 6; ++turn) EXPECT_EQ(launcher->run(Content()).output.text(), "False\n");
  EXPECT_THAT(notes, testing::ContainsRegex("a fork for each run.*runs cold"));
}

TEST_F(PythonLauncher, AProgramThatDiffersFromItselfStaysWarm) {
  const auto launcher = checked_launcher(
      Toolchain(toolchain.sandbox(), [](std::string_view note) { ADD_FAILURE() << note; }),
      built("import random; print(random.random())"), {});
  for (int turn = 0; turn < 4; ++turn) EXPECT_EQ(launcher->run(Content()).code, 0);
}

TEST_F(PythonLauncher, ASeedFolderCanBeReadByBareNamesButNotChanged) {
  const TemporaryFolder seed;
  write_file(seed.path() / "table", "kept");
  Program program = built(R"(
import os
print(open("table").read())
try: open("table", "w")
except OSError: os.remove("table")
)");
  program.policy.seed = seed.path();
  const auto launcher = checked_launcher(toolchain, program, {});
  for (int turn = 0; turn < 4; ++turn) EXPECT_EQ(launcher->run(Content()).output.text(), "kept\n");
}

}  // namespace
}  // namespace gauntlet
