#include "runner/classroom/names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

namespace gauntlet {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Takes an id such as "12345_" off the front of `text`.
bool take_site_id(std::string_view& text) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits == std::string_view::npos || text[digits] != '_') return false;
  text.remove_prefix(digits + 1);
  return true;
}

/// "Kim Minsu_123_assignsubmission_file_main.cpp", or a folder named without the last part.
std::optional<SiteName> moodle_name(std::string_view name) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view owner = name.substr(0, at);
  const std::size_t plugin_end = name.find('_', at + mark.size());
  const auto file = plugin_end == std::string_view::npos ? "" : name.substr(plugin_end + 1);
  return SiteName{std::string(owner.substr(0, owner.rfind('_'))), std::string(owner),
                  std::string(file)};
}

/// "Homework_mkim_attempt_2024-03-01-10-20-30_main.cpp", or the receipt "..._2024-...-30.txt".
std::optional<SiteName> blackboard_name(std::string_view name) {
  constexpr std::string_view mark = "_attempt_20";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::size_t end = name.find_first_not_of("0123456789-", at + mark.size());
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view head = name.substr(0, at);
  return SiteName{std::string(head.substr(head.rfind('_') + 1)), std::string(name.substr(0, end)),
                  std::string(name[end] == '_' ? name.substr(end + 1) : "")};
}

/// "kimminsu_123_456_main.cpp" or "kimminsu_LATE_123_456_main.cpp".
std::optional<SiteName> canvas_name(std::string_view name) {
  const std::size_t student_end = name.find('_');
  if (student_end == 0 || student_end == std::string_view::npos) return std::nullopt;
  std::string_view rest = name.substr(student_end + 1);
  if (!take_prefix(rest, "LATE_")) take_prefix(rest, "late_");
  if (!take_site_id(rest)) return std::nullopt;
  const std::string_view owner = name.substr(0, name.size() - rest.size() - 1);
  const std::string_view upload = rest.substr(0, rest.find('_'));
  if (!take_site_id(rest)) return std::nullopt;
  return SiteName{std::string(name.substr(0, student_end)), std::string(owner), std::string(rest),
                  std::string(upload)};
}

/// Most entries have Canvas's form, no two share a file's number, and students' names differ.
bool is_canvas_export(const std::vector<std::optional<SiteName>>& names) {
  std::set<std::string> students;
  std::set<std::string> uploads;
  for (const std::optional<SiteName>& name : names) {
    if (!name || name->upload.empty()) continue;
    if (!uploads.insert(name->upload).second) return false;
    students.insert(name->student);
  }
  return students.size() > 1 && uploads.size() * 2 > names.size();
}

}  // namespace

std::optional<SiteName> read_site_name(std::string_view name) {
  for (const auto read : {moodle_name, blackboard_name, canvas_name}) {
    if (auto site_name = read(name)) return site_name;
  }
  return std::nullopt;
}

std::vector<std::optional<SiteName>> read_site_names(const std::vector<std::string>& names) {
  std::vector<std::optional<SiteName>> read(names.size());
  std::transform(names.begin(), names.end(), read.begin(), read_site_name);
  if (is_canvas_export(read)) return read;
  for (std::optional<SiteName>& name : read) {
    if (name && !name->upload.empty()) name.reset();
  }
  return read;
}

bool is_paperwork(std::string_view name) {
  std::string lower(name);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  constexpr std::array stems{"readme", "license", "makefile", "notes", "index"};
  constexpr std::array endings{".csv", ".tsv",  ".xls", ".xlsx", ".ods", ".json",
                               ".xml", ".yaml", ".log", ".in",   ".ans"};
  return std::find(stems.begin(), stems.end(), lower.substr(0, lower.find('.'))) != stems.end() ||
         std::any_of(endings.begin(), endings.end(),
                     [&](const char* ending) { return lower.ends_with(ending); });
}

}  // namespace gauntlet
