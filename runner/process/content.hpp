#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

#include "runner/process/descriptor.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

/// Bytes that do not change, held in memory or left in a file. Cheap to copy.
class Content {
 public:
  Content() = default;
  explicit Content(std::string bytes);
  /// The file is opened anew for each reading. UsageError if it is not a readable, regular file.
  static Content of_file(const std::filesystem::path& path);
  /// A regular file that is already open, and may have no name.
  static Content of_descriptor(Descriptor file);

  Bytes size() const;
  /// A fresh reader, from the first byte.
  std::unique_ptr<std::streambuf> open() const;
  /// Hands over all the bytes in order, without holding a large file in memory.
  void for_each_piece(const std::function<void(std::string_view)>& take) const;
  /// The first `max_bytes`, or everything if there are fewer.
  std::string head(std::size_t max_bytes) const;
  std::string text() const;

 private:
  struct Storage;
  class Reader;
  std::shared_ptr<const Storage> storage_;
};

}  // namespace gauntlet
