#include "runner/sandbox/sandbox.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <climits>
#include <csignal>
#include <thread>

#include <gmock/gmock.h>

#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

struct Setting {
  const char* name;
  SandboxLevel level;
  int newest_landlock = INT_MAX;
};

constexpr Setting jail{"jail", SandboxLevel::jail};
constexpr Setting restricted{"restricted", SandboxLevel::restricted};
constexpr Setting first_landlock{"first_landlock", SandboxLevel::restricted, 1};
constexpr Setting none{"none", SandboxLevel::none};

/// Asks util-linux and not our own code, so that a jail which we broke is a failure.
bool namespaces_are_forbidden() {
  static const bool forbidden =
      std::system(::geteuid() == 0 ? "unshare --net --pid --fork --mount-proc true"
                                   : "unshare -r --net --pid --fork --mount-proc true") != 0;
  return forbidden;
}

class AnyBox : public testing::TestWithParam<Setting> {
 protected:
  void SetUp() override {
    const SandboxStatus status = Sandbox::probe(GetParam().level);
    if (GetParam().level == SandboxLevel::jail && namespaces_are_forbidden()) {
      GTEST_SKIP() << "this machine forbids namespaces";
    }
    ASSERT_TRUE(status.works) << status.reason;
  }

  Box& box() {
    if (!box_) {
      box_ = Sandbox::choose(GetParam().level)
                 .with_landlock_up_to(GetParam().newest_landlock)
                 .hiding(hidden)
                 .open(policy);
    }
    return *box_;
  }

  gauntlet::Run shell(const std::string& script, const std::string& input = "") {
    return box().run({{"/bin/sh", "-c", script}}, Content(input), limits);
  }

  std::string output_of(const std::string& script) { return shell(script).output.text(); }

  TemporaryFolder folder;
  Policy policy{.may_start_processes = true};
  std::vector<fs::path> hidden;
  Limits limits;

 private:
  std::unique_ptr<Box> box_;
};

class ConfinedBox : public AnyBox {};

const auto by_name = [](const auto& tested) { return tested.param.name; };
INSTANTIATE_TEST_SUITE_P(, AnyBox, testing::Values(jail, restricted, first_landlock, none),
                         by_name);
INSTANTIATE_TEST_SUITE_P(, ConfinedBox, testing::Values(jail, restricted, first_landlock), by_name);

TEST_P(AnyBox, CarriesInputOutputErrorsAndStatus) {
  const auto run = shell("cat; echo oh >/dev/stderr; exit 3", "hello");
  EXPECT_EQ(run.output.text(), "hello");
  EXPECT_EQ(run.errors, "oh\n");
  EXPECT_EQ(run.ending, Ending::exited);
  EXPECT_EQ(run.code, 3);
  EXPECT_FALSE(run.killed);
}

TEST_P(AnyBox, InputOfAnySizeCanBeOpenedByName) {
  for (const std::size_t size : {3'000'000, 10, 2'000'000}) {
    const std::string input(size, 'x');
    EXPECT_TRUE(shell("cat dev/stdin", input).output.text() == input) << size;
  }
}

TEST_P(AnyBox, KnowsWhetherTheInputWasRead) {
  EXPECT_EQ(shell("true", "1\n").read_input, false);
  EXPECT_EQ(shell("read line", "1\n").read_input, true);
  EXPECT_EQ(shell("cat /dev/stdin", "1\n").read_input, true);
}

TEST_P(AnyBox, KeepsTheStartAndTheEndOfStandardError) {
  const std::string errors = shell("seq 200000 >&2").errors;
  EXPECT_THAT(errors, testing::StartsWith("1\n2\n"));
  EXPECT_THAT(errors, testing::EndsWith("199999\n200000\n"));
  EXPECT_LT(errors.size(), 40'000);
}

TEST_P(AnyBox, OutputMayReachItsLimitButNotPassIt) {
  limits.output = Bytes{5};
  EXPECT_EQ(shell("printf 12345").ending, Ending::exited);
  EXPECT_EQ(shell("printf 123456").ending, Ending::output_limit);
}

TEST_P(AnyBox, EachRunFindsAFreshScratchFolder) {
  EXPECT_EQ(shell("mkdir -p a/b && touch a/b/c d && rm dev && chmod 0 a .").code, 0);
  EXPECT_EQ(output_of("ls; touch e && echo writable"), "dev\nwritable\n");
}

TEST_P(AnyBox, AWorkspaceKeepsItsFilesAndCountsOnlyWhatIsAdded) {
  policy.workspace = folder.path();
  limits.files = kibibytes(10);
  write_file(folder.path() / "in" / "given", std::string(50'000, 'x'));
  EXPECT_EQ(shell("head -c 3 in/given >in/made").ending, Ending::exited);
  EXPECT_EQ(Content::of_file(folder.path() / "in" / "made").text(), "xxx");
  EXPECT_EQ(shell("cat in/given >copy").ending, Ending::output_limit);
}

TEST_P(AnyBox, AProgramInAClosedFolderRunsButNeverAsRoot) {
  const fs::path program = folder.path() / "closed" / "program";
  write_file(program, "#!/bin/sh\ntest -r \"$0\" && id -u\n");
  fs::permissions(program.parent_path(), fs::perms::owner_all);
  fs::permissions(program, fs::perms(0755));
  policy.readable = {program.parent_path()};
  EXPECT_EQ(box().run({{program}}, {}, limits).output.text(),
            std::to_string(::geteuid() == 0 ? 65534 : ::geteuid()) + "\n");
}

TEST_P(AnyBox, AProgramInheritsNoSettingDescriptorOrSignalState) {
  const Descriptor leaky(::open("/dev/null", O_RDONLY));
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  const std::string settings = box().run({{"/usr/bin/env"}, {"LANG=C"}}, {}, limits).output.text();
  std::signal(SIGPIPE, before);
  EXPECT_THAT(settings, testing::MatchesRegex("LANG=C\nPATH=[^\n]*\nHOME=[^\n]*\nTMPDIR=[^\n]*\n"));
  EXPECT_EQ(output_of("ls /proc/$$/fd; true"), "0\n1\n2\n");
  EXPECT_EQ(shell("kill -PIPE $$").code, SIGPIPE);
}

TEST_P(AnyBox, OurOwnMemoryIsNotCountedAsTheProgramsOwn) {
  const std::string ballast(mebibytes(50).count, 'x');
  EXPECT_LT(shell("true").usage.memory, mebibytes(5));
  const Bytes used = shell("dd if=/dev/zero of=/dev/null bs=20M count=1").usage.memory;
  EXPECT_GT(used, mebibytes(20));
  EXPECT_LT(used, mebibytes(30));
}

TEST_P(AnyBox, TheTimeOfChildrenCounts) {
  limits.time = 100ms;
  const auto run = shell("head -c 20G /dev/zero | cksum");
  EXPECT_EQ(run.ending, Ending::time_limit);
  EXPECT_TRUE(run.killed);
  EXPECT_GT(run.usage.cpu, 100ms);
}

TEST_P(AnyBox, ChildrenEndWithTheirRun) {
  const std::string child = output_of("sleep 60 & printf $!");
  EXPECT_EQ(output_of("test -e /proc/" + child + " || echo gone"), "gone\n");
}

TEST_P(AnyBox, AProgramThatCannotStartIsAJudgeErrorAndTheBoxLivesOn) {
  const auto run_missing = [&] { box().run({{"/usr/bin/no-such-program"}}, {}, limits); };
  EXPECT_THAT(run_missing, testing::ThrowsMessage<JudgeError>(HasSubstr("no-such-program")));
  EXPECT_EQ(output_of("echo fine"), "fine\n");
}

TEST_P(AnyBox, OutlivesTheThreadThatOpenedIt) {
  std::thread([&] { box(); }).join();
  EXPECT_EQ(output_of("echo fine"), "fine\n");
}

TEST_P(ConfinedBox, ProcessesAreRefusedUnlessThePolicyAllowsThem) {
  policy.may_start_processes = false;
  EXPECT_EQ(output_of("echo first; (echo second); true"), "first\n");
}

TEST_P(ConfinedBox, AReadableFileCannotBeChangedInAnyWay) {
  const fs::path canary = folder.path() / "canary";
  write_file(canary, "alive");
  fs::permissions(canary, fs::perms(0666));
  const auto written = fs::last_write_time(canary);
  policy.readable = {folder.path()};
  EXPECT_EQ(output_of("cd " + folder.path().string() +
                      "; cat canary; echo x >>canary; chmod 0 canary; touch canary; "
                      "perl -MFcntl -e 'truncate q(canary), 0; sysopen F, q(canary), O_TRUNC'; "
                      "mv canary moved; rm -f canary"),
            "alive");
  EXPECT_EQ(Content::of_file(canary).text(), "alive");
  EXPECT_EQ(fs::status(canary).permissions(), fs::perms(0666));
  EXPECT_EQ(fs::last_write_time(canary), written);
}

TEST_P(ConfinedBox, AHiddenPathCannotBeReadOrMeasuredEvenInAReadableFolder) {
  for (const char* name : {"tool", "class/other", "class/own/file", "deep/answer", "deep/note"}) {
    write_file(folder.path() / "course" / name, name + std::string(" "));
  }
  write_file(folder.path() / "elsewhere", "elsewhere");
  fs::create_directory_symlink("course", folder.path() / "link");
  policy.readable = {folder.path() / "link", folder.path() / "link/class/own"};
  hidden = {folder.path() / "course/class", folder.path() / "course/deep/answer"};
  const std::string enter = "cd " + folder.path().string() + "/link; ";
  EXPECT_EQ(output_of(enter + "cat tool class/other class/own/file deep/answer deep/note"),
            "tool class/own/file deep/note ");
  // 2097152 is O_PATH, and 3 asks for neither reading nor writing.
  EXPECT_EQ(output_of(enter + R"(perl -e 'for $name (@ARGV) { print -s $name || 0;
      for $flags (2097152, 3) { print "+", -s F if $name ne tool && sysopen(F, $name, $flags) && -s F }
      print " " }' tool class/other deep/answer ../elsewhere)"),
            "5 0 0 0 ");
}

TEST_P(AnyBox, AProgramCanMeasureItsOwnFilesAndStreams) {
  EXPECT_EQ(
      shell("echo hi >made; stat -L -c %s made /dev/stdin dev/stdin -", "12345").output.text(),
      "3\n5\n5\n5\n");
}

TEST_P(AnyBox, StandardErrorAndFilesMayCountAsOutput) {
  limits = {.output = Bytes{5}, .output_counts_all = true};
  EXPECT_EQ(shell("printf 12; printf 34 >&2; printf 5 >file").ending, Ending::exited);
  EXPECT_EQ(shell("printf 12; printf 34 >&2; printf 56 >file").ending, Ending::output_limit);
  EXPECT_EQ(shell("yes >&2").ending, Ending::output_limit);
}

TEST_P(AnyBox, AProgramMayLiftItsStackLimitAsFarAsItsShellCould) {
  EXPECT_EQ(shell("ulimit -s $(ulimit -Hs)").code, 0);
  rlimit ours{};
  ::getrlimit(RLIMIT_STACK, &ours);
  EXPECT_EQ(output_of("ulimit -Hs"), ours.rlim_max == RLIM_INFINITY
                                         ? "unlimited\n"
                                         : std::to_string(ours.rlim_max / 1024) + "\n");
}

TEST_P(ConfinedBox, NoLinkCanBeLeftInAWorkspaceForUsToFollow) {
  policy.workspace = folder.path();
  shell("touch file; ln -s file soft; ln file hard; mkfifo pipe");
  EXPECT_EQ(output_of("ls"), "file\n");
}

TEST_P(ConfinedBox, AProgramCannotHarmItsSupervisor) {
  EXPECT_EQ(output_of("kill -KILL $PPID; ls /proc/$PPID/fd; echo still here"), "still here\n");
  EXPECT_EQ(output_of("echo fine"), "fine\n");
}

}  // namespace
}  // namespace gauntlet
