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

/// The first line of what the tool says to `--version`, if it says anything.
std::optional<std::string> version_of(const Sandbox& sandbox, const Language& language,
                                      const Tool& tool);

/// Throws JudgeError: "<cause>. Install it with: sudo apt install <package>".
[[noreturn]] void ask_to_install(const Language& language, std::string_view cause);

}  // namespace gauntlet
