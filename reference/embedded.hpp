#pragma once

#include <span>
#include <string_view>

namespace gauntlet {

/// A file that the build compiled into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

/// The content of the file at `path`. Its absence is a fault of the build: std::logic_error.
std::string_view content_of(EmbeddedFiles files, std::string_view path);

/// `<problem>/input.format` for each built-in problem.
EmbeddedFiles builtin_formats();

}  // namespace gauntlet
