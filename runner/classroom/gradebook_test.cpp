#include "runner/classroom/gradebook.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <gmock/gmock.h>

#include "reference/text/unicode.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

/// The sheet after Kim Minsu, whose id is 7 unless it is left out, has earned 62.5%.
std::string filled_in(const std::string& sheet, const std::optional<std::string>& column = {},
                      const std::string& id = "7") {
  const TemporaryFolder folder;
  write_file(folder.path() / "book.csv", sheet);
  FilledGradebook summary;
  return Gradebook(folder.path() / "book.csv", column, "hw",
                   {{.name = "Kim Minsu", .student_id = id}})
      .filled({{.score = 62.5}}, summary);
}

auto is_refused_for(const std::string& reason) {
  return testing::ThrowsMessage<UsageError>(testing::HasSubstr(reason));
}

TEST(Gradebook, OnlyTheMarkChangesHoweverTheSheetWasSaved) {
  const std::vector<std::pair<std::string, std::string>> sheets{
      {"Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Kim,@,20.00\n", "12.5"},
      {"\xEF\xBB\xBFIdentifier;Full name;Grade;Maximum Grade\r\nParticipant 7;Kim;@;20,00\r\n",
       "12,5"},
      {"Identifier,Full name,Grade,Maximum Grade\rParticipant 7,Kim,@,\"20,00\"", "\"12,5\""},
      {"sep=;\nWeek 3;\nStudent;ID;hw (1)\nPoints Possible;;10.00\n\n\"Kim; \"\"M\"\"\n\";7.0;@\n",
       "6.25"},
      {"Student,ID,hw (1)\nPoints Possible,,10\nG\xF6tz,8,3\nKim,007,@\n", "6.25"},
      {"Username\tLast Name\thw [Total Pts: 40 Score] |9\n7\tKim\t@\n", "25"},
      {"First name,Last name,Assignment: hw (Real),Course total (Real)\nMinsu,Kim,@,-\n", "62.5"}};
  for (const auto& [sheet, mark] : sheets) {
    const std::string blank = boost::replace_all_copy(sheet, "@", "");
    const std::string expected = boost::replace_all_copy(sheet, "@", mark);
    EXPECT_EQ(filled_in(blank), expected);
    if (!is_utf8(sheet) || sheet.starts_with('\xEF')) continue;
    EXPECT_EQ(filled_in(encode_like("\xFF\xFEx", blank)), encode_like("\xFF\xFEx", expected));
  }
}

TEST(Gradebook, ARowThatEndsEarlyGetsItsCellsBack) {
  EXPECT_EQ(filled_in("Username,a,hw |1\n7\n"), "Username,a,hw |1\n7,,62.5\n");
}

TEST(Gradebook, AColumnIsChosenByNameOrNotAtAll) {
  const std::string sheet = "Student,ID,Lab 1 (1),Lab 10 (2)\nKim,7,,\n";
  EXPECT_THAT([&] { filled_in(sheet); }, is_refused_for("'Lab 1', 'Lab 10'"));
  EXPECT_THAT([&] { filled_in(sheet, "lab"); }, is_refused_for("more than one"));
  EXPECT_THAT(filled_in(sheet, "lab 1"), testing::EndsWith("7,62.5,\n"));
}

TEST(Gradebook, NamesakesAreToldApartByIdOrRefused) {
  const std::string sheet = "Student,ID,hw (1)\n\"Kim, Minsu\",6,\n\"Kim, Minsu\",7,\n";
  EXPECT_THAT(filled_in(sheet), testing::EndsWith(",6,\n\"Kim, Minsu\",7,62.5\n"));
  EXPECT_THAT([&] { filled_in(sheet, {}, ""); }, is_refused_for("Kim Minsu fits both row 2"));
  EXPECT_THAT([&] { filled_in(sheet, {}, "9"); }, is_refused_for("column 'ID'"));
}

TEST(Gradebook, WhatCannotBeReadIsRefusedWithTheCause) {
  EXPECT_THAT([] { filled_in("a,b\n1,2\n"); }, is_refused_for("Identifier"));
  EXPECT_THAT([] { filled_in("PK\3\4"); }, is_refused_for("workbook"));
  EXPECT_THAT([] { filled_in("Student;ID;hw (1)\nPoints Possible;;1.000\nKim;7;\n"); },
              is_refused_for("not clearly one number"));
}

}  // namespace
}  // namespace gauntlet
