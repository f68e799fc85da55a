#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

struct HostedFixture {
  std::string language;
  std::string file;
};

void PrintTo(const HostedFixture& fixture, std::ostream* out) { *out << fixture.language; }

Content habit_input(std::string_view habit, int number = 41) {
  return Content(fmt::format("{:16}{}\n", habit, number));
}

class HostedDriver : public testing::TestWithParam<HostedFixture> {
 protected:
  void SetUp() override {
    const auto file =
        std::filesystem::path(GAUNTLET_SOURCE_DIR) / "runner/warm/fixtures" / GetParam().file;
    program = std::get<Program>(toolchain.build(file, {.language = GetParam().language}));
  }

  std::unique_ptr<Launcher> warm() const { return warm_launcher(toolchain, program, limits); }
  std::unique_ptr<Launcher> cold() const {
    return cold_launcher(toolchain.sandbox(), program, limits);
  }

  const Toolchain toolchain{Sandbox::choose(std::nullopt)};
  Limits limits{.time = std::chrono::seconds(10)};
  Program program;
};

TEST_P(HostedDriver, EndsAsAColdRunDoesWhateverRanBefore) {
  const std::vector<std::pair<std::string, int>> statuses = {
      {"state", 0},  {"buffer", 0}, {"descriptor", 0}, {"device", 0}, {"close", 0},
      {"unread", 0}, {"exit", 3},   {"halt", 4},       {"thread", 0}, {"crash", 1}};
  const auto kept = warm();
  const auto fresh = cold();
  for (Launcher* launcher : {fresh.get(), kept.get(), kept.get()}) {
    for (const auto& [habit, status] : statuses) {
      const gauntlet::Run run = launcher->run(habit_input(habit));
      SCOPED_TRACE(habit + (launcher == kept.get() ? ", warm: " : ", cold: ") + run.errors);
      EXPECT_EQ(run.output.text(), "42\n");
      EXPECT_EQ(run.ending, Ending::exited);
      EXPECT_EQ(run.code, status);
    }
  }
}

TEST_P(HostedDriver, KeepsNoStateFromRunToRun) {
  const auto kept = warm();
  for (int number = 0; number < 50; ++number) {
    ASSERT_EQ(kept->run(habit_input("state", number)).output.text(),
              fmt::format("{}\n", number + 1));
  }
}

TEST_P(HostedDriver, GoesOnAfterAHang) {
  limits.time = std::chrono::seconds(1);
  const auto kept = warm();
  EXPECT_THAT(kept->run(habit_input("hang")).ending,
              testing::AnyOf(Ending::time_limit, Ending::idle));
  EXPECT_EQ(kept->run(habit_input("state")).output.text(), "42\n");
}

TEST_P(HostedDriver, NoticesTooMuchMemoryAndBlamesNoLaterRun) {
  limits.memory = mebibytes(240);
  const auto kept = warm();
  EXPECT_EQ(kept->run(habit_input("state")).ending, Ending::exited);
  EXPECT_EQ(kept->run(habit_input("hog")).ending, Ending::memory_limit);
  EXPECT_EQ(kept->run(habit_input("state")).ending, Ending::exited);
}

INSTANTIATE_TEST_SUITE_P(Each, HostedDriver,
                         testing::Values(HostedFixture{"python", "habits.py"},
                                         HostedFixture{"pypy", "habits.py"},
                                         HostedFixture{"java", "Habits.java"},
                                         HostedFixture{"javascript", "habits.js"}));

class PythonDriver : public HostedDriver {};
INSTANTIATE_TEST_SUITE_P(Only, PythonDriver, testing::Values(HostedFixture{"python", "habits.py"}));

TEST_P(PythonDriver, RecursesExactlyAsDeepAsAColdRun) {
  const std::string depths = cold()->run(habit_input("depth")).output.text();
  ASSERT_THAT(depths, testing::MatchesRegex("99.\n199.\n"));
  EXPECT_EQ(warm()->run(habit_input("depth")).output.text(), depths);
}

TEST_P(PythonDriver, LetsNoProgramForkThoughItForksItself) {
  EXPECT_EQ(warm()->run(habit_input("fork")).output.text(), "refused\n");
}

class JavaDriver : public HostedDriver {};
INSTANTIATE_TEST_SUITE_P(Only, JavaDriver, testing::Values(HostedFixture{"java", "Habits.java"}));

TEST_P(JavaDriver, EveryClassStartsAfreshWhetherOrNotItIsKept) {
  program = std::get<Program>(toolchain.build_text("Main.java", R"(
    public class Main {
      static final int[] MADE = {5};
      static final int CONSTANT = 7;
      static long plain;
      static class Bare { static char seen; }
      static class Late { static int count = 10; }
      public static void main(String[] words) throws Exception {
        int late = System.in.read() == 'L' ? Late.count++ : 0;
        System.out.print(MADE[0]++ + CONSTANT + plain++ + Bare.seen++ + late);
      }
    })",
                                                   "java"));
  const auto kept = warm();
  for (const std::string input : {"a", "a", "a", "L", "L", "a"}) {
    EXPECT_EQ(kept->run(Content(input)).output.text(), input == "L" ? "22" : "12");
  }
}

TEST_P(JavaDriver, GivesUpOnAThreadThatOutlivesSystemExit) {
  EXPECT_THROW(warm()->run(habit_input("linger")), CannotKeepWarm);
}

class NodeDriver : public HostedDriver {};
INSTANTIATE_TEST_SUITE_P(Only, NodeDriver,
                         testing::Values(HostedFixture{"javascript", "habits.js"}));

TEST_P(NodeDriver, GivesUpOnAnEsModule) {
  program = std::get<Program>(toolchain.build_text("a.mjs", "import 'fs';", "javascript"));
  EXPECT_THROW(warm()->run(Content()), CannotKeepWarm);
}

}  // namespace
}  // namespace gauntlet
