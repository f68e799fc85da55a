#include "runner/toolchain/tool.hpp"

#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/toolchain/shim.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Limits version_limits = {.time = std::chrono::seconds(10), .memory = mebibytes(1024)};

bool is_in_system_folder(const fs::path& path) {
  const Words folders = {"/bin/",       "/usr/bin/",       "/usr/lib/",
                         "/usr/share/", "/usr/local/bin/", "/usr/local/lib/"};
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

/// Only a real installation is shown whole. Around a wrapper script or a virtual environment may
/// lie anything of the user's, so there it is only the folders in which tools keep their parts.
void add_installation(const fs::path& program, bool may_be_whole, std::vector<fs::path>& readable) {
  if (is_in_system_folder(program)) return;
  const fs::path tree = program.parent_path().parent_path();
  std::error_code absent;
  if (program.parent_path().filename() != "bin" || holds_home(tree) ||
      tree.filename() == ".local") {
    readable.push_back(program);
  } else if (may_be_whole && tree.parent_path() != tree.root_path() &&
             ::access(program.c_str(), R_OK) == 0 &&
             is_elf(Content::of_file(program).head(file_head_size))) {
    readable.push_back(tree);
  } else {
    for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "build.txt"}) {
      if (fs::exists(tree / part, absent)) readable.push_back(tree / part);
    }
  }
  // The programs of a conda environment share its libraries, wherever in it they lie.
  for (fs::path above = tree; above.has_relative_path(); above = above.parent_path()) {
    if (fs::is_directory(above / "conda-meta", absent) && !holds_home(above)) {
      return readable.push_back(above);
    }
  }
}

std::optional<Tool> tool_at(const fs::path& program, const Language& language) {
  Tool tool{.path = without_links(program)};
  struct stat status = {};
  if (::stat(tool.path.c_str(), &status) != 0) return std::nullopt;
  const std::string_view mark = language.dialect->environment_file;
  const fs::path settings = program.lexically_normal().parent_path().parent_path() / mark;
  std::error_code absent;
  if (!mark.empty() && fs::is_regular_file(settings, absent)) {
    // A virtual environment is known by the name that its tool is started under.
    add_installation(tool.path, !holds(settings.parent_path(), tool.path), tool.readable);
    tool.path = program.lexically_normal();
    add_installation(tool.path, false, tool.readable);
    tool.readable.push_back(settings);
    const fs::path base = text_after(read_file(settings, mebibytes(1)), "home = ");
    if (base.is_absolute()) add_installation(base / program.filename(), true, tool.readable);
  } else {
    add_installation(tool.path, true, tool.readable);
  }
  tool.identity = fmt::format("{} {} {}", tool.path.string(), status.st_size, status.st_mtime);
  for (const std::string& pattern : language.readable) {
    for (const fs::path& match : paths_matching(pattern)) tool.readable.push_back(match);
  }
  return tool;
}

}  // namespace

Words tool_environment(const Language& language, const Tool& tool) {
  Words settings = language.environment;
  std::erase_if(settings, [](const std::string& setting) {
    return mentions(setting, "_mib}") || mentions(setting, "_kib}");
  });
  const auto sets_path = [](const std::string& setting) { return setting.starts_with("PATH="); };
  if (std::ranges::any_of(settings, sets_path)) return settings;
  std::string& path = settings.emplace_back("PATH=/usr/local/bin:/usr/bin:/bin");
  for (const fs::path& tree : tool.readable) path += ":" + (tree / "bin").string();
  return settings;
}

std::vector<fs::path> paths_matching(const std::string& pattern) {
  std::vector<fs::path> paths;
  glob_t matches = {};
  if (::glob(pattern.c_str(), GLOB_TILDE, nullptr, &matches) == 0) {
    paths.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
  return paths;
}

bool holds(const fs::path& folder, const fs::path& path) {
  std::error_code absent;
  return (fs::weakly_canonical(fs::absolute(path, absent), absent) / "")
      .string()
      .starts_with((fs::weakly_canonical(folder, absent) / "").string());
}

bool holds_home(const fs::path& folder) {
  const char* home = std::getenv("HOME");
  return holds(folder, home == nullptr ? "/" : home);
}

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
              ->run({{tool.path, std::string(language.dialect->version_option)},
                     tool_environment(language, tool)},
                    {}, version_limits);
  } catch (const JudgeError&) {
    return std::nullopt;
  }
  // Not every tool knows the option, but one that could not be loaded ends as a shell reports it.
  constexpr int not_executable = 126;
  if (run.ending != Ending::exited || run.code >= not_executable) return std::nullopt;
  const std::string said = run.code == 0 ? run.output.head(kibibytes(1).count) + run.errors : "";
  for (const std::string_view line : lines_of(said)) {
    if (!mentions(line, "warning")) return printable_line(line);
  }
  return "";
}

void ask_to_install(const Language& language, std::string_view cause) {
  if (language.package.empty()) throw JudgeError(fmt::format("{}. Install it", cause));
  throw JudgeError(
      fmt::format("{}. Install it with: sudo apt install {}", cause, language.package));
}

}  // namespace gauntlet
