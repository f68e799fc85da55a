#include "runner/sandbox/jail.hpp"

#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"
#include "runner/sandbox/view.hpp"

namespace gauntlet {
namespace {

/// The supervisor enforces the limit on files. This bounds what it cannot see.
constexpr Bytes scratch_capacity = mebibytes(1024);

std::string find_bubblewrap() {
  for (const char* path : {"/usr/bin/bwrap", "/usr/local/bin/bwrap"}) {
    if (::access(path, X_OK) == 0) return path;
  }
  throw JudgeError("bubblewrap is not installed: install the package bubblewrap");
}

}  // namespace

std::vector<std::string> jail_command(const Sandbox& sandbox, const Policy& policy, bool as_root) {
  std::vector<std::string> words{find_bubblewrap()};
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };

  add({"--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--hostname", "gauntlet",
       "--as-pid-1", "--new-session", "--cap-drop", "ALL"});
  if (as_root) {
    for (const char* right :
         {"CAP_SETUID", "CAP_SETGID", "CAP_SETPCAP", "CAP_CHOWN", "CAP_DAC_READ_SEARCH"}) {
      add({"--cap-add", right});
    }
  } else {
    add({"--unshare-user"});
  }

  std::vector<std::string> covers;
  for (const auto& [path, real, holes] : view_for(sandbox, policy)) {
    // Where /lib is a link into /usr, a link costs less than a mount.
    if (path.parent_path() == "/" && real == "/usr" / path.filename()) {
      add({"--symlink", real, path});
      continue;
    }
    add({"--dir", path.parent_path(), "--ro-bind", real, path});
    for (const auto& hole : holes) {
      if (is_directory(real / hole)) {
        add({"--tmpfs", covers.emplace_back(path / hole)});
      } else {
        add({"--ro-bind", "/dev/null", path / hole});
      }
    }
  }

  add({"--proc", "/proc", "--dir", "/dev", "--symlink", "/proc/self/fd", "/dev/fd"});
  for (const char* device : usable_devices) add({"--dev-bind", device, device});
  for (int number = 0; const char* stream : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
    add({"--symlink", path_of(number++), stream});
  }

  if (const auto& workspace = policy.workspace) {
    add({"--dir", workspace->parent_path(), "--bind", *workspace, *workspace});
  } else {
    add({"--size", std::to_string(scratch_capacity.count), "--tmpfs", jail_scratch});
  }
  for (const std::string& folder : covers) add({"--remount-ro", folder});
  add({"--remount-ro", "/", "--chdir", "/", "--"});
  return words;
}

}  // namespace gauntlet
