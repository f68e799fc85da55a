#include "runner/toolchain/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <vector>

#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// The folder's name is the version of the format.
constexpr std::string_view cache_format = "builds-1";

/// An entry counts as at least this much, which bounds their number.
constexpr Bytes lightest_entry = kibibytes(32);

/// Listing the folder is the only cost that grows with it, so it is done once for each such part of
/// the cap that is added, and leaves that much free.
constexpr int eviction_steps = 8;

void mark_used(const fs::path& entry) {
  std::error_code read_only;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), read_only);
}

bool make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  // Entries are programs that we run, so they must be our own.
  struct stat status = {};
  return ::stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == ::geteuid() && ::access(folder.c_str(), W_OK | X_OK) == 0;
}

}  // namespace

Cache::Cache(const std::optional<fs::path>& folder, Bytes cap) : cap_(cap) {
  if (folder && make_private_folder(*folder / cache_format)) {
    folder_ = *folder / cache_format;
  } else {
    stand_in_ = std::make_unique<TemporaryFolder>();
    folder_ = stand_in_->path();
  }
}

std::optional<std::string> Cache::get(const std::string& key) const {
  std::string entry;
  try {
    entry = read_file(folder_ / key, cap_);
  } catch (const UsageError&) {
    return std::nullopt;
  }
  const std::size_t line_end = entry.find('\n');
  if (line_end == std::string::npos) return std::nullopt;
  const std::string checksum = entry.substr(0, line_end);
  entry.erase(0, line_end + 1);
  if (checksum != Digest().add(key).add(entry).hex()) return std::nullopt;
  mark_used(folder_ / key);
  return entry;
}

void Cache::put(const std::string& key, std::string_view bytes) {
  if (!has_room_for({bytes.size()})) return;
  try {
    write_file(folder_ / key, Digest().add(key).add(bytes).hex().append("\n").append(bytes));
  } catch (const JudgeError&) {
    return;
  }
  count_added({bytes.size()});
}

bool Cache::get_file(const std::string& key, const fs::path& target) const {
  std::error_code error;
  fs::create_hard_link(folder_ / key, target, error);
  if (error && !fs::copy_file(folder_ / key, target, error)) {
    fs::remove(target, error);
    return false;
  }
  mark_used(folder_ / key);
  return true;
}

void Cache::put_file(const std::string& key, const fs::path& file) {
  const Content content = Content::of_file(file);
  if (!has_room_for(content.size())) return;
  try {
    write_file(folder_ / key, content);
  } catch (const JudgeError&) {
    return;
  }
  count_added(content.size());
}

void Cache::erase(const std::string& key) const {
  std::error_code gone;
  fs::remove(folder_ / key, gone);
}

bool Cache::has_room_for(Bytes size) const {
  return std::max(size, lightest_entry).count <= cap_.count / 2;
}

Descriptor Cache::claim(const std::string& key) const {
  const fs::path path = folder_ / (key + ".lock");
  Descriptor lock(::open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) return {};
  return lock;
}

void Cache::count_added(Bytes size) {
  const auto weight = static_cast<std::int64_t>(std::max(size, lightest_entry).count);
  if (room_until_eviction_.fetch_sub(weight) > weight) return;
  room_until_eviction_ = static_cast<std::int64_t>(cap_.count / eviction_steps);
  evict();
}

void Cache::evict() const {
  struct Entry {
    fs::file_time_type used;
    Bytes weight;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder_, error), end; file != end; file.increment(error)) {
    std::error_code gone;
    Entry entry{file->last_write_time(gone), std::max(Bytes{file->file_size(gone)}, lightest_entry),
                file->path()};
    if (!gone) entries.push_back(std::move(entry));
  }
  std::sort(entries.begin(), entries.end(),
            [](const Entry& a, const Entry& b) { return a.used > b.used; });
  std::uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.weight.count;
    if (total > cap_.count - cap_.count / eviction_steps) fs::remove(entry.path, error);
  }
}

}  // namespace gauntlet
