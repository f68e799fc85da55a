#include "runner/report/seal.hpp"

#include <gtest/gtest.h>

#include "runner/process/files.hpp"
#include "runner/report/csv.hpp"
#include "runner/report/html.hpp"
#include "runner/report/junit.hpp"

namespace gauntlet {
namespace {

bool may_replace(const std::string& text) {
  const TemporaryFolder folder;
  write_file(folder.path() / "report", text);
  return is_untouched_report(folder.path() / "report");
}

TEST(Seal, OnlyAReportThatNobodyChangedMayBeReplaced) {
  const Report report{.submissions = {{.name = "kim"}, {.name = "gauntlet-lee"}}};
  for (std::string text : {to_csv(report), to_junit(report), to_html(report)}) {
    EXPECT_TRUE(may_replace(text));
    EXPECT_FALSE(may_replace(text + "park,87\r\n"));
    EXPECT_FALSE(may_replace(text.replace(text.find("kim"), 3, "Kim")));
  }
  EXPECT_FALSE(may_replace("Student,ID,HW1\n"));
  EXPECT_TRUE(may_replace(""));
}

}  // namespace
}  // namespace gauntlet
