#include "runner/process/text_file.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {

std::string shown(const std::filesystem::path& path) { return printable_line(path.string(), 400); }

std::string read_text(const std::filesystem::path& file, Bytes limit) {
  if (!std::filesystem::is_regular_file(file)) return "";
  try {
    return tidy_text(read_file(file, limit)).text;
  } catch (const IllegalInput& error) {
    throw UsageError(fmt::format("{}: {}", shown(file), error.what()));
  }
}

}  // namespace gauntlet
