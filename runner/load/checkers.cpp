#include "runner/load/checkers.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

Content junk_output() { return Content(std::string("-987654321 is junk\n")); }

struct OutputCheck {
  std::filesystem::path path;
  JuryProgram program;
  std::optional<Protocol> protocol;
  Pool<CheckerDesk> desks;

  Compared operator()(const TestCase& test, const Content& output, const Flags& flags) const {
    const Protocol known = protocol.value_or(Protocol::testlib);
    return desks.lend([&](CheckerDesk& desk) {
      if (desk.accepts_at_once(known, test, output, flags)) return Compared{};
      desk.clear();
      return desk.ruling(known, desk.call(known, test, output, flags), test, output);
    });
  }

  bool accepts(const TestCase& test, const Content& output, const Flags& flags) const {
    try {
      return (*this)(test, output, flags).match == Match::same;
    } catch (const CheckerFailed&) {
      return false;  // It is blamed for that only when a program prints such a thing.
    }
  }
};

/// All of a problem's checkers, which are tried out on the first case that they meet.
class CheckerPanel {
 public:
  CheckerPanel(const ProblemFiles& files, const Toolchain& toolchain, Warn warn)
      : usual_(files.data.usual),
        // In a package or a folder of tests, an answer file may be a mere hint for the checker.
        answers_are_outputs_(files.reference && !files.is_package),
        warn_(std::move(warn)) {
    for (const ValidatorFile& file : files.checkers) {
      const JuryProgram program(toolchain, file.path, "the checker", files.metadata.checker_limits);
      const Pool<CheckerDesk> desks(
          [toolchain, program, own = !files.is_package || !file.protocol] {
            return std::make_unique<CheckerDesk>(toolchain.sandbox(), program, own);
          });
      checks_.push_back({file.path, program, file.protocol, desks});
    }
  }

  Compared judge(const TestCase& test, const Content& output) {
    const CaseSetup& setup = test.setup ? *test.setup : usual_;
    try_out(test, setup.output);
    Compared compared;
    for (const OutputCheck& check : checks_) {
      if (!setup.checker.empty() && !is_named(check.path, setup.checker)) continue;
      compared = check(test, output, setup.output);
      if (compared.match == Match::same) continue;
      const Compared own =
          answers_are_outputs_ ? check(test, test.answer, setup.output) : Compared{};
      if (own.match == Match::same || own.points || own.share > 0) break;
      throw JudgeError(fmt::format(
          "{} rejects the expected answer itself{}: {}\n{}\nMend the checker, or what gave that "
          "answer.",
          check.program.title(), test.name.empty() ? "" : ", in " + printable_line(test.name),
          own.difference, shown_input(test.input)));
    }
    return compared;
  }

 private:
  void try_out(const TestCase& test, const Flags& flags) {
    const std::lock_guard lock(mutex_);
    if (tried_) return;
    // Only a lone checker can lack a stated protocol.
    OutputCheck first = checks_.front();
    const bool is_stated = first.protocol.has_value();
    if (!is_stated) {
      first.protocol =
          first.desks.lend([&](CheckerDesk& desk) { return learn_checker_protocol(desk, test); });
    }
    const auto is_fooled = [&](const auto& check) {
      return check.accepts(test, junk_output(), flags);
    };
    if (is_fooled(first) && std::all_of(checks_.begin() + 1, checks_.end(), is_fooled)) {
      const std::string complaint = fmt::format(
          "{} also accepts junk, so its verdicts may mean nothing. To reject an output, it must "
          "exit with {}.",
          first.program.title(), first.protocol == Protocol::icpc ? icpc_rejects : 1);
      if (!is_stated && test.answer.size() > Bytes{1} && first.accepts(test, {}, flags)) {
        throw JudgeError(complaint +
                         " If any output will do, state checker_protocol in gauntlet.yaml.");
      }
      warn_(complaint);
    }
    checks_.front().protocol = first.protocol;
    tried_ = true;
  }

  std::vector<OutputCheck> checks_;
  CaseSetup usual_;
  bool answers_are_outputs_;
  Warn warn_;
  std::mutex mutex_;
  bool tried_ = false;
};

}  // namespace

Protocol learn_checker_protocol(CheckerDesk& desk, const TestCase& test) {
  const auto ruling = [&](Protocol protocol, const Content& output) -> std::optional<Match> {
    desk.clear();
    const Run run = desk.call(protocol, test, output, {});
    if (failed_an_assertion(run, output) || ended_in_exception(run, output)) return std::nullopt;
    try {
      return desk.ruling(protocol, run, test, output).match;
    } catch (const CheckerFailed&) {
      return std::nullopt;
    }
  };
  // No other protocol has ICPC's statuses, and only CMS's rejects with status 0.
  if (ruling(Protocol::icpc, test.answer) || ruling(Protocol::icpc, junk_output())) {
    return Protocol::icpc;
  }
  const bool cms = ruling(Protocol::cms, test.answer) == Match::same &&
                   ruling(Protocol::cms, junk_output()) != Match::same &&
                   ruling(Protocol::testlib, junk_output()) != Match::differs;
  return cms ? Protocol::cms : Protocol::testlib;
}

OutputValidator output_validator_of(const ProblemFiles& files, const Toolchain& toolchain,
                                    const Warn& warn) {
  if (files.checkers.empty()) return {};
  return std::bind_front(&CheckerPanel::judge,
                         std::make_shared<CheckerPanel>(files, toolchain, warn));
}

}  // namespace gauntlet
