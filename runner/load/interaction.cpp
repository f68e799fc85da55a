#include "runner/load/interaction.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/language/words.hpp"
#include "runner/problem/referee.hpp"
#include "runner/warm/dialogue.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

constexpr Bytes longest_transcript = mebibytes(1);

void add_lines(std::string& transcript, char mark, std::string_view said) {
  for (const std::string_view line : lines_of(said))
    transcript += fmt::format("{}{}\n", mark, line);
}

bool has_icpc_status(const Run& run) {
  return exited_with(run, icpc_accepts) || exited_with(run, icpc_rejects);
}

/// How a problem's cases are conducted.
struct Procedure {
  JuryProgram judge;  ///< The interactor, or else the checker.
  std::optional<Protocol> protocol;
  bool is_homemade;
  bool is_interactive;
  int most_passes;
  CaseSetup usual;
  OutputValidator checker;  ///< Has the last word on what a testlib interactor reports.
};

class PassReferee : public Referee {
 public:
  PassReferee(Procedure procedure, const Sandbox& sandbox, const Program& program,
              const Limits& limits)
      : procedure_(std::move(procedure)), desk_(sandbox, procedure_.judge, procedure_.is_homemade) {
    if (procedure_.is_interactive) {
      dialogue_.emplace(sandbox, program, limits, desk_.seated(), procedure_.judge.limits());
    } else {
      launcher_ = cold_launcher(sandbox, program, limits);
    }
  }

  Refereed conduct(const TestCase& first, bool with_transcript) override {
    if (!procedure_.protocol) procedure_.protocol = learn_interactor_protocol(desk_, first);
    const Flags& flags = (first.setup ? *first.setup : procedure_.usual).output;
    desk_.clear();
    Refereed outcome;
    TestCase test = first;
    for (int pass = 1;; ++pass) {
      const Usage before = outcome.run.usage;
      outcome.ruling.reset();
      if (dialogue_) {
        talk(test, flags, with_transcript, outcome);
      } else {
        run_and_check(test, flags, outcome);
      }
      Usage& usage = outcome.run.usage;
      usage = {std::max(usage.cpu, before.cpu), std::max(usage.wall, before.wall),
               std::max(usage.memory, before.memory)};
      const std::optional<Content> next = outcome.ruling ? desk_.take_next_input() : std::nullopt;
      if (!outcome.ruling || !next) return outcome;
      if (outcome.ruling->match != Match::same) fail("left nextpass.in, yet rejected the output.");
      if (pass == procedure_.most_passes) {
        fail(
            fmt::format("asks for pass {}, which problem.yaml does not allow (type: multi-pass, "
                        "limits.validation_passes).",
                        pass + 1));
      }
      test.input = *next;
      if (!outcome.transcript.empty()) outcome.transcript += "---\n";
    }
  }

 private:
  [[noreturn]] void fail(std::string_view what) const {
    throw CheckerFailed(fmt::format("{} {}", procedure_.judge.title(), what));
  }

  void run_and_check(const TestCase& test, const Flags& flags, Refereed& outcome) {
    outcome.run = launcher_->run(request_for(test));
    const Content& output = outcome.run.output;
    add_lines(outcome.transcript, '<', test.input.head(kibibytes(4).count));
    add_lines(outcome.transcript, '>', output.head(kibibytes(4).count));
    if (!exited_with(outcome.run, 0)) return;
    outcome.ruling =
        desk_.ruling(Protocol::icpc, desk_.call(Protocol::icpc, test, output, flags), test, output);
  }

  void talk(const TestCase& test, const Flags& flags, bool with_transcript, Refereed& outcome) {
    const Protocol called = procedure_.protocol.value_or(Protocol::icpc);
    const auto accepts = [called](const Run& run) {
      return exited_with(run, icpc_accepts) || (called == Protocol::testlib && exited_with(run, 0));
    };
    Dialogue dialogue =
        dialogue_->run({.program = request_for(test),
                        .partner = {.arguments = desk_.arguments(called, test, flags)},
                        .transcript = with_transcript ? longest_transcript : Bytes{},
                        .is_decisive = std::not_fn(accepts)});
    std::string said;
    for (const auto& [from_partner, text] : dialogue.transcript) {
      add_lines(outcome.transcript, from_partner ? '<' : '>', text);
      if (!from_partner) said += text;
    }
    if (with_transcript && outcome.transcript.empty()) outcome.transcript = "\n";
    outcome.run = std::move(dialogue.program);
    outcome.run.output = Content(std::move(said));
    outcome.deadlocked = dialogue.deadlocked;

    // Whichever went wrong first is at fault: what the other does then is only a consequence.
    const bool rejected_first = dialogue.partner_ended_first && !accepts(dialogue.partner);
    if (!rejected_first && !exited_with(outcome.run, 0)) return;
    // One that crashes on nonsense shows its protocol only now.
    const Protocol spoken =
        procedure_.is_homemade && has_icpc_status(dialogue.partner) ? Protocol::icpc : called;
    outcome.ruling = desk_.ruling(spoken, dialogue.partner, test, outcome.run.output);
    if (spoken == Protocol::icpc || outcome.ruling->match != Match::same) return;
    outcome.report = desk_.report();
    if (!procedure_.checker) return;
    TestCase checked = test;
    // With no answer yet, a report can only be held against the input and itself.
    if (test.answer.size() == Bytes{}) checked.answer = outcome.report;
    outcome.ruling = procedure_.checker(checked, outcome.report);
  }

  Procedure procedure_;
  CheckerDesk desk_;
  std::optional<DialogueLauncher> dialogue_;
  std::unique_ptr<Launcher> launcher_;
};

}  // namespace

Protocol learn_interactor_protocol(CheckerDesk& desk, const TestCase& test) {
  for (const char* nonsense : {"-987654321 is junk\n", "-987654321\n"}) {
    desk.clear();
    if (has_icpc_status(desk.call(Protocol::icpc, test, Content(std::string(nonsense)), {})))
      return Protocol::icpc;
  }
  return Protocol::testlib;
}

void add_referee(const ProblemFiles& files, const Toolchain& toolchain, Problem& problem) {
  const ValidatorFile& file = files.interactor ? *files.interactor : files.checkers.front();
  const Procedure procedure{
      .judge = {toolchain, file.path, files.interactor ? "the interactor" : "the checker",
                files.metadata.checker_limits},
      .protocol = files.interactor ? file.protocol : Protocol::icpc,
      .is_homemade = !files.is_package || !file.protocol,
      .is_interactive = files.interactor.has_value(),
      .most_passes = files.metadata.most_passes,
      .usual = files.data.usual,
      .checker = problem.output_validator};
  problem.start_referee = [procedure, toolchain](const Program& program, const Limits& limits) {
    return std::make_unique<PassReferee>(procedure, toolchain.sandbox(), program, limits);
  };
  problem.output_validator = [](const TestCase&, const Content&) {
    return Compared{Match::differs, "an output alone cannot answer this problem"};
  };
}

}  // namespace gauntlet
