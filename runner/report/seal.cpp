#include "runner/report/seal.hpp"

#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view seal_mark = "gauntlet-";
constexpr std::size_t seal_digits = 12;
constexpr Bytes largest_report = mebibytes(512);

std::string seal_for(std::string_view before, std::string_view after) {
  return std::string(seal_mark) + Digest().add(before).add(after).hex().substr(0, seal_digits);
}

}  // namespace

std::string sealed(std::string text, std::string_view closing) {
  text += seal_for(text, closing);
  return text += closing;
}

bool is_untouched_report(const std::filesystem::path& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return true;
  try {
    const std::string file = read_file(path, largest_report);
    const std::string_view text = file;
    const std::size_t at = text.rfind(seal_mark);
    if (at == std::string_view::npos) return text.empty();
    const std::string_view seal = text.substr(at, seal_mark.size() + seal_digits);
    return seal == seal_for(text.substr(0, at), text.substr(at + seal.size()));
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace gauntlet
