#include "runner/classroom/state.hpp"

#include <charconv>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/result/json.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr int state_version = 1;
constexpr std::string_view version_file = "gauntlet-state";
constexpr std::string_view version_label = "gauntlet state ";
constexpr Bytes largest_result = mebibytes(256);

/// Nothing when the file is missing or damaged. Each result states its version too.
std::optional<int> stated_version(const fs::path& folder) {
  std::string text;
  try {
    text = read_file(folder / version_file, kibibytes(4));
  } catch (const UsageError&) {
    return std::nullopt;
  }
  if (!text.starts_with(version_label)) return std::nullopt;
  int version = 0;
  const auto parsed =
      std::from_chars(text.data() + version_label.size(), text.data() + text.size(), version);
  return parsed.ec == std::errc() ? std::optional(version) : std::nullopt;
}

/// A result's first line. It binds the rest of the file to the format's version and to its key.
std::string seal_of(std::string_view key, std::string_view json) {
  return fmt::format("{}{} {}", version_label, state_version, Digest().add(key).add(json).hex());
}

}  // namespace

StateFolder::StateFolder(fs::path folder) : folder_(std::move(folder)) {
  const std::string shown = printable_line(folder_.string());
  std::error_code ignored;
  if (fs::exists(folder_, ignored) && !fs::is_directory(folder_, ignored)) {
    throw UsageError(fmt::format("{} is a file. Give --state a folder.", shown));
  }
  const std::optional<int> version = stated_version(folder_);
  if (version > state_version) {
    throw UsageError(
        fmt::format("{} holds state of version {}, and this gauntlet reads version {}. Use the "
                    "newer gauntlet, or give --state another folder.",
                    shown, *version, state_version));
  }
  if (version != state_version) {
    write_file(folder_ / version_file, fmt::format("{}{}\n", version_label, state_version));
  }
}

std::optional<SubmissionResult> StateFolder::find(std::string_view key) const {
  try {
    const std::string text = read_file(file_for(key), largest_result);
    const std::size_t line_end = text.find('\n');
    if (line_end == std::string::npos) return std::nullopt;
    const std::string_view json = std::string_view(text).substr(line_end + 1);
    if (text.compare(0, line_end, seal_of(key, json)) != 0) return std::nullopt;
    return submission_from_json(json);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

void StateFolder::save(std::string_view key, const SubmissionResult& result) const {
  if (!result.finished || result.verdict == Verdict::judge_error) return;
  const std::string json = submission_to_json(result) + '\n';
  write_file(file_for(key), fmt::format("{}\n{}", seal_of(key, json), json));
}

fs::path StateFolder::file_for(std::string_view key) const {
  return folder_ / (Digest().add(key).hex() + ".result");
}

bool is_state_folder(const fs::path& folder) { return stated_version(folder).has_value(); }

}  // namespace gauntlet
