#include "runner/toolchain/head_start.hpp"

#include "runner/toolchain/products.hpp"

namespace gauntlet {

std::shared_ptr<const TemporaryFolder> HeadStarts::obtain(const HeadStart& wanted) {
  if (auto folder = fetch(wanted)) return folder;
  if (!cache_.has_room_for(wanted.likely_size)) return nullptr;
  const std::string note = wanted.key + ".note";
  const auto history = cache_.get(note);
  if (!history) cache_.put(note, "wanted");
  if (history != "wanted") return nullptr;

  const Descriptor claim = cache_.claim(wanted.key);
  if (!claim) return nullptr;
  if (auto folder = fetch(wanted)) return folder;
  const TemporaryFolder workspace;
  if (wanted.make(workspace.path())) cache_.put_file(wanted.key, workspace.path() / wanted.name);
  auto folder = fetch(wanted);
  if (!folder) cache_.put(note, "failed");
  return folder;
}

void HeadStarts::discard(const std::string& key) {
  const std::lock_guard lock(mutex_);
  fetched_.erase(key);
  cache_.erase(key);
  cache_.erase(key + ".note");
}

std::shared_ptr<const TemporaryFolder> HeadStarts::fetch(const HeadStart& wanted) {
  const std::lock_guard lock(mutex_);
  if (const auto known = fetched_.find(wanted.key); known != fetched_.end()) return known->second;
  const auto folder = std::make_shared<const TemporaryFolder>();
  place_sources(wanted.companions, folder->path());
  if (!cache_.get_file(wanted.key, folder->path() / wanted.name)) return nullptr;
  open_to_sandbox(*folder);
  return fetched_[wanted.key] = folder;
}

}  // namespace gauntlet
