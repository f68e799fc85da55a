#include "runner/load/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include <fmt/format.h>

#include "runner/load/submissions.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// The folder of an ICPC package that promises what a solution's tag does.
std::string folder_for_tag(const std::string& tag) {
  const std::map<std::string, std::string> folders{{"main", "accepted"},
                                                   {"accepted", "accepted"},
                                                   {"wrong-answer", "wrong_answer"},
                                                   {"presentation-error", "wrong_answer"},
                                                   {"rejected", "rejected"},
                                                   {"time-limit-exceeded", "time_limit_exceeded"},
                                                   {"memory-limit-exceeded", "run_time_error"}};
  return folders.contains(tag) ? folders.at(tag) : tag;
}

class PolygonReader {
 public:
  PolygonReader(const fs::path& file, ProblemFiles& files) : place_(shown(file)), files_(files) {
    const std::string text = read_text(file, mebibytes(16));
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text.data(), text.size(),
                              pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
    if (!parsed) {
      throw UsageError(fmt::format(
          "{}, line {}: not XML ({}). Download the package again.", place_,
          1 + std::count(text.begin(), text.begin() + std::min(parsed.offset, std::ssize(text)),
                         '\n'),
          parsed.description()));
    }
  }

  void read() {
    const pugi::xml_node judging = first("/problem/judging");
    for (const std::string side : {"input", "output"}) {
      const std::string name = judging.attribute((side + "-file").c_str()).value();
      if (name.empty() || name == "stdin" || name == "stdout") continue;
      refuse_problem(place_, fmt::format("passes its {} in a named file", side));
    }
    if (judging.attribute("run-count").as_int() > 1) refuse_problem(place_, "is multi-pass");
    const pugi::xml_node named = judging.find_child_by_attribute("testset", "name", "tests");
    read_testset(named.empty() ? judging.child("testset") : named);
    read_programs();
  }

 private:
  pugi::xml_node first(const char* query) const { return document_.select_node(query).node(); }

  fs::path inner_file(const char* key, const std::string& name) const {
    fs::path file = files_.folder / Yaml{place_, key, name}.inner_path();
    if (lies_within(file, files_.folder)) return file;
    throw UsageError(fmt::format(
        "{} is a link that leaves the package. Put a copy of the file there.", shown(file)));
  }

  fs::path source_of(const pugi::xml_node& program) const {
    return inner_file("source", program.child("source").attribute("path").value());
  }

  /// "tests/%02d.a" with 7 in it.
  fs::path numbered_file(const pugi::xml_node& testset, const char* key, int number) const {
    const std::string pattern = testset.child_value(key);
    const std::size_t start = pattern.find('%');
    const std::size_t end = pattern.find_first_not_of("0123456789", start + 1);
    if (start == std::string::npos || end == std::string::npos || pattern[end] != 'd' ||
        end - start > 3) {
      Yaml{place_, key}.refuse("expected a pattern such as tests/%02d");
    }
    const int digits = std::stoi("0" + pattern.substr(start + 1, end - start - 1));
    return inner_file(key, fmt::format("{}{:0{}}{}", pattern.substr(0, start), number,
                                       std::max(digits, 1), pattern.substr(end + 1)));
  }

  void read_testset(const pugi::xml_node& testset) {
    const Yaml time{place_, "time-limit", testset.child_value("time-limit")};
    const Yaml memory{place_, "memory-limit", testset.child_value("memory-limit")};
    StatedLimits& limits = files_.metadata.limits;
    if (!time.scalar.empty())
      limits.time = std::chrono::milliseconds(std::llround(time.number(1, 3.6e6)));
    if (!memory.scalar.empty())
      limits.memory = Bytes{static_cast<std::uint64_t>(memory.number(1 << 20, 1e12))};

    int number = 0;
    for (const pugi::xml_node& test : testset.child("tests").children("test")) {
      StoredCase stored{.input = numbered_file(testset, "input-path-pattern", ++number)};
      stored.name = stored.input.lexically_relative(files_.folder);
      const fs::path answer = numbered_file(testset, "answer-path-pattern", number);
      if (fs::exists(answer)) stored.answer = answer;
      if (const auto group = test.attribute("group"))
        stored.setup.input = {"--group", group.value()};
      if (!fs::exists(stored.input)) stored.generator = generator_of(test, stored.input);
      files_.data.cases.push_back(stored);
    }
  }

  std::pair<fs::path, Flags> generator_of(const pugi::xml_node& test, const fs::path& input) const {
    const Flags words = Yaml{.scalar = test.attribute("cmd").value()}.words();
    for (const pugi::xpath_node& program : document_.select_nodes("//executable")) {
      // With `from-file`, one call writes several tests to files of its own choosing.
      if (words.empty() || !test.attribute("from-file").empty()) break;
      const fs::path source = source_of(program.node());
      if (source.stem() == words.front()) return {source, {words.begin() + 1, words.end()}};
    }
    throw UsageError(fmt::format(
        "{} lists the test {}, which is not there, and no generator prints it. Download the full "
        "package, or run its doall.sh.",
        place_, shown(input)));
  }

  void read_programs() {
    if (const auto interactor = first("//interactor"))
      files_.interactor = {source_of(interactor), Protocol::testlib};
    if (const auto checker = first("//checker[source]"))
      files_.checkers = {{source_of(checker), Protocol::testlib}};
    for (const pugi::xpath_node& validator : document_.select_nodes("//validator[source]")) {
      files_.input_validators.push_back({source_of(validator.node()), Protocol::testlib});
    }
    for (const pugi::xpath_node& solution : document_.select_nodes("//solution[source]")) {
      const std::string tag = solution.node().attribute("tag").value();
      const std::string folder = folder_for_tag(tag);
      const fs::path path = source_of(solution.node());
      const Promise promise = promise_of_folder(folder, true);
      const bool promises = !promise.permitted.empty() || !promise.required.empty();
      if (tag == "main") files_.reference = path;
      files_.submissions.push_back({.name = folder / path.filename(),
                                    .path = path,
                                    .promises = {promise},
                                    .unchecked = promises ? "" : "its tag promises no verdict",
                                    .accepted = folder == "accepted"});
    }
  }

  std::string place_;
  ProblemFiles& files_;
  pugi::xml_document document_;
};

}  // namespace

void read_polygon_package(ProblemFiles& files) {
  const fs::path file = files.folder / "problem.xml";
  if (fs::exists(file)) PolygonReader(file, files).read();
}

}  // namespace gauntlet
