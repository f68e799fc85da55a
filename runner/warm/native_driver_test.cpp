#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runner/process/files.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

const std::filesystem::path native_habits = GAUNTLET_SOURCE_DIR "/runner/warm/fixtures/habits.cpp";

enum class Linking : std::uint8_t { by_gauntlet, dynamic };

/// The fixture as a user would have built it.
Program prebuilt_habits(const Toolchain& toolchain, const std::string& flags) {
  const TemporaryFolder folder;
  const std::filesystem::path binary = folder.path() / "habits";
  const std::string command =
      fmt::format("g++ {} '{}' -o '{}'", flags, native_habits.string(), binary.string());
  EXPECT_EQ(std::system(command.c_str()), 0);
  return std::get<Program>(toolchain.build(binary, {}));
}

class ForkServer : public testing::TestWithParam<Linking> {
 protected:
  gauntlet::Run run(std::string_view habit, int number = 41) {
    if (!launcher_) launcher_ = warm_launcher(toolchain_, program(), limits);
    return launcher_->run(Content(fmt::format("{} {}\n", habit, number)));
  }

  Limits limits;

 private:
  Program program() const {
    if (GetParam() == Linking::by_gauntlet) {
      return std::get<Program>(toolchain_.build(native_habits, {}));
    }
    static const Toolchain lasting = toolchain_;
    static const Program dynamic = prebuilt_habits(lasting, "");
    return dynamic;
  }

  const Toolchain toolchain_{Sandbox::choose(std::nullopt)};
  std::unique_ptr<Launcher> launcher_;
};

INSTANTIATE_TEST_SUITE_P(, ForkServer, testing::Values(Linking::by_gauntlet, Linking::dynamic),
                         [](const auto& tested) {
                           return tested.param == Linking::dynamic ? "preloaded" : "linked_in";
                         });

TEST_P(ForkServer, StaticInitialisersReadEachInputAndNoStateIsKept) {
  for (int number = 1000; number > 0; number /= 2) {
    EXPECT_EQ(run("plain", number).output.text(), fmt::format("{}\n", number + 1));
  }
}

TEST_P(ForkServer, ExitFlushesTheOutputAndGivesItsStatus) {
  const auto exited = run("exit");
  EXPECT_EQ(exited.output.text(), "42\n");
  EXPECT_EQ(exited.ending, Ending::exited);
  EXPECT_EQ(exited.code, 3);
}

TEST_P(ForkServer, ARunMayStartThreadsButNoProcess) {
  EXPECT_EQ(run("thread").output.text(), "42\n");
  const auto refused = run("shell");
  EXPECT_EQ(refused.ending, Ending::exited);
  EXPECT_EQ(refused.code, 0);
}

TEST_P(ForkServer, ACrashEndsOnlyItsOwnRun) {
  const auto crashed = run("crash");
  EXPECT_EQ(crashed.ending, Ending::signalled);
  EXPECT_EQ(crashed.code, SIGABRT);
  EXPECT_EQ(run("plain").output.text(), "42\n");
}

TEST_P(ForkServer, GoesOnAfterEachBrokenLimit) {
  limits = {
      .time = std::chrono::milliseconds(500), .memory = mebibytes(20), .output = mebibytes(1)};
  for (const auto& [habit, ending] : {std::pair{"hang", Ending::time_limit},
                                      {"hog", Ending::memory_limit},
                                      {"flood", Ending::output_limit}}) {
    EXPECT_EQ(run(habit).ending, ending) << habit;
    EXPECT_EQ(run("plain").output.text(), "42\n") << "after " << habit;
  }
}

TEST(NativeDriver, SaysThatAStaticBinaryCannotBeKeptWarm) {
  const Toolchain toolchain(Sandbox::choose(std::nullopt));
  const Program program = prebuilt_habits(toolchain, "-static");
  EXPECT_THAT([&] { warm_launcher(toolchain, program, {}); },
              testing::ThrowsMessage<CannotKeepWarm>(testing::HasSubstr("not a dynamic")));
}

}  // namespace
}  // namespace gauntlet
