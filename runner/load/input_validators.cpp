#include "runner/load/input_validators.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>

#include "reference/embedded.hpp"

namespace gauntlet {

/// See builtin.cmake.
EmbeddedFiles loader_files();

namespace {

JuryProgram checktestdata_program(const std::filesystem::path& script, const Toolchain& toolchain) {
  return {toolchain, fmt::format("the input validator ({})", shown(script.filename())), jury_limits,
          [=] {
            return toolchain.build_text(
                "checktestdata.py",
                fmt::format("{}\nvalidate(bytes.fromhex('{}').decode('latin-1'))\n",
                            content_of(loader_files(), "checktestdata.py"),
                            boost::algorithm::hex(read_text(script))),
                "python");
          }};
}

struct InputCheck {
  std::filesystem::path path;
  JuryProgram program;
  Lazy<Protocol> protocol;
  /// A package's validator may reject by any exception, and so may one that gets malformed text.
  bool may_throw;

  bool has_bug(const Run& run, const Content& input) const {
    // A failed assertion is a rejection, and in C it ends in SIGABRT.
    if (run.ending == Ending::signalled) return run.code != SIGABRT;
    if (run.ending != Ending::exited) return true;
    if (!ended_in_exception(run, input) || failed_an_assertion(run, input)) return false;
    const auto names = [&](const char* error) {
      return run.errors.find(error) != std::string::npos;
    };
    return !may_throw || std::ranges::any_of(
                             std::array{"NameError", "AttributeError: module", "UnboundLocalError",
                                        "ImportError", "ModuleNotFoundError", "ReferenceError",
                                        "RecursionError", "StackOverflowError", "MemoryError"},
                             names);
  }

  void require_built() const {
    try {
      program.program();
    } catch (const UsageError& unknown_language) {
      throw ValidatorFailed(unknown_language.what());
    } catch (const JudgeError& error) {
      throw ValidatorFailed(error.what());
    }
  }

  std::optional<Violation> operator()(const Content& input, const CaseSetup& setup) const {
    Flags flags = input_flags_for(setup, path);
    flags.insert(flags.end(), setup.arguments.begin(), setup.arguments.end());
    require_built();
    const Run run =
        program.run_warm({.input = input, .arguments = flags, .files = files_of(setup)});
    if (path.extension() == ".ctd" && exited_with(run, 2)) {
      throw ValidatorFailed(
          fmt::format("{} has a fault: {}", program.title(), last_words(program, run)));
    }
    const bool icpc = protocol() == Protocol::icpc;
    if (exited_with(run, icpc_accepts) || (!icpc && exited_with(run, 0))) return std::nullopt;
    if (has_bug(run, input)) {
      throw ValidatorFailed(program.failure(
          run, shown_input(input) + "\nMend the validator. To reject an input, fail an "
                                    "assertion or exit with a status."));
    }
    std::string reason = last_words(program, run);
    if (reason.empty()) reason = "it " + describe_ending(run, program.limits());
    if (exited_with(run, 0)) {
      reason +=
          ". By the ICPC protocol only 42 accepts. If 0 does, write "
          "'input_validator_protocol: testlib' in gauntlet.yaml.";
    }
    return Violation{0, fmt::format("{} rejects it: {}", program.title(), reason)};
  }
};

}  // namespace

Protocol learn_validator_protocol(const JuryProgram& validator,
                                  const std::vector<Content>& likely_legal) {
  const bool icpc = std::ranges::any_of(likely_legal, [&](const Content& input) {
    return exited_with(validator.run(input), icpc_accepts);
  });
  return icpc ? Protocol::icpc : Protocol::testlib;
}

InputValidator input_validator_of(const ProblemFiles& files, const Toolchain& toolchain,
                                  const std::function<std::vector<Content>()>& likely_legal) {
  std::vector<InputCheck> checks;
  const bool may_throw = files.is_package || !exists(files.folder / "input.format");
  const auto add = [&](const ValidatorFile& file, const JuryProgram& program) {
    const Lazy<Protocol> protocol([stated = file.protocol, program, likely_legal] {
      return stated ? *stated : learn_validator_protocol(program, likely_legal());
    });
    checks.push_back({file.path, program, protocol, may_throw});
  };
  for (const ValidatorFile& file : files.input_validators)
    add(file, {toolchain, file.path, "the input validator"});
  for (const std::filesystem::path& script : files.validator_scripts) {
    if (script.extension() == ".ctd")
      add({script, Protocol::icpc}, checktestdata_program(script, toolchain));
  }
  if (checks.empty()) return {};
  return [checks, usual = files.data.usual](const TestCase& test) -> std::optional<Violation> {
    for (const InputCheck& check : checks) {
      if (auto violation = check(test.input, test.setup ? *test.setup : usual)) return violation;
    }
    return std::nullopt;
  };
}

}  // namespace gauntlet
