#include "runner/classroom/state.hpp"

#include <gmock/gmock.h>

#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

class StateTest : public testing::Test {
 protected:
  std::filesystem::path result_file() const {
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      if (entry.path().extension() == ".result") return entry.path();
    }
    return {};
  }

  TemporaryFolder folder;
  StateFolder state{folder.path()};
};

TEST_F(StateTest, ALaterRunFindsAResultUnderItsOwnKeyOnly) {
  state.save("key", {{.name = "kim", .verdict = Verdict::time_limit}});
  const StateFolder later(folder.path());
  ASSERT_TRUE(later.find("key"));
  EXPECT_EQ(later.find("key")->result.verdict, Verdict::time_limit);
  EXPECT_FALSE(later.find("another key"));
}

TEST_F(StateTest, JudgeErrorsAndUnfinishedResultsAreNotKept) {
  state.save("a", {{.verdict = Verdict::judge_error}});
  state.save("b", {{.finished = false}});
  EXPECT_FALSE(state.find("a"));
  EXPECT_FALSE(state.find("b"));
}

TEST_F(StateTest, ADamagedResultCountsAsMissing) {
  state.save("key", {{.verdict = Verdict::wrong_answer}});
  const std::string whole = read_file(result_file(), mebibytes(1));
  std::string altered = whole;
  altered.replace(altered.find("\"WA\""), 4, "\"AC\"");
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() / 2), altered}) {
    write_file(result_file(), damaged);
    EXPECT_FALSE(state.find("key"));
  }
}

TEST_F(StateTest, ANewerVersionIsRefusedAndLeftAsItIs) {
  write_file(folder.path() / "gauntlet-state", "gauntlet state 3\n");
  EXPECT_THAT([&] { StateFolder{folder.path()}; },
              testing::ThrowsMessage<UsageError>(testing::HasSubstr("version 3")));
  EXPECT_EQ(read_file(folder.path() / "gauntlet-state", kibibytes(1)), "gauntlet state 3\n");
}

TEST_F(StateTest, AFileInPlaceOfTheFolderIsRefused) {
  write_file(folder.path() / "notes", "mine");
  EXPECT_THROW(StateFolder{folder.path() / "notes"}, UsageError);
}

}  // namespace
}  // namespace gauntlet
