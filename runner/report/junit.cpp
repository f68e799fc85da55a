#include "runner/report/junit.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/report/seal.hpp"
#include "runner/report/tally.hpp"
#include "runner/result/score.hpp"

namespace gauntlet {
namespace {

enum class TestOutcome : std::uint8_t { passed, failure, error, skipped };

struct JunitTest {
  std::string name;
  std::chrono::microseconds time{};
  TestOutcome outcome = TestOutcome::passed;
  std::string_view type;
  std::string summary;
  std::string details;
};

/// `printable` leaves only two characters that XML 1.0 forbids: U+FFFE and U+FFFF.
std::string xml_text(std::string_view bytes) {
  const std::string text = printable(bytes, 32768);
  std::string xml;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) {
      xml += "\uFFFD";
      at += 2;
      continue;
    }
    switch (text[at]) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '"': xml += "&quot;"; break;
      default: xml += text[at];
    }
  }
  return xml;
}

JunitTest judged_test(std::string name, Verdict verdict, std::string_view detail) {
  JunitTest test{.name = std::move(name)};
  if (verdict == Verdict::accepted) return test;
  test.outcome = verdict == Verdict::judge_error ? TestOutcome::error : TestOutcome::failure;
  test.type = code_of(verdict);
  test.summary = fmt::format("{}{}{}", name_of(verdict), detail.empty() ? "" : ": ", detail);
  return test;
}

std::string junit_findings(const SubmissionResult& result) {
  std::string text = result.message;
  for (const Counterexample& example : result.counterexamples) {
    if (!example.transcript.empty()) {
      text += fmt::format("\nInput:\n{}\nDialogue:\n{}\n", printable(example.input),
                          printable(example.transcript));
      continue;
    }
    text += fmt::format("\nInput:\n{}\nExpected:\n{}\nGot:\n{}\n", printable(example.input),
                        printable(example.expected), printable(example.actual));
  }
  for (const Cause& cause : result.causes) {
    text += fmt::format("\nLikely cause ({}): {}", cause.id, cause.message);
  }
  return text;
}

JunitTest property_test(const PropertyResult& property) {
  if (property.passed) return {.name = property.name};
  std::string inputs;
  for (const std::string& input : property.inputs) inputs += "\nInput:\n" + printable(input);
  return {.name = property.name,
          .outcome = TestOutcome::failure,
          .type = "falsified",
          .summary = property.message,
          .details = inputs};
}

/// A package's wrong solution is meant to fail, so the one test is whether it does as promised.
JunitTest promise_test(const SubmissionResult& result) {
  JunitTest test{.name = "promise"};
  for (const CaseResult& run : result.cases) test.time += run.usage.cpu;
  if (result.promise->kept) return test;
  test.outcome = result.verdict == Verdict::judge_error ? TestOutcome::error : TestOutcome::failure;
  test.type = code_of(result.verdict);
  test.summary = "Promise broken: " + result.promise->message;
  test.details = result.message;
  if (!result.cases.empty()) test.details += result.cases.back().detail;
  return test;
}

bool has_failed(const JunitTest& test) {
  return test.outcome == TestOutcome::failure || test.outcome == TestOutcome::error;
}

std::vector<JunitTest> junit_tests(const Report& report, const SubmissionResult& result) {
  if (result.promise) return {promise_test(result)};
  std::vector<JunitTest> tests;
  for (const CaseResult& run : result.cases) {
    tests.push_back(judged_test(run.name, run.verdict, run.detail));
    tests.back().time = run.usage.cpu;
  }
  for (const PropertyResult& property : result.properties) tests.push_back(property_test(property));

  // A search or a compile error has no case to stand for it, and Jenkins drops an empty suite.
  const bool verdict_is_shown =
      result.verdict == Verdict::accepted || std::any_of(tests.begin(), tests.end(), has_failed);
  if (!verdict_is_shown || (tests.empty() && result.finished)) {
    const bool compiled = result.verdict != Verdict::compile_error;
    tests.push_back(judged_test(compiled ? report.command : "compile", result.verdict,
                                tally_of(result).reason));
    if (result.search) tests.back().time = result.search->elapsed;
  }
  const auto first_failure = std::find_if(tests.begin(), tests.end(), has_failed);
  if (first_failure != tests.end()) first_failure->details += junit_findings(result);
  if (!result.finished) {
    tests.push_back({.name = "remaining runs",
                     .outcome = TestOutcome::skipped,
                     .type = "interrupted",
                     .summary = "Interrupted before a verdict"});
  }
  return tests;
}

double junit_seconds(std::chrono::microseconds time) {
  return std::chrono::duration<double>(time).count();
}

std::string testcase_xml(const JunitTest& test, std::string_view classname) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        classname, xml_text(test.name), junit_seconds(test.time));
  if (test.outcome == TestOutcome::passed) return start + "/>\n";
  const std::string_view element = test.outcome == TestOutcome::failure ? "failure"
                                   : test.outcome == TestOutcome::error ? "error"
                                                                        : "skipped";
  // Jenkins shows the attribute and GitLab the text, so both get the summary.
  return fmt::format(
      "{0}>\n      <{1} type=\"{2}\" message=\"{3}\">{3}\n{4}</{1}>\n    </testcase>\n", start,
      element, test.type, xml_text(test.summary), xml_text(test.details));
}

std::string points_xml(const SubmissionResult& result) {
  if (!result.points) return "";
  std::string xml;
  const auto add = [&](const std::string& name, double points) {
    xml += fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", xml_text(name),
                       as_points(points));
  };
  add("points", *result.points);
  if (result.max_points) add("max_points", *result.max_points);
  for (const GroupResult& group : result.groups) add("group " + group.name, group.points);
  return fmt::format("    <properties>\n{}    </properties>\n", xml);
}

std::string testsuite_xml(const std::vector<JunitTest>& tests, std::string_view name,
                          std::string_view classname, std::string body = {}) {
  const auto count = [&](TestOutcome outcome) {
    return std::count_if(tests.begin(), tests.end(),
                         [&](const JunitTest& test) { return test.outcome == outcome; });
  };
  std::chrono::microseconds time{};
  for (const JunitTest& test : tests) {
    body += testcase_xml(test, classname);
    time += test.time;
  }
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
      "time=\"{:.3f}\">\n{}  </testsuite>\n",
      name, tests.size(), count(TestOutcome::failure), count(TestOutcome::error),
      count(TestOutcome::skipped), junit_seconds(time), body);
}

}  // namespace

std::string to_junit(const Report& report) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gauntlet {} {}\">\n",
      xml_text(report.command), xml_text(report.problem));
  std::set<std::string> classnames;
  for (const SubmissionResult& result : report.submissions) {
    // Jenkins takes the last dot for the end of a package, and GitLab hides repeated names.
    std::string classname = result.name;
    std::replace(classname.begin(), classname.end(), '.', '_');
    classname = xml_text(fmt::format("{}.{}", report.problem, classname));
    while (!classnames.insert(classname).second) classname += '_';
    xml += testsuite_xml(junit_tests(report, result), xml_text(result.name), classname,
                         points_xml(result));
  }
  for (const auto& [name, message] : report.skipped) {
    const JunitTest test{"promise", {}, TestOutcome::skipped, "skipped", message};
    xml += testsuite_xml({test}, xml_text(name), xml_text(report.problem + "." + name));
  }
  return sealed(xml + "</testsuites>\n<!-- ", " -->\n");
}

}  // namespace gauntlet
