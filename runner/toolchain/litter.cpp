#include "runner/toolchain/litter.hpp"

#include <strings.h>

#include <algorithm>
#include <array>
#include <string>

#include "runner/language/words.hpp"
#include "runner/toolchain/executable.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_project_entries = 20'000;

/// Unlike litter, these are passed over only within a program: elsewhere `target` is just a name.
bool belongs_to_a_tool(const fs::path& path) {
  static const Words names = {"node_modules", "venv",   "site-packages",
                              "CMakeFiles",   "target", "module-info.java"};
  std::error_code no_folder;
  return has_word(names, path.filename().string()) || fs::exists(path / "pyvenv.cfg", no_folder);
}

}  // namespace

bool is_litter(std::string_view name) {
  constexpr std::array known{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "Icon\r"};
  const auto is_named = [whole = std::string(name)](const char* litter) {
    return ::strcasecmp(whole.c_str(), litter) == 0;
  };
  return name.starts_with('.') || name.starts_with("~$") || name.ends_with('~') ||
         name.starts_with("tempCodeRunnerFile") || name.ends_with(":Zone.Identifier") ||
         (name.starts_with('#') && name.ends_with('#')) ||
         std::any_of(known.begin(), known.end(), is_named);
}

std::vector<fs::path> project_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (++seen > most_project_entries) {
      refuse_submission(folder, "holds too many files for one program. Name its source file");
    }
    if (is_litter(entry->path().filename().string()) || belongs_to_a_tool(entry->path())) {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || entry->is_regular_file()) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace gauntlet
