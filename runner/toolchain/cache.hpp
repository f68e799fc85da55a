#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "runner/process/descriptor.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {

/// Files kept between runs of gauntlet, under keys that are hashes. When they outgrow the cap, the
/// least recently used go.
///
/// An entry is one file, written whole, and a reader takes its own copy or link. So any number of
/// threads and gauntlets may share the folder, and anyone may delete it at any time. The cache only
/// saves time: whatever goes wrong with it is a miss, never an error.
class Cache {
 public:
  /// Without a folder that can be written, entries last only as long as this object.
  Cache(const std::optional<std::filesystem::path>& folder, Bytes cap);

  /// Small entries carry a checksum, so a damaged one is a miss.
  std::optional<std::string> get(const std::string& key) const;
  void put(const std::string& key, std::string_view bytes);

  /// Large entries stay on disk. `get_file` makes `target` a link to the entry, or a copy of it.
  bool get_file(const std::string& key, const std::filesystem::path& target) const;
  void put_file(const std::string& key, const std::filesystem::path& file);

  void erase(const std::string& key) const;
  bool has_room_for(Bytes size) const;

  /// The sole right to make the entry, until it is closed. None while someone else holds it.
  Descriptor claim(const std::string& key) const;

 private:
  void count_added(Bytes size);
  void evict() const;

  std::unique_ptr<TemporaryFolder> stand_in_;
  std::filesystem::path folder_;
  Bytes cap_;
  std::atomic<std::int64_t> room_until_eviction_ = 0;
};

}  // namespace gauntlet
