#include "runner/supervisor/folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cstdio>
#include <string>

#include "runner/supervisor/calls.hpp"

namespace gauntlet::supervisor {
namespace {

/// Programs written for judges that run them in `/` read the relative path `dev/stdin`.
constexpr const char* link_name = "dev";
constexpr std::string_view link_target = "/dev";

/// A deeper tree counts as too many files.
constexpr int max_depth = 64;

}  // namespace

Folder::Folder(const Setup& setup) : setup_(setup) {
  constexpr const char* action = "enter the working folder";
  top_ = Descriptor(must(::open(setup.folder.data(), O_DIRECTORY | O_CLOEXEC), action));
  must(::fchdir(top_.get()), action);
  struct stat status = {};
  must(::fstat(top_.get(), &status), action);
  device_ = status.st_dev;
  if (!setup.is_scratch) return;
  refresh();
  measure(top_.get(), 0, before_);
}

Folder::~Folder() {
  if (!setup_.is_scratch) return;
  empty();
  ::rmdir(setup_.folder.data());
}

void Folder::begin_run() {
  if (setup_.is_scratch) return;
  before_ = {};
  measure(top_.get(), 0, before_);
}

bool Folder::is_overfull(Bytes limit, Footprint unnamed) const {
  unlock(AT_FDCWD, setup_.folder.data());
  Footprint sum = unnamed;
  measure(top_.get(), 0, sum);
  return sum.bytes - before_.bytes > static_cast<std::int64_t>(limit.count) ||
         sum.files - before_.files > max_scratch_files;
}

bool Folder::end_run(Bytes limit) {
  if (setup_.is_scratch && is_fresh()) return false;
  const bool overfull = is_overfull(limit, {});
  if (setup_.is_scratch) {
    refresh();
  } else if (setup_.mark_executable) {
    for_each_entry(top_.get(), [&](const char* name) {
      struct stat status = {};
      if (::fstatat(top_.get(), name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
          S_ISREG(status.st_mode)) {
        set_mode(top_.get(), name, status.st_mode | S_IXUSR | S_IXGRP | S_IXOTH);
      }
      return true;
    });
  }
  return overfull;
}

void Folder::measure(int folder, int depth, Footprint& sum) const {
  for_each_entry(folder, [&](const char* name) {
    ++sum.files;
    struct stat status = {};
    if (::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return true;
    if (!S_ISDIR(status.st_mode)) {
      sum.bytes += status.st_size;
    } else if (depth == max_depth) {
      sum.files += max_scratch_files;
    } else if (const Descriptor inner = enter(folder, name)) {
      measure(inner.get(), depth + 1, sum);
    }
    return true;
  });
}

Descriptor Folder::enter(int folder, const char* name) const {
  unlock(folder, name);
  return Descriptor(::openat(folder, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

/// Opens a folder that a program has closed to its own user, who is ours too.
void Folder::unlock(int folder, const char* name) const {
  struct stat status = {};
  if (::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode) &&
      (status.st_mode & S_IRWXU) != S_IRWXU) {
    set_mode(folder, name, status.st_mode | S_IRWXU);
  }
}

void Folder::set_mode(int folder, const char* name, mode_t mode) const {
  ::syscall(SYS_fchmodat, folder, name, mode, 0, 0, setup_.pass);
}

bool Folder::is_fresh() const {
  int entries = 0;
  for_each_entry(top_.get(), [&](const char*) { return ++entries == 1; });
  std::array<char, link_target.size() + 1> target{};
  return entries == 1 && ::access(".", R_OK | W_OK | X_OK) == 0 &&
         ::readlinkat(top_.get(), link_name, target.data(), target.size()) ==
             std::ssize(link_target) &&
         target.data() == link_target;
}

/// Moves what each folder holds up to the top, so that no tree is too deep to remove.
void Folder::empty() {
  unlock(AT_FDCWD, setup_.folder.data());
  const int top = top_.get();
  std::uint64_t moved = 0;
  for (bool progress = true; std::exchange(progress, false);) {
    for_each_entry(top, [&](const char* name) {
      if (::unlinkat(top, name, 0) == 0) return progress = true;
      if (errno != EISDIR) return true;
      const Descriptor inner = enter(top, name);
      for_each_entry(inner.get(), [&](const char* child) {
        if (::unlinkat(inner.get(), child, 0) == 0 || errno != EISDIR) return true;
        unlock(inner.get(), child);
        while (::renameat(inner.get(), child, top, std::to_string(moved++).c_str()) != 0) {
          if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR) return true;
        }
        return progress = true;
      });
      if (::unlinkat(top, name, AT_REMOVEDIR) == 0) progress = true;
      return true;
    });
  }
}

void Folder::refresh() {
  empty();
  must(::syscall(SYS_symlinkat, link_target.data(), top_.get(), link_name, 0, 0, setup_.pass),
       "prepare the scratch folder");
}

}  // namespace gauntlet::supervisor
