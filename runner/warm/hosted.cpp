#include <algorithm>
#include <array>

#include "reference/embedded.hpp"
#include "runner/language/source.hpp"
#include "runner/language/words.hpp"
#include "runner/process/errors.hpp"
#include "runner/warm/driver.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

EmbeddedFiles hosted_driver_files();

namespace {

/// A source file in drivers/, built as `language` builds a submission.
Program build_driver(const Toolchain& toolchain, const std::string& language,
                     const std::string& name) {
  try {
    Build build = toolchain.build_text(name, content_of(hosted_driver_files(), name), language);
    if (auto* driver = std::get_if<Program>(&build)) return std::move(*driver);
  } catch (const JudgeError&) {
    throw CannotKeepWarm("its driver needs " + language);
  }
  throw CannotKeepWarm("this version of " + language + " cannot compile its driver");
}

/// The program's own command and policy, with `words` put before its main script or class, which
/// so becomes an argument of the driver's.
Driver hosted_driver(const Program& program, const Limits& limits, const Program& driver,
                     const Words& words) {
  Driver hosted{command_for(program, limits), program.policy,
                std::make_shared<std::array<Program, 2>>(std::array{program, driver})};
  Words& command = hosted.command.words;
  if (command.size() < 2 || command.back() != program.entry) {
    throw CannotKeepWarm("its language's run command does not end with {main}");
  }
  command.insert(command.end() - 1, words.begin(), words.end());
  hosted.policy.readable.push_back(driver.folder);
  return hosted;
}

std::string class_path_of(const Program& program, const Limits& limits) {
  const Words words = command_for(program, limits).words;
  const auto option = std::find(words.begin(), words.end() - 1, "-cp");
  return option == words.end() - 1 ? program.folder.string() : *(option + 1);
}

}  // namespace

Driver python_driver(const Toolchain& toolchain, const Program& program, const Limits& limits) {
  const Program driver = build_driver(toolchain, program.language, "driver.py");
  Driver forking = hosted_driver(program, limits, driver, {driver.entry});
  const std::string library = provide_fork_server(forking);
  forking.command.words.insert(forking.command.words.end() - 1, library);
  forking.is_fork_server = forking.has_safer_way = true;
  forking.policy.may_start_processes = true;
  return forking;
}

Driver java_driver(const Toolchain& toolchain, const Program& program, const Limits& limits) {
  // Another language on the JVM cannot compile the driver, while another Java should.
  const bool is_java = program.sources->files.front().name.copy.ends_with(".java");
  const Program driver =
      build_driver(toolchain, is_java ? program.language : "java", "WarmDriver.java");
  // A class may live for one run: verifying it each time would cost more than running it.
  Driver hosted =
      hosted_driver(program, limits, driver,
                    {"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
                     "-XX:-BytecodeVerificationRemote", "-cp", driver.folder, driver.entry,
                     class_path_of(program, limits)});
  hosted.has_safer_way = true;
  return hosted;
}

Driver node_driver(const Toolchain& toolchain, const Program& program, const Limits& limits) {
  const Program driver = build_driver(toolchain, program.language, "driver.js");
  return hosted_driver(program, limits, driver, {driver.entry});
}

}  // namespace gauntlet
