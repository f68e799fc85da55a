#include "runner/toolchain/tool.hpp"

#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/toolchain/shim.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Limits version_limits = {.time = std::chrono::seconds(10), .memory = mebibytes(1024)};

bool is_in_system_folder(const fs::path& path) {
  const Words folders = {"/bin/", "/usr/bin/", "/usr/lib/", "/usr/local/bin/", "/usr/local/lib/"};
  return std::any_of(folders.begin(), folders.end(),
                     [&](const std::string& folder) { return path.string().starts_with(folder); });
}

std::vector<fs::path> tool_candidates(const std::string& name,
                                      const std::optional<fs::path>& beside) {
  const char* path = std::getenv("PATH");
  const std::string folders =
      fmt::format("{}\n{}\n/usr/local/bin\n/usr/bin", beside.value_or("").string(),
                  replaced(path == nullptr ? "" : path, ":", "\n"));
  std::vector<fs::path> found;
  for (const std::string_view folder : lines_of(folders)) {
    // A relative entry would make a tool of any file in a folder of submissions.
    const fs::path file = fs::path(folder) / name;
    std::error_code absent;
    if (file.is_absolute() && fs::is_regular_file(file, absent) &&
        ::access(file.c_str(), X_OK) == 0 && std::count(found.begin(), found.end(), file) == 0) {
      found.push_back(file);
    }
  }
  return found;
}

/// Follows links, but keeps the last name where it can: clang++ and clang are one file.
fs::path without_links(const fs::path& file) {
  std::error_code absent;
  const fs::path real = fs::canonical(file, absent);
  const fs::path named = real.parent_path() / file.filename();
  return fs::is_symlink(named, absent) && fs::canonical(named, absent) == real ? named : real;
}

/// The installation that holds `program`, unless that would be a home folder or the like.
fs::path tree_around(const fs::path& program) {
  const fs::path tree = program.parent_path().parent_path();
  const char* home = std::getenv("HOME");
  std::error_code absent;
  const bool holds_home =
      home != nullptr &&
      (fs::weakly_canonical(home, absent) / "").string().starts_with((tree / "").string());
  const bool is_own = program.parent_path().filename() == "bin" && !holds_home &&
                      tree.filename() != ".local" && tree.parent_path() != tree.root_path();
  return is_own ? tree : program;
}

void add_matches(const std::string& pattern, std::vector<fs::path>& paths) {
  glob_t matches = {};
  if (::glob(pattern.c_str(), GLOB_TILDE, nullptr, &matches) == 0) {
    paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
}

std::optional<Tool> tool_at(const fs::path& program, const Language& language) {
  Tool tool{.path = without_links(program)};
  struct stat status = {};
  if (::stat(tool.path.c_str(), &status) != 0) return std::nullopt;
  tool.identity = fmt::format("{} {} {}", tool.path.string(), status.st_size, status.st_mtime);
  if (!is_in_system_folder(tool.path)) tool.readable.push_back(tree_around(tool.path));
  for (const std::string& pattern : language.readable) add_matches(pattern, tool.readable);
  return tool;
}

}  // namespace

Tool find_tool(const Sandbox& sandbox, const Language& language, const std::string& name,
               const std::optional<fs::path>& beside) {
  std::optional<fs::path> unusable;
  for (const fs::path& candidate : tool_candidates(name, beside)) {
    const auto program = program_behind(candidate, *language.dialect);
    const auto tool = program ? tool_at(*program, language) : std::nullopt;
    if (!tool) continue;
    if (is_in_system_folder(tool->path) || version_of(sandbox, language, *tool)) return *tool;
    if (!unusable) unusable = tool->path;
  }
  if (unusable) {
    ask_to_install(language, fmt::format("{} cannot be started in the sandbox; its folder may be "
                                         "closed to other users. {} needs the system's own {}",
                                         printable_line(unusable->string()), language.name, name));
  }
  ask_to_install(language, fmt::format("{} needs {}, which is not installed", language.name, name));
}

std::optional<std::string> version_of(const Sandbox& sandbox, const Language& language,
                                      const Tool& tool) {
  Run run;
  try {
    run = sandbox.open({.readable = tool.readable, .may_start_processes = true})
              ->run({{tool.path, "--version"}, language.environment}, {}, version_limits);
  } catch (const JudgeError&) {
    return std::nullopt;
  }
  // Not every tool knows the option, but one that could not be loaded ends as a shell reports it.
  constexpr int not_executable = 126;
  if (run.ending != Ending::exited || run.code >= not_executable) return std::nullopt;
  const std::string said = run.code == 0 ? run.output.head(kibibytes(1).count) + run.errors : "";
  return printable_line(said.substr(0, said.find('\n')));
}

void ask_to_install(const Language& language, std::string_view cause) {
  if (language.package.empty()) throw JudgeError(fmt::format("{}. Install it", cause));
  throw JudgeError(
      fmt::format("{}. Install it with: sudo apt install {}", cause, language.package));
}

}  // namespace gauntlet
