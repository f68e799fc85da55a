#include "runner/supervisor/file_status.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <cerrno>
#include <cstdio>
#include <string_view>

namespace gauntlet::supervisor {
namespace {

using PathBuffer = std::array<char, PATH_MAX + 64>;

/// The arguments of any of the three calls, as `newfstatat` has them.
struct StatusCall {
  int folder = AT_FDCWD;
  std::uint64_t path = 0;
  std::uint64_t result = 0;
  int flags = 0;
};

StatusCall arguments_of(const seccomp_data& call) {
  const auto& with = call.args;
#ifdef SYS_stat
  if (call.nr == SYS_stat) return {AT_FDCWD, with[0], with[1], 0};
  if (call.nr == SYS_lstat) return {AT_FDCWD, with[0], with[1], AT_SYMLINK_NOFOLLOW};
#endif
  return {static_cast<int>(with[0]), with[1], with[2], static_cast<int>(with[3])};
}

iovec in_program(std::uint64_t address, std::size_t size) {
  return {reinterpret_cast<void*>(address), size};
}

bool read_path(pid_t program, std::uint64_t address, PathBuffer& path) {
  // In two parts, since the page after the text may not exist.
  const std::size_t on_page = PATH_MAX - address % PATH_MAX;
  const std::array from{in_program(address, on_page),
                        in_program(address + on_page, PATH_MAX - on_page)};
  const iovec to{path.data(), PATH_MAX};
  const ssize_t size = ::process_vm_readv(program, &to, 1, from.data(), from.size(), 0);
  return size > 0 && std::string_view(path.data(), size).find('\0') != std::string_view::npos;
}

/// The descriptor that a path such as /dev/stdin names, or -1.
int descriptor_named(std::string_view path) {
  if (path.starts_with("dev/") || path.starts_with("/dev/")) path.remove_prefix(path.find('d'));
  for (int number = 0; const char* name : {"dev/stdin", "dev/stdout", "dev/stderr"}) {
    if (path == name) return number;
    ++number;
  }
  for (const std::string_view folder : {"dev/fd/", "/proc/self/fd/"}) {
    if (path.starts_with(folder) && path.size() > folder.size() &&
        path.find_first_not_of("0123456789", folder.size()) == std::string_view::npos) {
      return std::atoi(&path[folder.size()]);
    }
  }
  return -1;
}

bool is_in_view(const Setup& setup, std::string_view path) {
  bool shown = false;
  std::size_t longest = 0;
  for (std::string_view rule = setup.view.data(); !rule.empty();
       rule = rule.data() + rule.size() + 1) {
    const std::string_view tree = rule.substr(1);
    if (tree.size() >= longest && path.starts_with(tree) &&
        (path.size() == tree.size() || path[tree.size()] == '/')) {
      longest = tree.size();
      shown = rule.front() == '+';
    }
  }
  return shown;
}

/// We resolve the path with our own rights, so what counts is only where it led.
int status_of_path(const Setup& setup, const char* path, bool follow, struct stat& status) {
  const Descriptor file(::open(path, O_PATH | O_CLOEXEC | (follow ? 0 : O_NOFOLLOW)));
  if (!file || ::fstat(file.get(), &status) != 0) return errno;
  std::array<char, 32> link{};
  std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", file.get());
  PathBuffer real;
  const ssize_t size = ::readlink(link.data(), real.data(), real.size());
  if (size > 0 && is_in_view(setup, {real.data(), static_cast<std::size_t>(size)})) return 0;
  if (S_ISREG(status.st_mode)) return ENOENT;
  if (S_ISDIR(status.st_mode)) {
    // Programs look at each folder on the way to one that they may read.
    struct stat blank = {};
    blank.st_dev = status.st_dev;
    blank.st_ino = status.st_ino;
    blank.st_mode = status.st_mode;
    blank.st_nlink = 1;
    status = blank;
  }
  return 0;
}

int status_for(const Setup& setup, pid_t program, const StatusCall& call, struct stat& status) {
  PathBuffer given{};
  const bool may_be_empty = (call.flags & AT_EMPTY_PATH) != 0;
  if (!(may_be_empty && call.path == 0) && !read_path(program, call.path, given)) return EFAULT;
  const std::string_view path = given.data();
  if (path.empty() && !may_be_empty) return ENOENT;
  const bool follow = (call.flags & AT_SYMLINK_NOFOLLOW) == 0;

  // The same path, as we must spell it. The start that we add always fits.
  std::array<char, sizeof(PathBuffer) + 64> ours;
  const auto spell = [&](const char* pattern, auto... parts) {
    std::snprintf(ours.data(), ours.size(), pattern, program, parts...);
    return ours.data();
  };
  // What it has open, it may look at.
  if (const int open = path.empty() ? call.folder
                       : follow     ? descriptor_named(path)
                                    : -1;
      open >= 0) {
    if (::stat(spell("/proc/%d/fd/%d", open), &status) == 0) return 0;
    return path.empty() ? EBADF : errno;
  }
  constexpr std::string_view self = "/proc/self/";
  const char* name = path.starts_with(self)  ? spell("/proc/%d/%s", &given[self.size()])
                     : path.starts_with('/') ? given.data()
                     : call.folder == AT_FDCWD
                         ? spell("/proc/%d/cwd/%s", given.data())
                         : spell("/proc/%d/fd/%d/%s", call.folder, given.data());
  return status_of_path(setup, name, follow, status);
}

}  // namespace

int answer_status_call(const Setup& setup, int listener, const seccomp_notif& call) {
  const auto program = static_cast<pid_t>(call.pid);
  const StatusCall arguments = arguments_of(call.data);
  struct stat status = {};
  if (const int error = status_for(setup, program, arguments, status)) return error;
  // If the caller has ended, its id may be another's by now.
  if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_ID_VALID, &call.id) != 0) return ESRCH;
  const iovec from{&status, sizeof status};
  const iovec to = in_program(arguments.result, sizeof status);
  return ::process_vm_writev(program, &from, 1, &to, 1, 0) == sizeof status ? 0 : EFAULT;
}

}  // namespace gauntlet::supervisor
