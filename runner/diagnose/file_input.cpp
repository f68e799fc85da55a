#include "runner/diagnose/file_input.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <set>
#include <string>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return mentions(text, part); });
}

bool opens_a_file(std::string_view code) {
  if (mentions_any(code, {"dev/stdin", "open(0", "Sync(0", "stdin.f", "FileDescriptor.in"})) {
    return false;
  }
  if (mentions(code, "freopen(")) return mentions(code, "stdin");
  const bool writes = mentions_any(code, {",\"w", ",'w", ",\"a", ",'a", "Writer", "Output"});
  return !writes && (mentions_any(code, {"open(", "FileInputStream(", "FileReader(", "newFile(",
                                         "Files.", "readFileSync(", "createReadStream("}) ||
                     (mentions(code, "ifstream") && mentions(code, "\"")));
}

/// Whatever the sandbox saw, a program with two different right answers has read its input.
bool answers_depend_on_input(OtherRuns& others) {
  std::set<std::string> answers;
  for (const Judgement& other : others.runs()) {
    if (other.run.read_input.value_or(false)) return true;
    if (other.verdict == Verdict::accepted) answers.insert(other.run.output.head(100));
  }
  return answers.size() > 1;
}

std::optional<Cause> file_opened_by(const Program& program) {
  for (const SourceFile& file : program.sources->files) {
    const std::optional<int> line = line_opening_a_file(file.text, program.dialect().syntax);
    if (!line) continue;
    return Cause{"reads-a-file",
                 fmt::format("At {}:{} the program opens a file to read, and it never reads "
                             "standard input. A judge has no such file: the input comes on "
                             "standard input.",
                             printable_line(file.name.original), *line),
                 line};
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> line_opening_a_file(std::string_view source, const Syntax& syntax) {
  std::map<int, std::string> lines;
  for (const SourceToken& token : lex(source, syntax)) {
    if (!token.conditional && !token.in_directive) lines[token.line] += token.text;
  }
  for (const auto& [number, code] : lines) {
    if (opens_a_file(code)) return number;
  }
  return std::nullopt;
}

std::optional<Cause> find_unread_input(const Program& program, const Judgement& failure,
                                       OtherRuns& others) {
  const Run& run = failure.run;
  if (run.read_input.value_or(true) || answers_depend_on_input(others)) return std::nullopt;
  if (gave_answer(failure.verdict)) {
    return file_opened_by(program).value_or(
        Cause{"reads-a-file",
              "The program never reads standard input, which is where a judge gives the input. It "
              "may be reading a file, or have a test written into it."});
  }
  // C and C++ carry on without the file and fail later. The other languages say what is missing.
  const bool missed_a_file =
      program.has_sanitizers() || mentions_any(run.errors, {"o such file", "NoSuchFile"});
  return missed_a_file ? file_opened_by(program) : std::nullopt;
}

}  // namespace gauntlet
