#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <variant>

#include "runner/process/errors.hpp"
#include "runner/toolchain/compiler.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Follows recipes, and remembers the tools and the builds. May be used from any thread.
class Builder : public std::enable_shared_from_this<Builder> {
 public:
  explicit Builder(Sandbox chosen) : sandbox(std::move(chosen)) {}

  /// The tool that starts `command`. JudgeError names the package to install.
  Tool tool_for(const Language& language, const Words& command);
  /// The recipe for `sources` by their language's `compile` commands.
  Recipe plan(Sources sources);
  /// `source` is the file or folder as the user named it.
  Build build(const std::filesystem::path& source, Recipe recipe);

  const Sandbox sandbox;
  const Config config = load_config();
  Cache cache{user_folder("XDG_CACHE_HOME", ".cache"), config.cache_size};

 private:
  Compilation compile_cached(const Recipe& recipe, const std::filesystem::path& folder);
  void check_compiler(const Recipe& failed);
  void set_command(const Recipe& recipe, Program& program);

  PrecompiledFiles precompiled_{cache};
  std::recursive_mutex mutex_;
  std::map<std::string, std::variant<Tool, JudgeError>> tools_;  ///< By language and command.
  std::set<std::string> sound_compilers_;  ///< By the fingerprint of the example.
};

/// As opposed to a blank such as `{main}`, which stands for the program itself.
inline bool names_a_tool(const Words& command) { return !command.front().starts_with('{'); }

}  // namespace gauntlet
