#include "runner/sandbox/view.hpp"

#include <glob.h>

#include <algorithm>

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// Not all of /usr: people keep their own work in /usr/src and /usr/local.
constexpr std::array system_patterns{
    "/{bin,lib,lib64}",
    "/usr/{bin,lib,lib64,libexec,include,share}",
    "/usr/local/{bin,lib,include}",
    "/etc/{alternatives,ld.so.cache,java*,python3*,pypy*,ssl/openssl.cnf}",
};

bool lies_in_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders, [&](const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
  });
}

}  // namespace

const std::vector<fs::path>& system_paths() {
  static const std::vector<fs::path> paths = [] {
    std::vector<fs::path> found;
    for (const char* pattern : system_patterns) {
      glob_t matches{};
      if (::glob(pattern, GLOB_BRACE, nullptr, &matches) == 0) {
        found.insert(found.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
      }
      ::globfree(&matches);
    }
    std::erase_if(found, [](const fs::path& path) { return ::access(path.c_str(), F_OK) != 0; });
    return found;
  }();
  return paths;
}

std::vector<fs::path> extra_paths(const Policy& policy) {
  std::vector<fs::path> wanted;
  wanted.reserve(policy.readable.size());
  for (const fs::path& path : policy.readable) {
    wanted.push_back(fs::absolute(path).lexically_normal());
  }
  std::ranges::sort(wanted);
  std::vector<fs::path> paths;
  for (const fs::path& path : wanted) {
    if (!lies_in_any(path, system_paths()) && !lies_in_any(path, paths)) paths.push_back(path);
  }
  return paths;
}

}  // namespace gauntlet
