#include "runner/toolchain/sources.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/files.hpp"
#include "runner/toolchain/decode.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/toolchain/litter.hpp"
#include "runner/toolchain/neighbours.hpp"
#include "runner/toolchain/recognise.hpp"
#include "runner/toolchain/starts.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A student's link could point at a classmate's work, so only a problem package's are followed.
NamedFiles readable_files(const fs::path& folder, bool follow_links) {
  NamedFiles files;
  for (const fs::path& name : project_files(folder)) {
    const fs::path file = folder / name;
    if (!fs::is_symlink(file) || (follow_links && fs::is_regular_file(file))) files[name] = file;
  }
  return files;
}

[[noreturn]] void refuse_several(const fs::path& folder, const Words& names) {
  refuse_submission(folder, fmt::format("holds several programs: {}. Keep one, or name its file",
                                        printable_line(fmt::to_string(fmt::join(names, ", ")))));
}

void check_files(const fs::path& program, const NamedFiles& files) {
  Bytes total;
  for (const auto& [name, file] : files) total.count += fs::file_size(file);
  check_size(program, files.size(), total);
}

std::string read_source(const fs::path& file) {
  return decode_source(read_file(file, largest_sources));
}

/// Tools tell a source's language by its extension, so `.PY` and `.txt` must go.
std::string with_extension(fs::path file, const fs::path& own, const Language& language) {
  if (language.extensions.empty()) return file;
  const bool fits = has_word(language.extensions, own.extension().string());
  return file.replace_extension(fits ? own.extension().string() : language.extensions.front());
}

/// It gets a plain name: the user's could pass for an option, or hide a standard module.
Sources lone_source(const std::string& name, std::string text, const Language& language) {
  return {&language,
          {{.name = {with_extension("submission", name, language), name},
            .text = std::move(text),
            .executable = language.run.front() == "{main}"}}};
}

void arrange(Sources& sources) {
  const Dialect& dialect = *sources.language->dialect;
  for (SourceFile& file : sources.files) {
    const int line = mask_foreign_comments(file.text, dialect);
    if (line == 0) continue;
    sources.notes.push_back(fmt::format(
        "{}, line {}, has text that is not UTF-8, and is used byte for byte. If it is meant to "
        "match text in UTF-8, or is rejected, save the file as UTF-8.",
        printable_line(file.name.original), line));
  }
  if (dialect.arrange != nullptr) dialect.arrange(sources);
}

Sources completed(Sources sources, const fs::path& source, const BuildOptions& options) {
  if (options.from_package || (options.with_neighbours && !fs::is_directory(source))) {
    add_neighbours(source, options, sources);
  }
  for (const auto& [name, file] : options.data_files) sources.data[name] = Content::of_file(file);
  arrange(sources);
  return sources;
}

NamedFiles extras_for(const Language& language, const BuildOptions& options) {
  for (const std::string& key : {language.name, std::string()}) {
    if (options.extra_files.contains(key)) return options.extra_files.at(key);
  }
  return {};
}

/// The sources among `files`: those in the language that was asked for, or else in any.
std::vector<Unit> read_units(const fs::path& program, NamedFiles files, const Language* asked,
                             const Config* config) {
  const auto language_of = [&](const std::string& name) {
    if (asked == nullptr) return config->by_extension(name);
    return has_extension(name, asked->extensions) ? asked : nullptr;
  };
  std::erase_if(files, [&](const auto& file) { return language_of(file.first) == nullptr; });
  check_files(program, files);
  std::vector<Unit> units;
  units.reserve(files.size());
  for (const auto& [name, file] : files) {
    units.push_back(unit_of(name, read_source(file), *language_of(name)));
  }
  return units;
}

/// Joins the extra files to the program's own, in the folder where it seems to start.
void add_extras(const fs::path& program, const BuildOptions& options, NamedFiles& files,
                std::vector<Unit>& units) {
  const Selection guess(units, options.entry);
  const Language& language = guess.language();
  const fs::path beside = guess.start().name.parent_path();
  NamedFiles extras;
  for (const auto& [name, file] : extras_for(language, options)) {
    files[beside / name] = extras[beside / name] = file;
  }
  std::erase_if(units, [&](const Unit& unit) { return extras.contains(unit.name); });
  for (Unit& unit : read_units(program, extras, &language, nullptr)) {
    unit.is_extra = true;
    unit.is_test = false;
    units.push_back(std::move(unit));
  }
}

/// One program out of `files`, of which `units` are the sources.
Sources assemble(const fs::path& program, NamedFiles files, std::vector<Unit> units,
                 const BuildOptions& options) {
  add_extras(program, options, files, units);
  const Selection selection(units, options.entry);
  if (const Words names = selection.undecided(); !names.empty()) refuse_several(program, names);
  const Language& language = selection.language();
  const std::string start = selection.start().name;

  Sources sources{.language = &language};
  const NamedFiles extras = extras_for(language, options);
  std::erase_if(files, [&](const auto& file) {
    if (has_extension(file.first, language.companions)) return false;
    if (has_extension(file.first, language.extensions)) return false;
    const auto is_it = [&](const auto& extra) { return extra.second == file.second; };
    if (options.from_package || std::ranges::any_of(extras, is_it)) {
      sources.data[file.first] = Content::of_file(file.second);
    }
    return true;
  });
  // A tool that is given one file reads no other unless it is needed.
  const auto lists_all = [](const Words& command) { return has_word(command, "{sources}"); };
  for (const Unit& unit : units) {
    if (std::ranges::any_of(language.compile, lists_all) && selection.leaves_out(unit)) {
      files.erase(unit.name);
    }
  }
  check_files(program, files);

  for (const auto& [name, file] : files) {
    const bool compiled = !has_extension(name, language.companions);
    const std::string copy = compiled ? with_extension(name, name, language) : name;
    sources.files.insert(
        name == start ? sources.files.begin() : sources.files.end(),
        {.name = {copy, name}, .text = read_source(file), .compiled = compiled, .path = file});
  }
  if (files.size() == 1) {
    fs::path copy = sources.main_file();
    sources.files.front().name.copy =
        copy.replace_filename(with_extension("submission", start, language));
  }
  if (std::string choice = selection.description(); !choice.empty()) {
    sources.notes.push_back(std::move(choice));
  }
  return completed(std::move(sources), program, options);
}

/// The name that a lone file takes among extra files: the one that they ask for and lack, or else
/// the entry's, or else its own.
std::string name_among(const NamedFiles& extras, const fs::path& file, const Language& language,
                       const BuildOptions& options) {
  std::set<std::string> lacking;
  for (const Unit& extra : read_units(file, extras, &language, nullptr)) {
    for (const fs::path name : extra.outline.uses) {
      const std::string plain = name.lexically_normal();
      if (!mentions(plain, "/") && has_extension(plain, language.extensions) &&
          !extras.contains(plain) && !has_word(language.dialect->standard_modules, plain)) {
        lacking.insert(plain);
      }
    }
  }
  const std::string own = with_extension(file.filename(), file, language);
  if (lacking.size() == 1) return *lacking.begin();
  if (has_extension(options.entry, language.extensions) && !extras.contains(options.entry)) {
    return options.entry;
  }
  return extras.contains(own) ? with_extension("submission", file, language) : own;
}

}  // namespace

void check_size(const fs::path& program, std::size_t files, Bytes size) {
  if (files <= most_source_files && size <= largest_sources) return;
  refuse_submission(program, fmt::format("holds more than the {} files or {} of sources that one "
                                         "program may have",
                                         most_source_files, describe(largest_sources)));
}

Sources sources_from_text(const std::string& name, std::string_view text,
                          const Language& language) {
  Sources sources = lone_source(name, std::string(text), language);
  arrange(sources);
  return sources;
}

Sources read_source_file(const fs::path& file, const Language& language,
                         const BuildOptions& options) {
  std::string text = read_source(file);
  if (text.find_first_not_of(" \t\n") == std::string::npos) {
    refuse_submission(file, "is empty. Save the program in it first");
  }
  const NamedFiles extras = extras_for(language, options);
  if (extras.empty() || language.extensions.empty()) {
    Sources sources = lone_source(file.filename(), std::move(text), language);
    sources.files.front().path = file;
    return completed(std::move(sources), file, options);
  }
  const std::string name = name_among(extras, file, language, options);
  Sources sources = assemble(file, {{name, file}}, {unit_of(name, text, language)}, options);
  for (SourceFile& source : sources.files) {
    if (source.path == file) source.name.original = file.filename();
  }
  return sources;
}

std::optional<fs::path> lone_program_in(const fs::path& folder, const Config& config) {
  const NamedFiles files = readable_files(folder, false);
  Words programs;
  for (const auto& [name, file] : files) {
    if (files.size() > 1 && config.by_extension(name) != nullptr) return std::nullopt;
    if (is_program_file(file, config)) programs.push_back(name);
  }
  if (programs.size() > 1) refuse_several(folder, programs);
  if (programs.empty()) return std::nullopt;
  return folder / programs.front();
}

Sources read_source_folder(const fs::path& folder, const Config& config,
                           const BuildOptions& options) {
  const NamedFiles files = readable_files(folder, options.from_package);
  const Language* asked = options.language ? &config.named(*options.language) : nullptr;
  std::vector<Unit> units = read_units(folder, files, asked, &config);
  if (units.empty()) {
    refuse_submission(folder,
                      asked != nullptr
                          ? fmt::format("holds no {} source file", asked->name)
                          : "is a folder without source files. Name a program's file instead");
  }
  return assemble(folder, files, std::move(units), options);
}

std::vector<SourceFile> read_scripted_folder(const fs::path& folder) {
  const NamedFiles files = readable_files(folder, true);
  check_files(folder, files);
  std::vector<SourceFile> sources;
  for (const auto& [name, file] : files) {
    std::string text = read_file(file, largest_sources);
    if (name == "build" || text.starts_with("#!")) text = decode_source(text);
    // A zip file keeps no run bits.
    sources.push_back({.name = {name, name}, .text = text, .executable = true, .path = file});
  }
  return sources;
}

}  // namespace gauntlet
