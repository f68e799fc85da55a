#include "runner/process/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr mode_t plain_file_mode = 0666;
constexpr std::string_view temporary_prefix = "gauntlet-temporary-";

/// A name beside `path` that no other writer uses.
fs::path draft_beside(const fs::path& path) {
  static std::atomic<unsigned> drafts = 0;
  return path.parent_path() / fmt::format(".gauntlet-{}-{}.part", ::getpid(), drafts++);
}

/// Writes a new file that has no name until it is complete, where the file system can do that, so
/// that not even `kill -9` leaves a part behind.
template <typename Source>
bool write_draft(const fs::path& draft, const Source& source) {
  const Descriptor unnamed(
      ::open(draft.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, plain_file_mode));
  if (unnamed) {
    if (!write_all(unnamed.get(), source)) return false;
    const std::string link = path_of(unnamed.get());
    if (::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      return true;
    }
  }
  Descriptor named(::open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, plain_file_mode));
  return named && write_all(named.get(), source) && ::close(named.release()) == 0;
}

template <typename Source>
void write_whole(const fs::path& path, const Source& source) {
  const std::string action = fmt::format("write {}", printable(path.string()));
  struct stat existing = {};
  const bool exists = ::stat(path.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    // A device or a pipe, such as /dev/stdout, is written to and never replaced.
    const Descriptor device(checked(::open(path.c_str(), O_WRONLY | O_CLOEXEC), action));
    if (!write_all(device.get(), source)) fail_to(action);
    return;
  }

  std::error_code error;
  const fs::path target = exists ? fs::canonical(path, error) : fs::absolute(path, error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) throw JudgeError(fmt::format("cannot {}: {}", action, error.message()));

  const fs::path draft = draft_beside(target);
  const bool written =
      write_draft(draft, source) &&
      (!exists || ::chmod(draft.c_str(), existing.st_mode & ACCESSPERMS) == 0 || errno == EPERM) &&
      ::rename(draft.c_str(), target.c_str()) == 0;
  if (written) return;
  const std::string cause = last_error();
  fs::remove(draft, error);
  throw JudgeError(fmt::format("cannot {}: {}", action, cause));
}

fs::path temporary_files_home() {
  const char* chosen = std::getenv("TMPDIR");
  std::error_code missing;
  const fs::path home = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  const fs::path real = fs::canonical(home, missing);
  return missing ? home : real;
}

/// Removes what a killed gauntlet of this user left: the temporary folders that nobody has locked.
void remove_abandoned_folders(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(temporary_prefix) || name.size() != temporary_prefix.size() + 6) continue;
    const Descriptor folder(::open(entry->path().c_str(), O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat status = {};
    if (::fstat(folder.get(), &status) != 0) continue;
    const bool ours = status.st_uid == ::geteuid() || (::geteuid() == 0 && status.st_uid == nobody);
    std::error_code ignored;
    if (ours && ::flock(folder.get(), LOCK_EX | LOCK_NB) == 0) fs::remove_all(*entry, ignored);
  }
}

}  // namespace

std::string read_file(const fs::path& path, Bytes limit) {
  const auto refusal = [&](const std::string& cause) {
    return UsageError(fmt::format("cannot read {}: {}", printable(path.string()), cause));
  };
  // Opening /dev/stdin anew fails for a socket, and for another user's pipe or terminal.
  const Descriptor file(path == "/dev/stdin" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                             : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) {
    throw_if_interrupted();
    throw refusal(last_error());
  }
  const auto check_size = [&](Bytes size) {
    if (size > limit) throw refusal("it is larger than the limit of " + describe(limit));
  };
  check_size(size_of(file));  // A pipe's size shows only as it is read.
  std::string bytes;
  std::array<char, kibibytes(64).count> piece;
  for (;;) {
    const ssize_t count = ::read(file.get(), piece.data(), piece.size());
    if (count == 0) return bytes;
    if (count < 0) {
      if (errno != EINTR) throw refusal(last_error());
      throw_if_interrupted();
      continue;
    }
    bytes.append(piece.data(), static_cast<std::size_t>(count));
    check_size(Bytes{bytes.size()});
  }
}

void write_file(const fs::path& path, std::string_view bytes) { write_whole(path, bytes); }

void write_file(const fs::path& path, const Content& content) { write_whole(path, content); }

bool create_file(const fs::path& path, const Content& content) {
  std::error_code error;
  const fs::path draft = draft_beside(fs::absolute(path, error));
  fs::create_directories(draft.parent_path(), error);
  // NFS cannot rename on a condition, and FAT has no links.
  const bool created =
      write_draft(draft, content) &&
      (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0 ||
       (errno == EINVAL && ::link(draft.c_str(), path.c_str()) == 0));
  const int cause = errno;
  fs::remove(draft, error);
  errno = cause;
  if (!created && cause != EEXIST) fail_to(fmt::format("write {}", printable(path.string())));
  return created;
}

TemporaryFolder::TemporaryFolder() {
  const fs::path parent = temporary_files_home();
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned_folders, parent);
  // Until it is locked, another gauntlet may take it for abandoned.
  do {
    std::string name = parent / fmt::format("{}XXXXXX", temporary_prefix);
    if (::mkdtemp(name.data()) == nullptr) {
      throw JudgeError(
          fmt::format("cannot make a temporary folder in {}: {}. Set TMPDIR to another.",
                      printable_line(parent.string()), last_error()));
    }
    path_ = name;
    in_use_ = Descriptor(::open(name.c_str(), O_DIRECTORY | O_CLOEXEC));
    TEMP_FAILURE_RETRY(::flock(in_use_.get(), LOCK_SH));
  } while (::access(path_.c_str(), F_OK) != 0);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gauntlet
