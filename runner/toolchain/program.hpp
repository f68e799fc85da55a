#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "runner/language/language.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

Limits with_allowance(Limits limits, const Allowance& allowance);

/// Limits for a sanitizer build that is as fast and as small as `limits` ask of an ordinary one.
/// Endless recursion overflows its stack before it reaches the memory limit.
Limits with_sanitizer_room(Limits limits);

struct Recipe;

/// A submission that is ready to run. Cheap to copy; its files last as long as any copy.
struct Program {
  std::filesystem::path source;  ///< The file or folder, as the user named it.
  std::string language;
  std::string fingerprint;  ///< Changes with any file that it uses, its flags or its tools.
  Allowance allowance;
  CommandLine command;  ///< Still has blanks for the limits: run what `command_for` gives.
  Policy policy;
  std::shared_ptr<const void> files;

  std::filesystem::path folder;  ///< Holds the copied sources and all that was built from them.
  std::string entry;             ///< The word of `command` that names the main script or class.
  std::shared_ptr<const Sources> sources;  ///< As they were when it was built.
  bool sanitized = false;
  bool has_fork_server = false;
  std::shared_ptr<const Recipe> recipe;

  const Dialect& dialect() const { return *sources->language->dialect; }
  bool has_sanitizers() const { return !sources->language->sanitize.empty(); }
  /// Whether an interpreter or a virtual machine must start first.
  bool starts_slowly() const { return dialect().host != Host::native; }
};

/// The command that runs `program`; a virtual machine sizes its heap and stack by `limits`.
CommandLine command_for(const Program& program, const Limits& limits);

/// A virtual machine that stops at the heap that it was given has met the memory limit.
Run with_true_ending(const Dialect& dialect, Run run);

/// What a compiler or a traceback said, with the user's own file names for those of the copies.
std::string with_original_names(const Program& program, std::string_view text);

}  // namespace gauntlet
