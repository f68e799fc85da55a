#include "runner/result/json.hpp"

#include <gmock/gmock.h>

#include "runner/result/codec.hpp"

namespace gauntlet {
namespace {

std::string as_json(const Report& report) {
  std::string text;
  write_json(report, [&](std::string_view piece) { text += piece; });
  return text;
}

// Reports are stored and merged later, so this text must go on being read as it is.
constexpr std::string_view schema_one_report =
    R"({"schema":1,"command":"grade","problem":"snake","seed":7,"sandbox":"jail",)"
    R"("shard":{"index":2,"count":4},"job":"ab","repeat":"","class":false,"keep_going":true,)"
    R"("interrupted":false,"submissions":[)"
    "\n"
    R"({"path":"x/a.cpp","name":"a.cpp","language":"cpp","verdict":"WA","finished":true,)"
    R"("message":"","limits":{"time_ms":1000,"memory_kib":131072,"output_kib":8192},"runs":1,)"
    R"("total_cases":9,"score":null,"cases":[{"name":"sample/1","verdict":"WA","cpu_ms":1.25,)"
    R"("wall_ms":2.0,"memory_kib":1400,"detail":"d"}],"search":null,"properties":[],"tried":null,)"
    R"("counterexamples":[{"verdict":"WA","input":"2\n","expected":"4\n","actual":"5\n",)"
    R"("stderr":"","detail":"d","truncated":false,"origin":"sample/1","index":1,)"
    R"("original_bytes":30,"shrink_runs":12,"note":"","saved_as":"c.in","cause":"crash"}],)"
    R"("explained":true,"causes":[{"id":"crash","message":"m","line":19}],"warnings":["w"],)"
    R"("shrink_runs":12})"
    "\n]}\n";

TEST(JsonReport, OfSchemaOneIsReadWholeAndWrittenBackAlike) {
  const Report report = report_from_json(schema_one_report);
  const SubmissionResult& result = report.submissions.at(0);
  EXPECT_EQ(report.shard->count, 4);
  EXPECT_EQ(result.cases.at(0).usage.cpu, std::chrono::microseconds(1250));
  EXPECT_EQ(result.limits.memory, mebibytes(128));
  EXPECT_EQ(result.causes.at(0).line, 19);
  const Json stored = Json::parse(schema_one_report);
  const Json written = Json::parse(as_json(report));
  for (const Json& change : Json::diff(stored, written)) EXPECT_EQ(change["op"], "add") << change;
}

TEST(JsonReport, IsValidWhateverBytesAProgramPrinted) {
  Report report;
  report.submissions.push_back({.counterexamples = {{.actual = std::string("\0\xff\"", 3)}}});
  EXPECT_EQ(report_from_json(as_json(report)).submissions.at(0).counterexamples.at(0).actual,
            std::string("\0\xef\xbf\xbd\"", 5));
}

TEST(JsonReport, GivesNoVerdictToARunThatWasInterruptedBeforeAnyFailure) {
  EXPECT_THAT(submission_to_json({.finished = false}), testing::HasSubstr(R"("verdict":null)"));
}

TEST(JsonReport, RefusesOtherTextAndNewerSchemas) {
  for (const std::string& text : {std::string(), std::string("[1]"), std::string(R"({"schema":1})"),
                                  std::string(100'000, '[')}) {
    EXPECT_THROW(report_from_json(text), UsageError);
  }
  EXPECT_THAT([] { report_from_json(R"({"schema":2})"); },
              testing::ThrowsMessage<UsageError>(testing::HasSubstr("newer gauntlet")));
}

}  // namespace
}  // namespace gauntlet
