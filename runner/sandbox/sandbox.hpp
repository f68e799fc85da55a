#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/process/run.hpp"

namespace gauntlet {

/// From the strongest to the weakest.
enum class SandboxLevel : std::uint8_t { jail, restricted, none };

std::string_view name_of(SandboxLevel level);

/// What the programs in one box may do, beyond reading the system's own folders.
struct Policy {
  /// Files and folders to read and execute, seen at the same paths.
  std::vector<std::filesystem::path> readable;
  /// A TemporaryFolder to work in, whose files outlive a run: for compilers and checkers.
  /// Without one, each run starts in a fresh scratch folder.
  std::optional<std::filesystem::path> workspace;
  bool may_start_processes = false;
  /// A folder whose entries each run finds in its scratch folder, as links that it can only read.
  std::optional<std::filesystem::path> seed;
  bool may_link = false;  ///< Make symbolic links: for the build script of a problem's program.
};

struct CommandLine {
  std::vector<std::string> words;        ///< The program's absolute path, then its arguments.
  std::vector<std::string> environment;  ///< `NAME=value`, added to a fixed, minimal set.
};

/// A confined place that runs commands one at a time. Never shared between submissions.
class Box {
 public:
  virtual ~Box() = default;
  /// Throws JudgeError if the command could not be started, and Interrupted.
  virtual Run run(const CommandLine& command, const Content& input, const Limits& limits) = 0;
};

/// Whether a level works on this machine, and why or how to mend it.
struct SandboxStatus {
  SandboxLevel level = SandboxLevel::none;
  bool works = false;
  std::string reason;
};

std::vector<SandboxStatus> probe_sandboxes();

/// A level that is known to work here. Cheap to copy; may be used from any thread.
class Sandbox {
 public:
  /// The level asked for, or else the strongest that confines. JudgeError if that cannot be had.
  static Sandbox choose(std::optional<SandboxLevel> wanted);
  static SandboxStatus probe(SandboxLevel level);

  SandboxLevel level() const { return level_; }
  std::unique_ptr<Box> open(const Policy& policy) const;

  /// The same sandbox, in which these files and folders cannot be seen, even where they lie in a
  /// system folder or a readable one. What a policy names inside one of them can still be read.
  Sandbox hiding(const std::vector<std::filesystem::path>& paths) const;
  const std::vector<std::filesystem::path>& hidden() const { return hidden_; }

  int landlock_version() const { return landlock_version_; }
  /// The sandbox that an older kernel would give, so that tests can try it on a new one.
  Sandbox with_landlock_up_to(int version) const;

 private:
  explicit Sandbox(SandboxLevel level);
  SandboxLevel level_;
  int landlock_version_;
  std::vector<std::filesystem::path> hidden_;
};

}  // namespace gauntlet
