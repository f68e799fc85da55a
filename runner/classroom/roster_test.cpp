#include "runner/classroom/roster.hpp"

#include <sys/stat.h>

#include <gmock/gmock.h>

#include "runner/classroom/state.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class RosterTest : public testing::Test {
 protected:
  void add(const std::string& name, std::string_view text = "int main() {}") {
    write_file(folder.path() / name, text);
  }

  Roster roster(const std::vector<fs::path>& names = {"class"}) const {
    std::vector<fs::path> arguments;
    arguments.reserve(names.size());
    for (const fs::path& name : names) arguments.push_back(folder.path() / name);
    return read_roster(arguments, config);
  }

  std::vector<std::string> students() const {
    std::vector<std::string> names;
    for (const Submission& submission : roster().submissions) names.push_back(submission.name);
    return names;
  }

  const Config config = load_config();
  TemporaryFolder folder;
};

TEST_F(RosterTest, OneFileIsNotAClassButTwoAre) {
  add("a.cpp");
  add("b.cpp");
  EXPECT_FALSE(roster({"a.cpp"}).is_class);
  EXPECT_TRUE(roster({"a.cpp", "b.cpp"}).is_class);
}

TEST_F(RosterTest, EachFileOrSubfolderIsAStudentInOrderOfName) {
  add("class/park.py");
  add("class/kim/src/main.cpp");
  add("class/lee.cpp");
  EXPECT_THAT(students(), ElementsAre("kim", "lee.cpp", "park.py"));
  EXPECT_EQ(roster().submissions[0].path, folder.path() / "class/kim/src/main.cpp");
}

TEST_F(RosterTest, LitterIsIgnoredAndPaperworkIsMentioned) {
  for (const char* name : {"kim.cpp", "__MACOSX/._kim.cpp", ".DS_Store", "grades.csv"}) {
    add(std::string("class/") + name);
  }
  const StateFolder state(folder.path() / "class/progress");
  EXPECT_THAT(students(), ElementsAre("kim.cpp"));
  EXPECT_THAT(roster().warnings, ElementsAre(HasSubstr("grades.csv, progress")));
}

TEST_F(RosterTest, AFolderThatOnlyWrapsTheClassIsLookedInto) {
  add("class/week 3/export/kim.cpp");
  add("class/week 3/export/lee.cpp");
  EXPECT_THAT(students(), ElementsAre("kim.cpp", "lee.cpp"));
}

TEST_F(RosterTest, AStrayFileBesideTheWrapperDoesNotHideTheClass) {
  for (const char* name : {"assignment.pdf", "week3/main.py", "week3/lee.py", "week3/park.py"}) {
    add(std::string("class/") + name, "pass");
  }
  EXPECT_THAT(students(), ElementsAre("assignment.pdf", "lee.py", "main.py", "park.py"));
  EXPECT_THAT(roster().warnings, ElementsAre(HasSubstr("week3 for the class")));
}

TEST_F(RosterTest, AProgramInUtf16CountsAsOne) {
  std::string wide = "\xFF\xFE";
  for (const char letter : std::string_view("int main() {}")) wide += {letter, '\0'};
  add("class/week/kim.c", wide);
  add("class/week/lee.py");
  EXPECT_THAT(students(), ElementsAre("kim.c", "lee.py"));
}

TEST_F(RosterTest, AScriptAndItsModuleAreNotTwoStudents) {
  add("class/kim/solve.py", "import sys, board");
  add("class/kim/board.py", "SIZE = 1");
  add("class/lee.pdf");
  EXPECT_THAT(students(), ElementsAre("kim", "lee.pdf"));
}

TEST_F(RosterTest, OnlyWhatIsPlainlyNoHandinGoesWithoutARow) {
  for (const char* name : {"kim.c", "lee.html", "choi.md", "README.md", "index.html"}) {
    add(std::string("class/") + name);
  }
  EXPECT_THAT(students(), ElementsAre("choi.md", "kim.c", "lee.html"));
}

TEST_F(RosterTest, AZipBesideAProgramIsMentioned) {
  add("class/kim/draft.c");
  add("class/kim/final.zip");
  add("class/lee.c");
  EXPECT_THAT(roster().warnings, ElementsAre(HasSubstr("final.zip")));
}

TEST_F(RosterTest, TheOnlyStudentsSeveralFilesAreOneProgram) {
  add("class/kim/main.cpp");
  add("class/kim/board.cpp", "int size;");
  EXPECT_THAT(students(), ElementsAre("kim"));
}

TEST_F(RosterTest, KoreanNamesReadTheSameHoweverTheyWereSaved) {
  add("class/\xB1\xE8.cpp");
  add("class/\u110B\u1175.cpp");
  EXPECT_THAT(students(), ElementsAre("김.cpp", "이.cpp"));
}

TEST_F(RosterTest, FilesThatASiteRenamedAreBroughtTogetherUnderTheirOwnNames) {
  add("class/kim_1_10_main.cpp");
  add("class/kim_1_11_board.h", "int size;");
  add("class/lee_2_12_main.cpp");
  const Roster read = roster();
  ASSERT_EQ(read.submissions.size(), 2);
  EXPECT_EQ(read.submissions[0].name, "kim");
  EXPECT_TRUE(fs::exists(read.submissions[0].source / "board.h"));
  EXPECT_EQ(read.submissions[0].path, folder.path() / "class/kim_1_10_main.cpp");
}

TEST_F(RosterTest, ProgramsWhoseNamesOnlyLookLikeASitesStayApart) {
  add("class/snake_3190_01_kim.cpp");
  add("class/snake_3190_02_lee.cpp");
  EXPECT_THAT(students(), ElementsAre("snake_3190_01_kim.cpp", "snake_3190_02_lee.cpp"));
}

TEST_F(RosterTest, LookalikeNamesLoseNobodyWhoHandedInNoWholeProgram) {
  add("class/hw_1_2024_kim.c");
  add("class/hw_1_2024_lee.pdf");
  add("class/hw_1_2024_park.c", "int mian() {}");
  EXPECT_THAT(students(), ElementsAre("hw_1_2024_kim.c", "hw_1_2024_lee.pdf", "hw_1_2024_park.c"));
}

TEST_F(RosterTest, OneStudentsFilesAreOneRowWithTheSitesId) {
  for (const char* name : {"kim_1_10_a.py", "kim_1_11_b.py", "van_lee_LATE_2_12_a.py",
                           "LATE_anon_aB3xQ_13_a.c", "park_4_text.html"}) {
    add(std::string("class/") + name);
  }
  EXPECT_THAT(students(), ElementsAre("anon_aB3xQ", "kim", "park", "van_lee"));
  EXPECT_EQ(roster().submissions[3].student_id, "2");
}

TEST_F(RosterTest, AResubmittedFileGetsItsNameBackUnlessItsNumberIsMeant) {
  add("class/kim_1_9_main.c", "old");
  add("class/kim_1_10_main-1.c", "#include \"part-2.h\"\nint main() {}");
  add("class/kim_1_11_part-2.h", "int size;");
  add("class/lee_2_12_main.c");
  const Roster read = roster();
  const Submission& kim = read.submissions.at(0);
  EXPECT_THAT(read_file(kim.source / "main.c", kibibytes(1)), HasSubstr("part-2.h"));
  EXPECT_TRUE(fs::exists(kim.source / "part-2.h"));
  EXPECT_THAT(kim.notes, ElementsAre(HasSubstr("earlier copy")));
}

TEST_F(RosterTest, TheLatestAttemptCounts) {
  add("class/HW_1_m_kim_attempt_2024-03-01-10-20-30_old.py");
  add("class/HW_1_m_kim_attempt_2024-03-02-09-00-00_new.py");
  add("class/HW_1_m_kim_attempt_2024-03-02-09-00-00.txt", "Name: Kim Minsu (m_kim)\r\n");
  const Roster read = roster();
  ASSERT_EQ(read.submissions.size(), 1);
  EXPECT_EQ(read.submissions[0].student_id, "m_kim");
  EXPECT_THAT(read.submissions[0].path, testing::EndsWith("new.py"));
  EXPECT_THAT(read.submissions[0].notes, ElementsAre(HasSubstr("latest of 2 attempts")));
}

TEST_F(RosterTest, NamesakesAreToldApartById) {
  add("class/Kim_1_assignsubmission_file_/a.cpp");
  add("class/Kim_2_assignsubmission_file_/a.cpp");
  EXPECT_THAT(students(), ElementsAre("Kim (1)", "Kim (2)"));
}

TEST_F(RosterTest, ALinkIsNobodysWork) {
  add("class/kim/main.py");
  fs::create_symlink("kim/main.py", folder.path() / "class/lee.py");
  fs::create_directory_symlink("kim", folder.path() / "class/park");
  const Roster read = roster();
  EXPECT_THAT(read.submissions.at(1).obstacle, HasSubstr("lee.py is a link"));
  EXPECT_THAT(read.submissions.at(2).obstacle, HasSubstr("park is a link"));
}

TEST_F(RosterTest, AProgramThatClassmatesHaveTooMayBeAStarterFile) {
  add("class/kim/main.py", "pass\r\n");
  add("class/kim/mine.py", "print(1)");
  add("class/lee/main.py", "pass\n");
  const Roster read = roster();
  EXPECT_EQ(read.submissions[0].starters, "main.py");
  EXPECT_FALSE(fs::exists(read.submissions[0].without_starters / "main.py"));
  EXPECT_EQ(read.submissions[1].starters, "");
}

TEST_F(RosterTest, AStudentWithNothingToBuildKeepsTheirPlace) {
  add("class/kim.cpp");
  add("class/lee/photo.png");
  add("class/park.zip", "not a zip");
  fs::create_directories(folder.path() / "class/yoon");
  fs::create_symlink("../kim.cpp", folder.path() / "class/yoon/main.cpp");
  const Roster read = roster();
  ASSERT_EQ(read.submissions.size(), 4);
  EXPECT_EQ(read.submissions[0].obstacle, "");
  EXPECT_THAT(read.submissions[1].obstacle, HasSubstr("only photo.png"));
  EXPECT_THAT(read.submissions[2].obstacle, HasSubstr("cannot use park.zip: it is damaged"));
  EXPECT_THAT(read.submissions[3].obstacle, HasSubstr("main.cpp is a link"));
}

TEST_F(RosterTest, APipeNamedAsAZipIsNotWaitedFor) {
  add("class/kim.cpp");
  ASSERT_EQ(::mkfifo((folder.path() / "class/lee.zip").c_str(), 0600), 0);
  EXPECT_THAT(roster().submissions.at(1).obstacle, HasSubstr("no source file"));
}

TEST_F(RosterTest, AMissingPathOrAClassWithoutSourcesIsRefused) {
  EXPECT_THAT([&] { roster(); }, ThrowsMessage<UsageError>(HasSubstr("no file or folder")));
  add("class/a.pdf");
  add("class/b.pdf");
  EXPECT_THAT([&] { roster(); }, ThrowsMessage<UsageError>(HasSubstr("no source file")));
}

TEST_F(RosterTest, TheDigestFollowsTheContentAndNotThePlace) {
  for (const char* student : {"class/kim/", "class/lee/"}) {
    add(student + std::string("main.cpp"));
    add(student + std::string("board.h"), "int size;");
  }
  const Roster read = roster();
  EXPECT_EQ(content_digest(read.submissions[0]), content_digest(read.submissions[1]));
  add("class/lee/board.h", "long size;");
  EXPECT_NE(content_digest(read.submissions[0]), content_digest(read.submissions[1]));
}

}  // namespace
}  // namespace gauntlet
