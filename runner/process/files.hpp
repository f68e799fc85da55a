#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "runner/process/content.hpp"

namespace gauntlet {

/// Reads a file or pipe that the user named. UsageError if that fails or it exceeds `limit`.
std::string read_file(const std::filesystem::path& path, Bytes limit);

/// Writes a file whole or not at all, making its folders. JudgeError says why it could not.
void write_file(const std::filesystem::path& path, std::string_view bytes);
void write_file(const std::filesystem::path& path, const Content& content);

/// The same, but only if nothing has that name yet. Of several writers at once, one succeeds.
[[nodiscard]] bool create_file(const std::filesystem::path& path, const Content& content);

/// A private folder, removed with all that it holds: after `kill -9`, by the next gauntlet.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor in_use_;
};

}  // namespace gauntlet
