#include "runner/problem/validators.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "reference/format/text.hpp"
#include "runner/problem/jury_program.hpp"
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

struct InputCheck {
  JuryProgram program;
  Protocol protocol;
  Flags flags;

  std::optional<Violation> operator()(const Content& input) const {
    const Run run = program.run(input, {.words = flags});
    if (exited_with(run, accepting_status(protocol))) return std::nullopt;
    // A failed assertion is a rejection, even where it ends in a signal.
    if (run.ending != Ending::exited && run.ending != Ending::signalled) {
      program.fail(run, shown_input(input));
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

/// Python, Java and Node exit with 1 after an exception, which to testlib means a wrong answer.
bool ended_in_exception(const Run& run) {
  const auto has = [&](const char* mark) { return run.errors.find(mark) != std::string::npos; };
  return has("Traceback (most recent call last)") || has("Exception in thread") || has("\n    at ");
}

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

}  // namespace

InputValidator input_validator_of(const ProblemFiles& files, const Toolchain& toolchain) {
  std::vector<InputCheck> checks;
  checks.reserve(files.input_validators.size());
  for (const auto& [path, protocol] : files.input_validators) {
    checks.push_back({JuryProgram(toolchain, path, "the input validator"), protocol,
                      files.data.usual_flags.input_for(path)});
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

OutputValidator output_validator_of(const ProblemFiles& files, const Toolchain& toolchain) {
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
  return [checks, answers_are_outputs, usual = files.data.usual_flags.output](
             const TestCase& test, const Content& output) {
    const Flags flags = test.validator_flags.value_or(usual);
    for (const OutputCheck& check : checks) {
      Compared compared = check(test, output, flags);
      if (compared.match == Match::same) continue;
      const Compared own = answers_are_outputs ? check(test, test.answer, flags) : Compared{};
      if (own.match == Match::same) return compared;
      throw JudgeError(fmt::format(
          "{} rejects the expected answer itself: {}\n{}\nMend the checker or the reference.",
          check.program.title(), own.difference, shown_input(test.input)));
    }
    return Compared{};
  };
}

}  // namespace gauntlet
