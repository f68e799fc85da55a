#pragma once

#include <filesystem>
#include <optional>

#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// What a package says about building any submission to it.
struct SubmissionRules {
  std::map<std::string, NamedFiles> included;  ///< As `BuildOptions::extra_files`.
  std::optional<std::chrono::milliseconds> compile_time;
  std::optional<Bytes> compile_memory;
  std::optional<Bytes> code;  ///< The most that its own files may hold.
  Words languages;            ///< Empty for any.
  std::string entry;          ///< The name of the file that an assignment asks for.
  NamedFiles data_files;
};

/// As `Toolchain::build`, where to break a rule is a compile error. `rules` may be null.
Build build_by_rules(const SubmissionRules* rules, const Toolchain& toolchain,
                     const std::filesystem::path& submission, BuildOptions options);

}  // namespace gauntlet
