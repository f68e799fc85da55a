#include "runner/report/answers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "reference/text/violation.hpp"
#include "runner/report/layout.hpp"
#include "runner/report/tally.hpp"

namespace gauntlet {
namespace {

struct AnswerWriter {
  using Rows = std::vector<std::vector<std::string>>;

  bool colour;
  std::string_view program;

  std::string operator()(const Solved& solved) const { return solved.answer; }
  std::string operator()(const Inferred& inferred) const { return inferred.format.text; }
  std::string operator()(const Refusal& /*told_on_standard_error*/) const { return ""; }

  std::string operator()(const Validated& validated) const {
    std::string text;
    for (const auto& [path, legal, violations] : validated.inputs) {
      const std::string name = name_of_input(path);
      if (legal) text += fmt::format("{}: {}\n", name, inked("legal", Ink::good, colour));
      for (const auto& [line, message] : violations) {
        text += fmt::format("{}: {}: {}\n", name, inked("illegal", Ink::bad, colour),
                            describe(Violation{.line = line.value_or(0), .message = message}));
      }
    }
    return text;
  }

  std::string operator()(const Generated& made) const {
    return fmt::format("Wrote {} to {}\n", counted(made.cases.size(), "case"),
                       shell_word(made.folder.string()));
  }

  std::string operator()(const GeneratedAgainst& made) const {
    Rows table{{"Case"}};
    Rows key;
    for (const GeneratedAgainst::Case& one : made.cases) {
      table[0].push_back(std::to_string(key.size() + 1));
      key.push_back({"  " + table[0].back(), printable_line(one.path.filename().string()),
                     counted(one.bytes, "byte")});
    }
    std::string survivors;
    std::string not_run;
    for (const GeneratedAgainst::Target& target : made.submissions) {
      const std::string name = printable_line(target.name);
      if (!target.ran) {
        const Tally tally = tally_of({.verdict = target.verdict, .message = target.message});
        not_run += fmt::format("  {}: {}\n", name, tally.reason);
      } else if (target.verdict == Verdict::accepted) {
        survivors += fmt::format("  {}\n", name);
      } else {
        std::vector<std::string>& row = table.emplace_back(1, name);
        for (const auto& one : made.cases) row.push_back(mark(one.breaks, target.path));
      }
    }
    const std::size_t broken = table.size() - 1;
    std::string text =
        fmt::format("Wrote {} to {}, breaking {} of {}.\n{}", counted(key.size(), "case"),
                    shell_word(made.folder.string()), broken,
                    counted(broken + made.survivors.size(), "submission"), aligned(key, "><>"));
    if (!key.empty()) text += "\n" + aligned(table, "<" + std::string(key.size(), '>'));
    if (!survivors.empty()) {
      text += "\nSurvived the search, which does not prove them right:\n" + survivors;
    }
    return not_run.empty() ? text : text + "\nCould not be run:\n" + not_run;
  }

  std::string operator()(const ProblemList& list) const {
    std::string text;
    for (const ProblemList::Entry& entry : list.problems) {
      text += fmt::format(
          "{}{}{}: {}; {}, {}\n", text.empty() ? "" : "\n",
          inked(printable_line(entry.name), Ink::strong, colour),
          entry.number ? " (Baekjoon " + *entry.number + ")" : "", printable_line(entry.title),
          entry.time_limit ? fmt::format("{:g} s", entry.time_limit->count() / 1000.0)
                           : "time from the jury's solutions",
          describe(entry.memory_limit));
      text += section("scenarios", entry.scenarios) + section("properties", entry.properties) +
              section("mistakes", entry.mistakes);
    }
    return text;
  }

  std::string operator()(const Checkup& checkup) const {
    const std::string text =
        fmt::format("gauntlet {}\n\nSandbox: {}\n{}", checkup.version,
                    checkup.sandbox.value_or("unavailable"), checklist(checkup.sandboxes));
    return checkup.sandbox ? text + "\nLanguages\n" + checklist(checkup.languages) : text;
  }

  std::string operator()(const NewProblem& made) const {
    // A bare name could be that of a built-in problem, or pass for an option.
    const std::filesystem::path folder =
        made.folder.has_parent_path() || made.folder == "." ? made.folder : "." / made.folder;
    return fmt::format(
        "Wrote an example problem to {0}:\n"
        "  input.format   what a legal input is\n"
        "  reference.py   a solution that you trust, in any language\n"
        "  gauntlet.yaml  limits and other settings, all optional\n"
        "  attempt.py     a solution with a bug\n"
        "Find the bug:\n"
        "  {2} fuzz {0} {1}\n"
        "Then put your own problem in the first two files.\n",
        shell_operand(folder.string()), shell_operand((folder / "attempt.py").string()), program);
  }

  std::string operator()(const Exported& made) const {
    std::string text =
        fmt::format("Wrote a package to {}: {}, with {}.\n", shell_word(made.folder.string()),
                    counted(made.cases, "case"), counted(made.counterexamples, "counterexample"));
    for (const std::string& note : made.notes) text += note + "\n";
    return text;
  }

  std::string mark(const std::vector<GeneratedAgainst::Break>& breaks,
                   const std::string& path) const {
    const auto found = std::ranges::find(breaks, path, &GeneratedAgainst::Break::path);
    if (found == breaks.end()) return ".";
    return inked(code_of(found->verdict), Ink::bad, colour) + (found->flaky ? " (flaky)" : "");
  }

  static std::string section(std::string_view title, const std::vector<ProblemList::Item>& items) {
    Rows rows;
    for (const auto& [name, description] : items) {
      rows.push_back({"    " + printable_line(name), printable_line(description)});
    }
    return rows.empty() ? "" : fmt::format("  {}\n{}", title, aligned(rows, "<<"));
  }

  std::string checklist(const std::vector<Checkup::Check>& checks) const {
    Rows rows;
    for (const auto& [name, works, detail] : checks) {
      rows.push_back({"  " + printable_line(name),
                      inked(works ? "works" : "missing", works ? Ink::good : Ink::bad, colour),
                      printable_line(detail, 1000)});
    }
    return aligned(rows, "<<<");
  }
};

}  // namespace

std::string to_terminal(const Answer& answer, bool colour, std::string_view program) {
  return std::visit(AnswerWriter{colour, program}, answer);
}

}  // namespace gauntlet
