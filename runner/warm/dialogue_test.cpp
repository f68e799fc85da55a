#include "runner/warm/dialogue.hpp"

#include <gmock/gmock.h>

#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {
namespace {

/// The parameter is whether a transcript is kept, which changes how the two are joined.
class TwoPrograms : public testing::TestWithParam<bool> {
 protected:
  Dialogue talk(std::string_view program, std::string_view partner,
                const std::string& language = "python") {
    const Toolchain toolchain(Sandbox::choose(level));
    const auto built = [&](std::string_view text, const std::string& in) {
      return std::get<Program>(toolchain.build_text(in == "python" ? "a.py" : "a.js", text, in));
    };
    request.transcript = Bytes{GetParam() ? 12U : 0U};
    return DialogueLauncher(toolchain.sandbox(), built(program, language), limits,
                            built(partner, "python"), {.time = std::chrono::seconds(30)})
        .run(request);
  }

  DialogueRequest request;
  Limits limits{.time = std::chrono::seconds(30)};
  std::optional<SandboxLevel> level;
};

INSTANTIATE_TEST_SUITE_P(, TwoPrograms, testing::Bool());

TEST_P(TwoPrograms, TakeTurnsAndThePartnerHasItsFiles) {
  request.partner = {.arguments = {"in"}, .files = {{"in", Content("7")}}, .wanted = {"log"}};
  const Dialogue dialogue = talk("while (n := int(input())) < 100: print(n * 2, flush=True)", R"(
import sys
n = int(open(sys.argv[1]).read())
while n < 100: print(n, flush=True); n = int(input())
open("log", "w").write(str(n))
sys.exit(42))");
  EXPECT_EQ(dialogue.partner.code, 42);
  EXPECT_EQ(dialogue.partner.files.at(0).content.text(), "112");
  EXPECT_THAT(dialogue.program.errors, testing::HasSubstr("EOFError"));
  EXPECT_TRUE(dialogue.partner_ended_first);
  std::string heard;
  for (const auto& [from_partner, text] : dialogue.transcript) {
    heard += (from_partner ? "<" : ">") + text;
  }
  EXPECT_EQ(heard, GetParam() ? "<7\n>14\n<14\n>28\n<2" : "");
}

TEST_P(TwoPrograms, ACrashComesBeforeThePartnersComplaint) {
  const Dialogue dialogue = talk("1 / 0", "input()");
  EXPECT_FALSE(dialogue.partner_ended_first);
  EXPECT_EQ(dialogue.program.code, 1);
}

TEST_P(TwoPrograms, AProgramMayWriteOnAfterItsPartnerHasEnded) {
  const Dialogue dialogue = talk("import sys; sys.stdin.read(); print('x' * 10**6)", "exit(43)");
  EXPECT_EQ(dialogue.program.ending, Ending::exited);
  EXPECT_EQ(dialogue.program.code, 0);
}

TEST_P(TwoPrograms, ADecisivePartnerEndsTheProgram) {
  request.is_decisive = [](const gauntlet::Run& partner) { return partner.code == 43; };
  EXPECT_EQ(talk("while True: pass", "exit(43)").program.ending, Ending::idle);
}

TEST_P(TwoPrograms, AMissingFlushIsADeadlock) {
  for (const auto each : {std::optional<SandboxLevel>(), std::optional(SandboxLevel::restricted)}) {
    level = each;
    const Dialogue dialogue = talk("import sys; print(1); sys.stdin.readline()", "input()");
    EXPECT_TRUE(dialogue.deadlocked);
    EXPECT_EQ(dialogue.program.ending, Ending::idle);
    EXPECT_FALSE(dialogue.partner_ended_first);
  }
  EXPECT_TRUE(talk("process.stdin.on('data', () => {})", "input()", "javascript").deadlocked);
}

TEST_P(TwoPrograms, ClosingTheOutputEndsTheOthersInput) {
  const Dialogue dialogue = talk("import sys; print(len(sys.stdin.read()))",
                                 "import os; os.write(1, b'abc'); os.close(1); exit(int(input()))");
  EXPECT_FALSE(dialogue.deadlocked);
  EXPECT_EQ(dialogue.partner.code, 3);
}

TEST_P(TwoPrograms, WaitingForASlowPartnerIsNotBeingIdle) {
  limits.time = std::chrono::milliseconds(200);
  const Dialogue dialogue = talk("input()", "import time; time.sleep(1.8); print()");
  EXPECT_EQ(dialogue.program.ending, Ending::exited);
}

}  // namespace
}  // namespace gauntlet
