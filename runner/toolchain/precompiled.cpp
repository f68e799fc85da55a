#include "runner/toolchain/precompiled.hpp"

#include "runner/toolchain/products.hpp"

namespace gauntlet {

std::shared_ptr<const TemporaryFolder> PrecompiledFiles::obtain(const std::string& key,
                                                                const PrecompiledFile& file,
                                                                const Maker& make) {
  if (auto folder = fetch(key, file)) return folder;
  if (!cache_.has_room_for(file.likely_size)) return nullptr;
  const std::string note = key + ".note";
  const auto history = cache_.get(note);
  if (!history) cache_.put(note, "wanted");
  if (history != "wanted") return nullptr;

  const Descriptor claim = cache_.claim(key);
  if (!claim) return nullptr;
  if (auto folder = fetch(key, file)) return folder;
  const TemporaryFolder workspace;
  place_sources({.files = file.sources}, workspace.path());
  if (make(workspace.path())) cache_.put_file(key, workspace.path() / file.name);
  auto folder = fetch(key, file);
  if (!folder) cache_.put(note, "failed");
  return folder;
}

void PrecompiledFiles::discard(const std::string& key) {
  const std::lock_guard lock(mutex_);
  fetched_.erase(key);
  cache_.erase(key);
  cache_.erase(key + ".note");
}

std::shared_ptr<const TemporaryFolder> PrecompiledFiles::fetch(const std::string& key,
                                                               const PrecompiledFile& file) {
  const std::lock_guard lock(mutex_);
  if (const auto known = fetched_.find(key); known != fetched_.end()) return known->second;
  const auto folder = std::make_shared<const TemporaryFolder>();
  place_sources({.files = file.sources}, folder->path());
  if (!cache_.get_file(key, folder->path() / file.name)) return nullptr;
  open_to_sandbox(*folder);
  return fetched_[key] = folder;
}

}  // namespace gauntlet
