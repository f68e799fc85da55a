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

/// Empty for what does not exist.
fs::path real_path(const fs::path& path) {
  std::error_code missing;
  return fs::canonical(path, missing);
}

bool lies_in_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return lies_in(path, folder); });
}

bool shows(const ShownPath& shown, const fs::path& path) {
  return lies_in(path, shown.path) &&
         !lies_in_any(path.lexically_relative(shown.path), shown.holes);
}

}  // namespace

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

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
  std::vector<fs::path> paths = policy.readable;
  if (policy.seed) paths.push_back(*policy.seed);
  for (fs::path& path : paths) path = (fs::absolute(path) / "").lexically_normal().parent_path();
  return paths;
}

std::vector<ShownPath> view_for(const Sandbox& sandbox, const Policy& policy) {
  std::vector<fs::path> hidden;
  for (const fs::path& path : sandbox.hidden()) hidden.push_back(real_path(path));
  std::ranges::sort(hidden);
  std::vector<fs::path> wanted = extra_paths(policy);
  wanted.insert(wanted.end(), system_paths().begin(), system_paths().end());
  std::ranges::sort(wanted);

  std::vector<ShownPath> view;
  for (const fs::path& path : wanted) {
    ShownPath shown{path, real_path(path)};
    if (shown.real.empty() || std::ranges::binary_search(hidden, shown.real) ||
        std::ranges::any_of(view, [&](const ShownPath& outer) { return shows(outer, path); })) {
      continue;
    }
    for (const fs::path& secret : hidden) {
      if (!lies_in(secret, shown.real)) continue;
      const fs::path hole = secret.lexically_relative(shown.real);
      if (!lies_in_any(hole, shown.holes)) shown.holes.push_back(hole);
    }
    view.push_back(std::move(shown));
  }
  return view;
}

}  // namespace gauntlet
