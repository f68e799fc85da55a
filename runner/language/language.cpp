#include "runner/language/language.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

std::string lower_extension(const std::filesystem::path& file) {
  std::string extension = file.extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

/// "python" for "python3.11".
std::string_view without_version(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789.") + 1);
}

/// The language that people mean by a name that is not a slip for ours.
std::optional<std::string> usual_meaning(std::string_view typed) {
  typed = without_version(typed);
  if (typed == "c++" || typed == "C++" || typed == "g++") return "cpp";
  if (typed == "js" || typed == "node" || typed == "nodejs") return "javascript";
  if (typed == "py") return "python";
  if (typed == "c#" || typed == "C#" || typed == "cs") return "csharp";
  if (typed == "golang") return "go";
  return std::nullopt;
}

}  // namespace

const Language& Config::named(std::string_view name) const {
  Words names;
  for (const Language& language : languages) {
    if (language.name == name) return language;
    names.push_back(language.name);
  }
  auto guess = usual_meaning(name);
  if (!guess) guess = closest_word(name, names);
  throw UsageError(
      fmt::format("unknown language '{}'.{} The languages are {}", printable_line(name),
                  guess ? fmt::format(" Did you mean '{}'?", *guess) : "", fmt::join(names, ", ")));
}

const Language* Config::by_extension(const std::filesystem::path& file) const {
  for (const std::string& extension : {file.extension().string(), lower_extension(file)}) {
    for (const Language& language : languages) {
      if (has_word(language.extensions, extension)) return &language;
    }
  }
  return nullptr;
}

const Language* Config::by_interpreter(std::string_view interpreter) const {
  for (const Language& language : languages) {
    // Only an interpreter that is handed the source itself: `java` is handed a class.
    const bool runs_source = language.dialect->host != Host::jvm && !language.extensions.empty();
    if (runs_source && without_version(language.run.front()) == without_version(interpreter)) {
      return &language;
    }
  }
  return nullptr;
}

bool has_extension(const std::filesystem::path& file, const Words& extensions) {
  return has_word(extensions, file.extension().string()) ||
         has_word(extensions, lower_extension(file));
}

}  // namespace gauntlet
