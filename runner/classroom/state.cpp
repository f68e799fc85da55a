#include "runner/classroom/state.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/result/codec.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr int state_version = 2;
constexpr std::string_view version_file = "gauntlet-state";
constexpr std::string_view version_label = "gauntlet state ";
constexpr std::string_view upgraded_file = "upgraded-from-1";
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
std::string seal_of(std::string_view key, std::string_view json, int version) {
  return fmt::format("{}{} {}", version_label, version, Digest().add(key).add(json).hex());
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
  if (version == 1) write_file(folder_ / upgraded_file, "");
  has_version_one_ = fs::exists(folder_ / upgraded_file, ignored);
  if (version != state_version) {
    write_file(folder_ / version_file, fmt::format("{}{}\n", version_label, state_version));
  }
}

std::optional<std::string> StateFolder::sealed_text(std::string_view key, int version) const {
  try {
    const std::string text = read_file(file_for(key), largest_result);
    const std::size_t line_end = text.find('\n');
    if (line_end == std::string::npos) return std::nullopt;
    std::string json = text.substr(line_end + 1);
    if (text.compare(0, line_end, seal_of(key, json, version)) != 0) return std::nullopt;
    return json;
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

std::optional<Record> StateFolder::find(std::string_view student) const {
  const auto text = sealed_text(student, state_version);
  if (!text) return std::nullopt;
  const std::size_t line_end = text->find('\n');
  Record record{submission_from_json(text->substr(0, line_end))};
  Codec::decode(Json::parse(text->substr(line_end)), record);
  return record;
}

std::optional<SubmissionResult> StateFolder::find_version_one(std::string_view key) const {
  const auto text = sealed_text(key, 1);
  return text ? std::optional(submission_from_json(*text)) : std::nullopt;
}

void StateFolder::save(std::string_view student, const Record& record) const {
  if (!record.result.finished || record.result.verdict == Verdict::judge_error) return;
  const std::string json =
      fmt::format("{}\n{}\n", submission_to_json(record.result), one_line(Codec::encode(record)));
  write_file(file_for(student), fmt::format("{}\n{}", seal_of(student, json, state_version), json));
}

const CaseResult* Record::known(const std::string& case_name, const Grounds& now) const {
  const auto before = grounds.cases.find(case_name);
  if (grounds.files != now.files || grounds.judging != now.judging ||
      before == grounds.cases.end() || before->second != now.cases.at(case_name)) {
    return nullptr;
  }
  for (const auto* list : {&reruns, &result.cases}) {
    const auto found = std::ranges::find(*list, case_name, &CaseResult::name);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

std::string Record::change_to(const Grounds& now, const SubmissionResult& fresh) const {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> reasons;
  if (grounds.files != now.files) reasons.emplace_back("the hand-in changed");
  if (grounds.judging != now.judging) reasons.emplace_back("the limits, checker or tools changed");
  std::vector<std::string> tests;
  for (const CaseResult& test : fresh.cases) {
    const auto old = std::ranges::find(result.cases, test.name, &CaseResult::name);
    const auto before = grounds.cases.find(test.name);
    const std::string name = printable_line(test.name);
    if (before == grounds.cases.end()) {
      tests.push_back(fmt::format("test {} is new ({})", name, code_of(test.verdict)));
    } else if (old != result.cases.end() && old->verdict != test.verdict) {
      tests.push_back(
          fmt::format("test {} {} ({} to {})", name,
                      before->second == now.cases.at(test.name) ? "was rerun" : "changed",
                      code_of(old->verdict), code_of(test.verdict)));
    }
  }
  for (const auto& [name, hash] : grounds.cases) {
    if (!now.cases.contains(name)) tests.push_back("test " + printable_line(name) + " is gone");
  }
  if (tests.size() > most_named + 1) {
    tests[most_named] = fmt::format("and {} more", tests.size() - most_named);
    tests.resize(most_named + 1);
  }
  reasons.insert(reasons.end(), tests.begin(), tests.end());
  if (reasons.empty() || result.max_points != fresh.max_points) {
    reasons.emplace_back(grounds.marking == now.marking ? "the tests changed"
                                                        : "the points changed");
  }
  return fmt::to_string(fmt::join(reasons, "; "));
}

fs::path StateFolder::file_for(std::string_view key) const {
  return folder_ / (Digest().add(key).hex() + ".result");
}

bool is_state_folder(const fs::path& folder) { return stated_version(folder).has_value(); }

}  // namespace gauntlet
