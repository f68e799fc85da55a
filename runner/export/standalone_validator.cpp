#include "runner/export/standalone_validator.hpp"

#include <string>

#include "reference/text/text.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {

void add_format(FileSet& package, const std::filesystem::path& format_file) {
  const std::filesystem::path validators = "input_validators";
  const std::filesystem::path home = validators / "input_format";
  package["input.format"] = package[home / "input.format"] = {
      Content(tidy_text(Content::of_file(format_file).text()).text)};
  for (const auto& [path, content] : reader_sources()) {
    package[home / path] = {Content(std::string(content))};
  }
  for (const auto& [path, content] : exported_files()) {
    if (!path.starts_with("input_format/")) continue;
    package[validators / path] = {Content(std::string(content)), content.starts_with("#!")};
  }
}

}  // namespace gauntlet
