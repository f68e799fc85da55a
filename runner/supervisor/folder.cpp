#include "runner/supervisor/folder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "runner/supervisor/calls.hpp"

namespace gauntlet::supervisor {
namespace {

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
  // Programs written for judges that run them in `/` read the relative path `dev/stdin`.
  links_["dev"] = "/dev";
  const Descriptor seed(::open(setup.seed.data(), O_DIRECTORY | O_CLOEXEC));
  for_each_entry(seed.get(), [&](const char* name) {
    links_[name] = std::string(setup.seed.data()) + "/" + name;
    return true;
  });
  refresh();
}

Folder::~Folder() {
  if (!setup_.is_scratch) return;
  empty();
  ::rmdir(setup_.folder.data());
}

void Folder::begin_run(bool keeps_files) {
  if (setup_.is_scratch && !keeps_files) return;
  before_ = {};
  measure(top_.get(), 0, before_);
}

Footprint Folder::added(Footprint unnamed) const {
  unlock(AT_FDCWD, setup_.folder.data());
  Footprint sum = unnamed;
  measure(top_.get(), 0, sum);
  return {std::max<std::int64_t>(sum.bytes - before_.bytes, 0), sum.files - before_.files};
}

Footprint Folder::tidy() {
  if (setup_.is_scratch && is_fresh()) return {};
  const Footprint sum = added({});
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
  return sum;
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
  std::size_t entries = 0;
  for_each_entry(top_.get(), [&](const char*) { return ++entries <= links_.size(); });
  const auto is_intact = [&](const auto& link) {
    std::string target(link.second.size() + 1, '\0');
    return ::readlinkat(top_.get(), link.first.c_str(), target.data(), target.size()) ==
               std::ssize(link.second) &&
           target.starts_with(link.second);
  };
  return entries == links_.size() && ::access(".", R_OK | W_OK | X_OK) == 0 &&
         std::ranges::all_of(links_, is_intact);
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
  for (const auto& [name, target] : links_) {
    must(::syscall(SYS_symlinkat, target.c_str(), top_.get(), name.c_str(), 0, 0, setup_.pass),
         "prepare the scratch folder");
  }
  before_ = {};
  measure(top_.get(), 0, before_);
}

}  // namespace gauntlet::supervisor
