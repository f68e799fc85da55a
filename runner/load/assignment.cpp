#include "runner/load/assignment.hpp"

#include <fmt/format.h>

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A file goes by its own name, wherever it lies, and a folder by its name with all that it holds.
NamedFiles files_listed(const Yaml* list, const fs::path& folder) {
  NamedFiles files;
  for (const std::string& word : list ? list->words() : Words{}) {
    const fs::path path =
        (folder / Yaml{list->place, list->key, word}.inner_path() / "").parent_path();
    if (!fs::exists(path)) list->refuse(fmt::format("there is no {}", shown(path)));
    for (const fs::path& file : fs::is_directory(path) ? files_below(path) : Paths{path}) {
      if (!lies_within(file, folder)) {
        list->refuse(
            fmt::format("{} is a link that leaves the folder. Copy the file", shown(file)));
      }
      if (!files.emplace(file.lexically_relative(path.parent_path()), file).second) {
        list->refuse(fmt::format("two files are called {}", shown(file.filename())));
      }
    }
  }
  return files;
}

}  // namespace

Paths read_assignment(const Yaml& settings, const fs::path& folder, SubmissionRules& rules) {
  if (const Yaml* entry = settings.find("entry")) rules.entry = entry->inner_path();
  rules.data_files = files_listed(settings.find("data_files"), folder);
  NamedFiles provided = files_listed(settings.find("provided_files"), folder);
  if (!provided.empty()) rules.included.try_emplace("");
  for (auto& [language, files] : rules.included) files.insert(provided.begin(), provided.end());
  Paths named;
  for (const NamedFiles* files : {&provided, &rules.data_files}) {
    for (const auto& [name, file] : *files) named.push_back(file);
  }
  return named;
}

}  // namespace gauntlet
