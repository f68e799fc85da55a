#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "runner/toolchain/program.hpp"

// Files that are run as they are. A UsageError here names the file, the cause and the cure.

namespace gauntlet {

/// Enough of a file's start to tell what it is.
constexpr std::size_t file_head_size = 4096;

/// Throws UsageError: "<file> <complaint>".
[[noreturn]] void refuse_submission(const std::filesystem::path& file, std::string_view complaint);

bool is_elf(std::string_view head);

/// Whether it is an executable for Windows or macOS.
bool is_foreign_program(std::string_view head);

/// The dynamic loader that an ELF file asks for. A static one has none.
std::optional<std::string> loader_of(std::string_view head);

/// The name of the interpreter that a `#!` line asks for: "python3" for `#!/usr/bin/env python3`.
std::optional<std::string> interpreter_of(std::string_view head);

/// Refuses a program for another system, and any other binary file that is not ELF.
void refuse_foreign_binary(const std::filesystem::path& file, std::string_view head);

/// Refuses a file that is not an executable for this machine, or that lacks its run bit.
void check_executable(const std::filesystem::path& file, std::string_view head);

void check_run_bit(const std::filesystem::path& file);

/// Refuses a script whose interpreter is not among the system's programs.
void check_interpreter(const std::filesystem::path& file, std::string_view head);

/// Refuses a binary whose shared libraries cannot be loaded in the sandbox.
void check_libraries(const Sandbox& sandbox, const Program& program, std::string_view head);

}  // namespace gauntlet
