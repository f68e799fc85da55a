#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

/// The extra time and memory that a judge gives a slower language.
struct Allowance {
  int time_factor = 1;
  std::chrono::milliseconds extra_time{};
  int memory_factor = 1;
  Bytes extra_memory;
};

Limits with_allowance(Limits limits, const Allowance& allowance);

/// Limits for a sanitizer build that is as fast and as small as `limits` ask of an ordinary one.
/// Endless recursion overflows its stack before it reaches the memory limit.
Limits with_sanitizer_room(Limits limits);

/// The kinds of language whose quirks, tracebacks and warm runs gauntlet knows.
enum class Family : std::uint8_t { other, gcc, python, java, node, rust };

struct Sources;

/// A submission that is ready to run. Cheap to copy; its files last as long as any copy.
struct Program {
  std::filesystem::path source;  ///< The file or folder, as the user named it.
  std::string language;
  std::string fingerprint;  ///< Changes whenever the sources, flags or compiler do.
  Allowance allowance;
  CommandLine command;  ///< Still has blanks for the limits: run what `command_for` gives.
  Policy policy;
  std::shared_ptr<const void> files;

  Family family = Family::other;
  std::filesystem::path folder;  ///< Holds the copied sources and all that was built from them.
  std::string entry;             ///< The word of `command` that names the main script or class.
  std::shared_ptr<const Sources> sources;  ///< As they were when it was built.
  bool sanitized = false;
  bool has_fork_server = false;
};

/// The command that runs `program`; a virtual machine sizes its heap and stack by `limits`.
CommandLine command_for(const Program& program, const Limits& limits);

/// What a compiler or a traceback said, with the user's own file names for those of the copies.
std::string with_original_names(const Program& program, std::string_view text);

}  // namespace gauntlet
