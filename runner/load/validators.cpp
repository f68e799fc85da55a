#include "runner/load/validators.hpp"

#include <algorithm>
#include <atomic>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr int icpc_accepts = 42;
constexpr int icpc_rejects = 43;
constexpr int testlib_rejects = 1;
constexpr int testlib_rejects_spacing = 2;
constexpr std::size_t longest_feedback = 400;

int accepting_status(Protocol protocol) { return protocol == Protocol::icpc ? icpc_accepts : 0; }

/// What to say when a program ends as the other protocol would have it.
std::string protocol_hint(const Run& run, Protocol protocol, std::string_view key) {
  if (protocol == Protocol::icpc && exited_with(run, 0)) {
    return fmt::format(
        "By the ICPC protocol only 42 accepts. If 0 does, write '{}: testlib' in "
        "gauntlet.yaml.",
        key);
  }
  if (protocol == Protocol::testlib &&
      (exited_with(run, icpc_accepts) || exited_with(run, icpc_rejects))) {
    return fmt::format("If it follows the ICPC protocol, write '{}: icpc' in gauntlet.yaml.", key);
  }
  return "";
}

/// The end of what a program said, which is where a traceback or an assertion gives its reason.
std::string last_words(const JuryProgram& program, const Run& run) {
  const std::string said =
      boost::trim_copy(run.errors.empty() ? run.output.head(longest_feedback) : run.errors);
  return printable_line(with_original_names(program.program(), said.substr(said.rfind('\n') + 1)),
                        longest_feedback);
}

bool complained_of(const Run& run, std::initializer_list<std::string_view> marks) {
  return std::any_of(marks.begin(), marks.end(), [&](std::string_view mark) {
    return run.errors.find(mark) != std::string::npos;
  });
}

/// Python, Java and Node exit with 1 after an exception, which to testlib means a wrong answer.
bool ended_in_exception(const Run& run) {
  return complained_of(run,
                       {"Traceback (most recent call last)", "Exception in thread", "\n    at "});
}

struct InputCheck {
  JuryProgram program;
  Protocol protocol;
  Flags flags;
  /// A package's validator may reject by any exception, and so may one that gets malformed text.
  bool may_throw;

  bool has_bug(const Run& run) const {
    if (!ended_in_exception(run) || complained_of(run, {"AssertionError"})) return false;
    return !may_throw || complained_of(run, {"NameError", "UnboundLocalError", "ImportError",
                                             "ModuleNotFoundError", "ReferenceError"});
  }

  std::optional<Violation> operator()(const Content& input) const {
    const Run run = program.run(input, {.words = flags});
    if (exited_with(run, accepting_status(protocol))) return std::nullopt;
    // A failed assertion is a rejection, even where it ends in a signal.
    if (run.ending != Ending::exited && run.ending != Ending::signalled) {
      program.fail(run, shown_input(input));
    }
    if (has_bug(run)) {
      program.fail(run, shown_input(input) +
                            "\nMend the validator. To reject an input, fail an "
                            "assertion or exit with a status.");
    }
    std::string reason = last_words(program, run);
    if (reason.empty()) reason = "it " + describe_ending(run, program.limits());
    const std::string hint = protocol_hint(run, protocol, "input_validator_protocol");
    return Violation{0, fmt::format("{} rejects it: {}{}{}", program.title(), reason,
                                    hint.empty() ? "" : ". ", hint)};
  }
};

/// A box in which a checker finds the files of one case, and nothing of the case before.
class CheckerDesk {
 public:
  CheckerDesk(const Sandbox& sandbox, Policy policy) {
    policy.workspace = folder_.path();
    box_ = sandbox.open(policy);
  }

  /// The run, with the checker's message in place of its standard error if it left one.
  Run check(const JuryProgram& checker, Protocol protocol, const TestCase& test,
            const Content& output, const Flags& flags) {
    for (const auto& left : fs::directory_iterator(folder_.path())) fs::remove_all(left);
    Flags words{placed("input", test.input), placed("answer", test.answer)};
    if (protocol == Protocol::testlib) {
      words.insert(words.begin() + 1, placed("output", output));
      return box_->run(checker.command({.words = words}), {}, checker.limits());
    }
    const fs::path feedback = folder_.path() / "feedback";
    fs::create_directory(feedback);
    fs::permissions(feedback, fs::perms::all);
    words.push_back(feedback.string() + "/");
    words.insert(words.end(), flags.begin(), flags.end());
    Run run = box_->run(checker.command({.words = words}), output, checker.limits());
    for (const char* name : {"teammessage.txt", "judgemessage.txt"}) {
      // A link would be followed with our rights, not the checker's.
      if (fs::is_symlink(feedback) || !is_regular_file(fs::symlink_status(feedback / name)))
        continue;
      const std::string message = Content::of_file(feedback / name).head(4 * longest_feedback);
      if (!message.empty()) run.errors = message;
    }
    return run;
  }

 private:
  /// The checker may be another user, whom the umask must not shut out.
  std::string placed(const char* name, const Content& content) const {
    const fs::path file = folder_.path() / name;
    write_file(file, content);
    fs::permissions(file, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
    return file;
  }

  TemporaryFolder folder_;
  std::unique_ptr<Box> box_;
};

struct OutputCheck {
  JuryProgram program;
  Protocol protocol;
  Pool<CheckerDesk> desks;

  Compared operator()(const TestCase& test, const Content& output, const Flags& flags) const {
    const Run run = desks.lend(
        [&](CheckerDesk& desk) { return desk.check(program, protocol, test, output, flags); });
    if (exited_with(run, accepting_status(protocol))) return {};
    const std::string said = boost::trim_copy(run.errors);
    const std::string message = said.empty() ? program.title() + " rejects the output"
                                             : printable_line(said, longest_feedback);
    // testlib's "presentation error" covers a missing or unreadable answer, so it is a wrong one.
    const bool rejects = protocol == Protocol::icpc ? exited_with(run, icpc_rejects)
                                                    : (exited_with(run, testlib_rejects) ||
                                                       exited_with(run, testlib_rejects_spacing)) &&
                                                          !ended_in_exception(run);
    if (rejects) return {Match::differs, message};
    const std::string hint = protocol_hint(run, protocol, "checker_protocol");
    program.fail(run, fmt::format("{}\nThe output began: {}\n{}", shown_input(test.input),
                                  printable_line(output.head(longest_feedback)),
                                  hint.empty() ? "A checker must accept or reject every output, "
                                                 "however malformed."
                                               : hint));
  }
};

bool accepts_junk(const OutputCheck& check, const TestCase& test, const Flags& flags) {
  try {
    return check(test, Content(std::string("-987654321 is junk\n")), flags).match == Match::same;
  } catch (const JudgeError&) {
    return false;  // It is blamed for that only when a program prints such a thing.
  }
}

}  // namespace

InputValidator input_validator_of(const ProblemFiles& files, const Toolchain& toolchain) {
  std::vector<InputCheck> checks;
  checks.reserve(files.input_validators.size());
  const bool may_throw = files.is_package || !fs::exists(files.folder / "input.format");
  for (const auto& [path, protocol] : files.input_validators) {
    checks.push_back({JuryProgram(toolchain, path, "the input validator"), protocol,
                      files.data.usual_flags.input_for(path), may_throw});
  }
  if (checks.empty()) return {};
  return [checks](std::string_view text) -> std::optional<Violation> {
    const Content input{std::string(text)};
    for (const InputCheck& check : checks) {
      if (auto violation = check(input)) return violation;
    }
    return std::nullopt;
  };
}

OutputValidator output_validator_of(const ProblemFiles& files, const Toolchain& toolchain,
                                    const Warn& warn) {
  std::vector<OutputCheck> checks;
  for (const auto& [path, protocol] : files.checkers) {
    const JuryProgram program(toolchain, path, "the checker");
    checks.push_back({program, protocol, Pool<CheckerDesk>([toolchain, program] {
                        return std::make_unique<CheckerDesk>(toolchain.sandbox(),
                                                             program.program().policy);
                      })});
  }
  if (checks.empty()) return {};
  // In a package or a folder of tests, an answer file may be a mere hint for the checker.
  const bool answers_are_outputs = files.reference && !files.is_package;
  const auto probed = std::make_shared<std::atomic<bool>>(false);
  return [checks, answers_are_outputs, probed, warn, usual = files.data.usual_flags.output](
             const TestCase& test, const Content& output) {
    const Flags flags = test.validator_flags.value_or(usual);
    for (const OutputCheck& check : checks) {
      Compared compared = check(test, output, flags);
      if (compared.match == Match::same) continue;
      const Compared own = answers_are_outputs ? check(test, test.answer, flags) : Compared{};
      if (own.match == Match::same) return compared;
      throw JudgeError(fmt::format(
          "{} rejects the expected answer itself{}: {}\n{}\nMend the checker, or what gave that "
          "answer.",
          check.program.title(), test.name.empty() ? "" : ", in " + printable_line(test.name),
          own.difference, shown_input(test.input)));
    }
    const auto is_fooled = [&](const auto& check) { return accepts_junk(check, test, flags); };
    if (!probed->exchange(true) && std::all_of(checks.begin(), checks.end(), is_fooled)) {
      const OutputCheck& first = checks.front();
      warn(
          fmt::format("{} also accepts junk, so its verdicts may mean nothing. To reject an "
                      "output, it must exit with {}.",
                      first.program.title(),
                      first.protocol == Protocol::icpc ? icpc_rejects : testlib_rejects));
    }
    return Compared{};
  };
}

}  // namespace gauntlet
