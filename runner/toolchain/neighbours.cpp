#include "runner/toolchain/neighbours.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/files.hpp"
#include "runner/toolchain/decode.hpp"
#include "runner/toolchain/sources.hpp"
#include "runner/toolchain/starts.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

bool is_code(const fs::path& file, const Language& language) {
  return has_extension(file, language.companions) || has_extension(file, language.extensions);
}

/// Only code, so that no `#include` reaches an answer. <atcoder/all> has no extension.
bool may_take(const fs::path& folder, const fs::path& name, const Language& language,
              const BuildOptions& options) {
  std::error_code absent;
  if (name.is_absolute() || !fs::is_regular_file(folder / name, absent)) return false;
  if (has_word(language.dialect->standard_modules, name.string())) return false;
  const fs::path real = options.from_package ? name : fs::canonical(folder / name, absent);
  return is_code(real, language) ||
         (!real.has_extension() && name.has_parent_path() && *name.begin() != "..");
}

/// Moves all the copies down by as many of `folder`'s own levels as any of them climbs.
void make_room_above(fs::path folder, Sources& sources) {
  fs::path levels;
  const auto climbs_out = [&](const SourceFile& file) {
    return *(levels / file.name.copy).lexically_normal().begin() == "..";
  };
  for (; std::ranges::any_of(sources.files, climbs_out); folder = folder.parent_path()) {
    levels = (folder.has_filename() ? folder.filename() : "root") / levels;
  }
  for (SourceFile& file : sources.files) {
    const bool is_above = file.name.copy.starts_with("../");
    file.name.copy = (levels / file.name.copy).lexically_normal();
    if (is_above) file.name.original = file.name.copy;
  }
}

/// By sizes and times. A folder too large to look through counts as changed every time.
void add_stamp(const fs::path& top, const Language& language, Digest& digest) {
  constexpr int most_entries = 100'000;
  std::error_code error;
  const auto stamp = [&](const fs::path& file) {
    digest.add(fmt::format("{} {} {}", file.string(), fs::file_size(file, error),
                           fs::last_write_time(file, error).time_since_epoch().count()));
  };
  if (!fs::is_directory(top, error)) return stamp(top);
  int seen = 0;
  for (fs::recursive_directory_iterator
           entry(top, fs::directory_options::skip_permission_denied, error),
       end;
       entry != end; entry.increment(error)) {
    if (++seen > most_entries) {
      digest.add(std::to_string(std::chrono::system_clock::now().time_since_epoch().count()));
      return;
    }
    const fs::path& file = entry->path();
    if (file.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(error) &&
               (is_code(file, language) ||
                has_word({"", ".a", ".so", ".jar", ".class"}, file.extension().string()))) {
      stamp(file);
    }
  }
}

}  // namespace

void add_neighbours(const fs::path& source, const BuildOptions& options, Sources& sources) {
  const Language& language = *sources.language;
  const bool is_folder = fs::is_directory(source);
  const fs::path folder = fs::canonical(is_folder ? source : fs::absolute(source).parent_path());
  std::set<fs::path> seen;
  for (const SourceFile& file : sources.files) seen.insert({file.name.copy, file.name.original});
  Bytes size;
  for (std::size_t at = 0; at < sources.files.size(); ++at) {
    const fs::path user = sources.files[at].name.copy;
    for (const std::string& used : unit_of(user, sources.files[at].text, language).outline.uses) {
      for (const fs::path& place : {user.parent_path(), fs::path()}) {
        const fs::path name = (place / used).lexically_normal();
        if (!seen.insert(name).second || !may_take(folder, name, language, options)) continue;
        std::string text = decode_source(read_file(folder / name, largest_sources));
        if (!options.from_package && unit_of(name, text, language).outline.is_program) {
          // Any word of a Java source may match a neighbour by chance.
          if (language.dialect->host == Host::jvm) continue;
          sources.notes.push_back(
              fmt::format("Left out {}, which is a program of its own. To use it, pass a folder "
                          "that holds both.",
                          printable_line(name.string())));
          continue;
        }
        size.count += text.size();
        sources.files.push_back({.name = {name, name},
                                 .text = std::move(text),
                                 .compiled = false,
                                 .path = folder / name});
        check_size(source, sources.files.size(), size);
      }
    }
  }
  make_room_above(folder, sources);
}

std::string Libraries::as_search_path() const {
  std::string path;
  for (const fs::path& folder : folders) path += ":" + folder.string();
  return path;
}

Libraries libraries_for(const fs::path& source, const BuildOptions& options,
                        const Language& language) {
  const bool owns_surroundings = options.with_neighbours || options.from_package;
  Libraries libraries;
  Digest digest;
  std::error_code absent;
  for (const std::string& variable : language.dialect->search_variables) {
    const char* value = std::getenv(variable.c_str());
    const std::string entries = replaced(value == nullptr ? "" : value, ":", "\n");
    Libraries listed;
    for (const std::string_view entry : lines_of(entries)) {
      for (const fs::path& match : paths_matching(std::string(entry))) {
        const fs::path folder = fs::canonical(match, absent);
        if (absent || holds_home(folder) || (!owns_surroundings && holds(folder, source))) continue;
        listed.folders.push_back(folder);
        libraries.folders.push_back(folder);
        add_stamp(folder, language, digest);
      }
    }
    if (listed.folders.empty()) continue;
    libraries.environment.push_back(variable + "=" + listed.as_search_path().substr(1));
  }
  const std::string_view name = language.dialect->library_folder;
  for (fs::path above = fs::canonical(source, absent);
       owns_surroundings && !name.empty() && !libraries.nearby && above.has_relative_path();
       above = above.parent_path()) {
    if (fs::is_directory(above / name, absent)) libraries.nearby = above / name;
  }
  libraries.identity = digest.add(libraries.nearby.value_or("").string()).hex();
  return libraries;
}

}  // namespace gauntlet
