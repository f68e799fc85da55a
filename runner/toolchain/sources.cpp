#include "runner/toolchain/sources.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/format/text.hpp"
#include "runner/process/files.hpp"
#include "runner/toolchain/encoding.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/toolchain/java_outline.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_sources = mebibytes(16);
constexpr std::size_t most_source_files = 500;
constexpr std::size_t most_folder_entries = 20'000;

/// Hidden files, and what editors and build tools leave in a project.
bool is_project_litter(const std::string& name) {
  const Words litter = {"__MACOSX",   "__pycache__", "node_modules",    "venv",
                        "CMakeFiles", "target",      "module-info.java"};
  return name.starts_with('.') || has_word(litter, name);
}

/// The regular files below `folder`, relative to it and sorted. A student's link could point at a
/// classmate's work, so only a problem package's links are followed.
std::vector<fs::path> files_below(const fs::path& folder, bool follow_links) {
  std::vector<fs::path> files;
  std::size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (++seen > most_folder_entries) {
      refuse_submission(folder, "holds too many files for one program. Name its source file");
    }
    if (is_project_litter(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if ((follow_links || !entry->is_symlink()) && entry->is_regular_file()) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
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
  if (language.family == Family::python) file.text = without_coding_comment(std::move(file.text));
  if (file.compiled)
    file.name.copy = fs::path(name).replace_extension(extension_for(name, language));
  return file;
}

SourceFile read_member(const fs::path& folder, const fs::path& name, const Language& language) {
  return decoded_file(name, read_file(folder / name, largest_sources), language);
}

bool any_other_mentions(const std::vector<SourceFile>& files, const fs::path& name,
                        std::string_view part) {
  return std::any_of(files.begin(), files.end(), [&](const SourceFile& file) {
    return file.name.original != name.string() && mentions(file.text, part);
  });
}

/// The ways in which a source can refer to the file `name`.
Words references_to(const fs::path& name, Family family) {
  const std::string stem = name.stem();
  if (family == Family::python) return {"import " + stem, "from " + stem + " "};
  if (family == Family::node) return {"/" + stem + "'", "/" + stem + "\"", name.filename()};
  if (family == Family::rust) return {"mod " + stem + ";"};
  return {name.filename().string() + "\"", name.filename().string() + ">"};
}

bool is_used_by(const std::vector<SourceFile>& files, const fs::path& name, Family family) {
  const Words references = references_to(name, family);
  return std::any_of(references.begin(), references.end(), [&](const std::string& reference) {
    return any_other_mentions(files, name, reference);
  });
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
    const bool taken = name == file.filename() || name == sources.main_file;
    if (fits && !taken && entry.is_regular_file()) unused.push_back(name);
  }
  std::sort(unused.begin(), unused.end());
  for (;;) {
    const auto used = std::find_if(unused.begin(), unused.end(), [&](const fs::path& name) {
      return is_used_by(sources.files, name, language.family);
    });
    if (used == unused.end()) return;
    sources.files.push_back(read_member(folder, *used, language));
    sources.files.back().compiled = false;
    unused.erase(used);
  }
}

/// Names each file after its public class, and picks the class to start.
void arrange_java(Sources& sources) {
  int best = -1;
  for (SourceFile& file : sources.files) {
    const JavaOutline outline = outline_java(file.text);
    constexpr std::size_t longest_class_name = 240;
    if (outline.public_class && outline.public_class->size() <= longest_class_name) {
      file.name.copy = fs::path(file.name.copy).replace_filename(*outline.public_class + ".java");
    } else if (sources.files.size() == 1) {
      file.name.copy = "Main.java";
    }
    for (const std::string& name : outline.main_classes) {
      const std::string simple = name.substr(name.rfind('.') + 1);
      const int rank = (simple == "Main" ? 4 : 0) + (simple == outline.public_class ? 2 : 0) +
                       (simple == fs::path(file.name.original).stem().string() ? 1 : 0);
      if (rank <= best) continue;
      best = rank;
      sources.main_class = name;
    }
  }
}

/// The first language that covers every source in the folder.
const Language& language_of_folder(const fs::path& folder, const std::vector<fs::path>& files,
                                   const Config& config) {
  std::vector<fs::path> sources;
  Words found;
  for (const fs::path& file : files) {
    const Language* language = config.by_extension(file);
    if (language == nullptr) continue;
    sources.push_back(file);
    if (!has_word(found, language->name)) found.push_back(language->name);
  }
  if (found.empty()) {
    refuse_submission(folder, "is a folder without source files. Name a program's file instead");
  }
  if (found.size() == 1) return config.named(found.front());
  for (const std::string& name : found) {
    const Language& language = config.named(name);
    const auto covered = [&](const fs::path& file) {
      return has_word(language.extensions, file.extension().string());
    };
    if (std::all_of(sources.begin(), sources.end(), covered)) return language;
  }
  refuse_submission(folder, fmt::format("holds sources in several languages ({}). Name one file, "
                                        "or choose with --language",
                                        fmt::join(found, ", ")));
}

/// The file with a customary name, or else the only one that no other imports.
std::string main_file_of(const fs::path& folder, const Sources& sources) {
  Words candidates;
  for (const std::string_view stem : {"__main__", "main", "Main", "index"}) {
    for (const SourceFile& file : sources.files) {
      if (file.compiled && fs::path(file.name.copy).stem() == stem) return file.name.copy;
    }
  }
  for (const SourceFile& file : sources.files) {
    const fs::path name = file.name.original;
    if (file.compiled && name.stem() != "__init__" &&
        !is_used_by(sources.files, name, sources.language->family)) {
      candidates.push_back(file.name.copy);
    }
  }
  if (candidates.size() == 1) return candidates.front();
  refuse_submission(folder, fmt::format("holds several sources. Call the one to start main{}",
                                        sources.language->extensions.front()));
}

bool needs_main_file(const Language& language) {
  if (language.family == Family::java) return false;
  const auto names_it = [](const Words& command) { return has_word(command, "{main}"); };
  return names_it(language.run) ||
         std::any_of(language.compile.begin(), language.compile.end(), names_it);
}

}  // namespace

Sources sources_from_text(const std::string& name, std::string_view text,
                          const Language& language) {
  // A plain name: the user's could pass for an option, or hide a module of the standard library.
  Sources sources{.language = &language, .main_file = "submission" + extension_for(name, language)};
  SourceFile file = decoded_file(sources.main_file, text, language);
  file.name.original = name;
  file.executable = language.run.front() == "{main}";
  sources.files.push_back(std::move(file));
  if (language.family == Family::java) arrange_java(sources);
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

Sources read_source_folder(const fs::path& folder, const Config& config,
                           const BuildOptions& options) {
  std::vector<fs::path> files = files_below(folder, options.from_package);
  const Language& language = options.language ? config.named(*options.language)
                                              : language_of_folder(folder, files, config);
  const auto is_source = [&](const fs::path& file) {
    return has_extension(file, language.extensions);
  };
  std::erase_if(files, [&](const fs::path& file) {
    return !is_source(file) && !has_extension(file, language.companions);
  });
  if (std::none_of(files.begin(), files.end(), is_source)) {
    refuse_submission(folder, fmt::format("holds no {} source file", language.name));
  }
  if (files.size() == 1) return read_source_file(folder / files.front(), language, {});
  check_size(folder, files);

  Sources sources{.language = &language};
  for (const fs::path& file : files) sources.files.push_back(read_member(folder, file, language));
  if (language.family == Family::java) arrange_java(sources);
  if (needs_main_file(language)) sources.main_file = main_file_of(folder, sources);
  if (language.family == Family::gcc) {
    // A source that another one includes is not a unit of its own.
    for (SourceFile& file : sources.files) {
      const std::string include = fmt::format("#include \"{}\"", file.name.original);
      if (any_other_mentions(sources.files, file.name.original, include)) file.compiled = false;
    }
  }
  return sources;
}

std::vector<SourceFile> read_scripted_folder(const fs::path& folder) {
  const std::vector<fs::path> names = files_below(folder, true);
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
