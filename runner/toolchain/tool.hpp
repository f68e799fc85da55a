#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/language/language.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

/// A compiler or an interpreter that can be started in the sandbox.
struct Tool {
  std::filesystem::path path;                   ///< The real program, not a shim for it.
  std::vector<std::filesystem::path> readable;  ///< What it needs beyond the system's folders.
  std::string identity;                         ///< Changes when it is upgraded or replaced.
};

/// The first `name` on PATH, or else among the system's programs, that works when confined.
/// `beside` is looked in first, so that a runtime matches its compiler.
/// JudgeError names the package to install.
Tool find_tool(const Sandbox& sandbox, const Language& language, const std::string& name,
               const std::optional<std::filesystem::path>& beside);

/// The first line of what the tool says of its version, if it can be started.
std::optional<std::string> version_of(const Sandbox& sandbox, const Language& language,
                                      const Tool& tool);

/// The language's settings, without those that need a run's limits, and a PATH on which the tool
/// finds the programs that were installed with it.
Words tool_environment(const Language& language, const Tool& tool);

/// The files and folders that a pattern of the shell's names.
std::vector<std::filesystem::path> paths_matching(const std::string& pattern);

/// Whether `path` is `folder` or lies within it.
bool holds(const std::filesystem::path& folder, const std::filesystem::path& path);
bool holds_home(const std::filesystem::path& folder);

/// Throws JudgeError: "<cause>. Install it with: sudo apt install <package>".
[[noreturn]] void ask_to_install(const Language& language, std::string_view cause);

}  // namespace gauntlet
