#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <streambuf>
#include <string>

#include "runner/process/limits.hpp"

namespace gauntlet {

/// Bytes that do not change, held in memory or left in a file. Cheap to copy.
class Content {
 public:
  Content() = default;
  explicit Content(std::string bytes);
  static Content of_file(const std::filesystem::path& path);

  Bytes size() const;
  /// A fresh reader, from the first byte.
  std::unique_ptr<std::streambuf> open() const;
  /// The first `max_bytes`, or everything if there are fewer.
  std::string head(std::size_t max_bytes) const;
  std::string text() const;

 private:
  struct Storage;
  std::shared_ptr<const Storage> storage_;
};

}  // namespace gauntlet
