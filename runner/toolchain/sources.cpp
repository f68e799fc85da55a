#include "runner/toolchain/sources.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/files.hpp"
#include "runner/toolchain/encoding.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/toolchain/litter.hpp"
#include "runner/toolchain/recognise.hpp"
#include "runner/toolchain/starts.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A student's link could point at a classmate's work, so only a problem package's are followed.
std::vector<fs::path> readable_files(const fs::path& folder, bool follow_links) {
  std::vector<fs::path> files = project_files(folder);
  std::erase_if(files, [&](const fs::path& file) {
    return fs::is_symlink(folder / file) && !(follow_links && fs::is_regular_file(folder / file));
  });
  return files;
}

[[noreturn]] void refuse_several(const fs::path& folder, const Words& names) {
  refuse_submission(folder, fmt::format("holds several programs: {}. Keep one, or name its file",
                                        printable_line(fmt::to_string(fmt::join(names, ", ")))));
}

void check_size(const fs::path& folder, const std::vector<fs::path>& files) {
  Bytes total;
  for (const fs::path& file : files) total.count += fs::file_size(folder / file);
  if (files.size() > most_source_files || total > largest_sources) {
    refuse_submission(folder, fmt::format("holds more than the {} files or {} of sources that "
                                          "one program may have",
                                          most_source_files, describe(largest_sources)));
  }
}

/// Tools tell a source's language by its extension, so `.PY` and `.txt` must go.
std::string extension_for(const fs::path& file, const Language& language) {
  if (language.extensions.empty()) return "";
  const std::string own = file.extension();
  return has_word(language.extensions, own) ? own : language.extensions.front();
}

SourceFile decoded_file(const fs::path& name, std::string_view saved, const Language& language) {
  SourceFile file{.name = {name, name},
                  .text = decode_source(saved),
                  .compiled = !has_extension(name, language.companions)};
  if (language.dialect->host == Host::python)
    file.text = without_coding_comment(std::move(file.text));
  if (file.compiled)
    file.name.copy = fs::path(name).replace_extension(extension_for(name, language));
  return file;
}

SourceFile read_member(const fs::path& folder, const fs::path& name, const Language& language) {
  return decoded_file(name, read_file(folder / name, largest_sources), language);
}

/// Adds the headers and modules beside `file` that it uses, and those that they use.
void add_neighbours(const fs::path& file, Sources& sources) {
  const Language& language = *sources.language;
  const fs::path folder = fs::absolute(file).parent_path();
  std::vector<fs::path> unused;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path name = entry.path().filename();
    const bool fits =
        has_extension(name, language.companions) || has_extension(name, language.extensions);
    const bool taken = name == file.filename() || name == sources.main_file();
    // Java's sources name each other by bare words, which any neighbour might match by chance.
    if (fits && !taken && language.dialect->host != Host::jvm && entry.is_regular_file())
      unused.push_back(name);
  }
  std::sort(unused.begin(), unused.end());
  for (std::size_t at = 0; at < sources.files.size(); ++at) {
    const Unit user = unit_of(sources.files[at].name.original, sources.files[at].text, language);
    const auto used = std::stable_partition(unused.begin(), unused.end(),
                                            [&](const fs::path& name) { return !user.uses(name); });
    for (auto name = used; name != unused.end(); ++name) {
      sources.files.push_back(read_member(folder, *name, language));
      sources.files.back().compiled = false;
    }
    unused.erase(used, unused.end());
  }
}

void arrange(Sources& sources) {
  if (const auto own_way = sources.language->dialect->arrange) own_way(sources);
}

/// The sources among `files`: those in the language that was asked for, or else in any.
std::vector<Unit> read_units(const fs::path& folder, std::vector<fs::path> files,
                             const Config& config, const BuildOptions& options) {
  const Language* asked = options.language ? &config.named(*options.language) : nullptr;
  std::erase_if(files, [&](const fs::path& file) {
    return asked != nullptr ? !has_extension(file, asked->extensions)
                            : config.by_extension(file) == nullptr;
  });
  if (files.empty()) {
    refuse_submission(folder,
                      asked != nullptr
                          ? fmt::format("holds no {} source file", asked->name)
                          : "is a folder without source files. Name a program's file instead");
  }
  check_size(folder, files);
  std::vector<Unit> units;
  units.reserve(files.size());
  for (const fs::path& file : files) {
    units.push_back(unit_of(file, decode_source(read_file(folder / file, largest_sources)),
                            asked != nullptr ? *asked : *config.by_extension(file)));
  }
  return units;
}

bool needs_main_file(const Language& language) {
  if (language.dialect->host == Host::jvm) return false;
  const auto names_it = [](const Words& command) { return has_word(command, "{main}"); };
  return names_it(language.run) ||
         std::any_of(language.compile.begin(), language.compile.end(), names_it);
}

/// The file that a folder's program starts in, and those that start other programs.
struct Selection {
  const Unit* start = nullptr;
  std::vector<const Unit*> rivals;

  /// Whether `unit` belongs to a rival: it is one, or lies with one and has a namesake elsewhere.
  bool leaves_out(const Unit& unit, const std::vector<Unit>& units) const {
    const auto is_beside = [&](const Unit* rival) {
      return rival->name.parent_path() == unit.name.parent_path();
    };
    const auto is_namesake = [&](const Unit& other) {
      return &other != &unit && other.name.filename() == unit.name.filename();
    };
    return std::find(rivals.begin(), rivals.end(), &unit) != rivals.end() ||
           (!is_beside(start) && std::any_of(rivals.begin(), rivals.end(), is_beside) &&
            std::any_of(units.begin(), units.end(), is_namesake));
  }
};

Selection select_program(const fs::path& folder, const std::vector<Unit>& units) {
  const std::vector<const Unit*> starts = starts_among(units);
  // With no `main` to be seen, the compiler has the last word.
  if (starts.empty()) return {.start = &units.front()};
  Selection selection{starts.front(), {starts.begin() + 1, starts.end()}};
  Words as_likely{selection.start->name};
  for (const Unit* rival : selection.rivals) {
    if (!is_clearly_before(*selection.start, *rival)) as_likely.push_back(rival->name);
  }
  if (as_likely.size() > 1) refuse_several(folder, as_likely);
  return selection;
}

/// The start's own, unless another source needs one that takes both, as C++ takes C.
const Language& language_for(const Selection& selection, const std::vector<Unit>& units) {
  const Unit& start = *selection.start;
  for (const Unit& unit : units) {
    if (!selection.leaves_out(unit, units) &&
        !has_word(start.language->extensions, unit.name.extension().string()) &&
        has_extension(start.name, unit.language->extensions)) {
      return *unit.language;
    }
  }
  return *start.language;
}

/// Empty when there was nothing to choose.
std::string describe_choice(const Selection& selection, const std::vector<Unit>& units) {
  const std::string start = printable_line(selection.start->name.string());
  Words rivals;
  for (const Unit* rival : selection.rivals) rivals.push_back(rival->name);
  if (!rivals.empty()) {
    return fmt::format("Chose {}, not {}.", start,
                       printable_line(fmt::to_string(fmt::join(rivals, ", "))));
  }
  const bool is_plain = has_customary_name(*selection.start) ||
                        std::count_if(units.begin(), units.end(),
                                      [](const Unit& unit) { return unit.outline.can_start; }) <= 1;
  return is_plain ? "" : fmt::format("Chose {}, which no other file uses.", start);
}

}  // namespace

Sources sources_from_text(const std::string& name, std::string_view text,
                          const Language& language) {
  // A plain name: the user's could pass for an option, or hide a module of the standard library.
  Sources sources{.language = &language};
  SourceFile file = decoded_file("submission" + extension_for(name, language), text, language);
  file.name.original = name;
  file.executable = language.run.front() == "{main}";
  sources.files.push_back(std::move(file));
  arrange(sources);
  return sources;
}

Sources read_source_file(const fs::path& file, const Language& language,
                         const BuildOptions& options) {
  Sources sources = sources_from_text(file.filename(), read_file(file, largest_sources), language);
  if (sources.files.front().text.find_first_not_of(" \t\r\n") == std::string::npos) {
    refuse_submission(file, "is empty. Save the program in it first");
  }
  if (options.from_package) add_neighbours(file, sources);
  return sources;
}

std::optional<fs::path> lone_program_in(const fs::path& folder, const Config& config) {
  const std::vector<fs::path> files = readable_files(folder, false);
  Words programs;
  for (const fs::path& file : files) {
    if (files.size() > 1 && config.by_extension(file) != nullptr) return std::nullopt;
    if (is_program_file(folder / file, config)) programs.push_back(file);
  }
  if (programs.size() > 1) refuse_several(folder, programs);
  if (programs.empty()) return std::nullopt;
  return folder / programs.front();
}

Sources read_source_folder(const fs::path& folder, const Config& config,
                           const BuildOptions& options) {
  std::vector<fs::path> files = readable_files(folder, options.from_package);
  const std::vector<Unit> units = read_units(folder, files, config, options);
  const Selection selection = select_program(folder, units);
  const fs::path& start = selection.start->name;
  const Language& language = language_for(selection, units);

  std::erase_if(files, [&](const fs::path& file) {
    if (has_extension(file, language.companions)) return false;
    if (!has_extension(file, language.extensions)) return true;
    // A tool that is given one file reads no other unless it is needed.
    return !needs_main_file(language) &&
           std::any_of(units.begin(), units.end(), [&](const Unit& unit) {
             return unit.name == file && selection.leaves_out(unit, units);
           });
  });
  check_size(folder, files);

  Sources sources{.language = &language};
  if (files.size() == 1) {
    sources = read_source_file(folder / start, language, {});
  } else {
    std::ranges::stable_partition(files, [&](const fs::path& file) { return file == start; });
    for (const fs::path& file : files) sources.files.push_back(read_member(folder, file, language));
    arrange(sources);
  }
  sources.choice = describe_choice(selection, units);
  return sources;
}

std::vector<SourceFile> read_scripted_folder(const fs::path& folder) {
  std::vector<fs::path> names = readable_files(folder, true);
  std::ranges::stable_partition(names, [](const fs::path& name) { return name == "run"; });
  check_size(folder, names);
  std::vector<SourceFile> files;
  files.reserve(names.size());
  for (const fs::path& name : names) {
    // A zip file keeps no run bits.
    files.push_back({.name = {name, name},
                     .text = read_file(folder / name, largest_sources),
                     .executable = true});
  }
  return files;
}

}  // namespace gauntlet
