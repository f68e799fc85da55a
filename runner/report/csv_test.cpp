#include "runner/report/csv.hpp"

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

std::string csv_row_for(SubmissionResult result) {
  const std::string csv = to_csv({.submissions = {std::move(result)}});
  const std::string row = csv.substr(csv.find('\n') + 1);
  return row.substr(0, row.rfind(",gauntlet-")) + "\r\n";
}

TEST(Csv, ARowHoldsTheFirstFailureAndThePeaks) {
  using std::chrono::milliseconds;
  EXPECT_EQ(
      csv_row_for({.path = "class/kim.c",
                   .name = "kim",
                   .language = "c",
                   .verdict = Verdict::wrong_answer,
                   .total_cases = 2,
                   .cases = {{"one", Verdict::accepted, "", {milliseconds(9), {}, mebibytes(1)}},
                             {"two",
                              Verdict::wrong_answer,
                              "got \"4\",\nnot 5",
                              {milliseconds(3), {}, mebibytes(2)}}},
                   .score = 50,
                   .runs = 2}),
      R"("kim",WA,1,2,50.00,9,2048,2,"c","two","","got ""4"", not 5","class/kim.c",,,,)"
      "\r\n");
}

TEST(Csv, NothingThatASpreadsheetWouldRunBeginsACell) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"=1+1", "'=1+1"}, {"+1", "'+1"},   {"-1", "'-1"},         {"@x", "'@x"},
      {" =1", "' =1"},   {"＝1", "'＝1"}, {"a;=1+1", "a;'=1+1"}, {"a=b-c", "a=b-c"}};
  for (const auto& [name, cell] : rows) {
    EXPECT_THAT(csv_row_for({.name = name}), testing::StartsWith('"' + cell + "\","));
  }
}

TEST(Csv, AnInterruptedSubmissionIsNotCalledAccepted) {
  EXPECT_THAT(csv_row_for({.name = "kim", .finished = false}),
              testing::StartsWith("\"kim\",unfinished,"));
}

}  // namespace
}  // namespace gauntlet
