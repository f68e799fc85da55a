#include "runner/classroom/names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <regex>
#include <set>

namespace gauntlet {
namespace {

/// "Kim Minsu_123_assignsubmission_file_main.cpp", or a folder named without the last part.
std::optional<SiteName> moodle_name(std::string_view name) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view owner = name.substr(0, at);
  const std::size_t plugin_end = name.find('_', at + mark.size());
  const auto file = plugin_end == std::string_view::npos ? "" : name.substr(plugin_end + 1);
  const std::size_t id_at = owner.rfind('_');
  return SiteName{.student = std::string(owner.substr(0, id_at)),
                  .id = std::string(id_at == std::string_view::npos ? "" : owner.substr(id_at + 1)),
                  .owner = std::string(owner),
                  .file = std::string(file)};
}

/// "Homework_mkim_attempt_2024-03-01-10-20-30_main.cpp", or the receipt "..._2024-...-30.txt".
std::optional<SiteName> blackboard_name(std::string_view name) {
  constexpr std::string_view mark = "_attempt_20";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  const std::size_t end = name.find_first_not_of("0123456789-", at + mark.size());
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view head = name.substr(0, at);
  const std::string user(head.substr(head.rfind('_') + 1));
  const std::size_t time_at = at + mark.size() - 2;
  return SiteName{.student = user,
                  .id = user,
                  .owner = std::string(head),
                  .file = std::string(name[end] == '_' ? name.substr(end + 1) : ""),
                  .attempt = std::string(name.substr(time_at, end - time_at))};
}

/// "kimminsu_123_456_main.cpp" or "anon_aB3xQ_456_main.cpp", perhaps with "LATE" before the id.
/// A text or a link that was handed in has no number: "kimminsu_123_text.html".
std::optional<SiteName> canvas_name(std::string_view name) {
  static const std::regex form(R"((?:(?:LATE_)?anon_([[:alnum:]]{5})|(.+?)_(?:LATE_|late_)?(\d+)))"
                               R"(_(?:(\d+)_(.*)|(text|link)\.html))");
  std::match_results<std::string_view::const_iterator> parts;
  if (!std::regex_match(name.begin(), name.end(), parts, form)) return std::nullopt;
  const std::string id = parts[parts[1].matched ? 1 : 3];
  const std::string student = parts[1].matched ? "anon_" + id : parts[2].str();
  return SiteName{.student = student,
                  .id = id,
                  .owner = student + "_" + id,
                  .file = parts[5],
                  .upload = parts[4].matched ? parts[4].str() : parts[6].str() + id};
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
  const bool anonymous = !students.empty() && students.begin()->starts_with("anon_");
  return (students.size() > 1 || anonymous) && uploads.size() * 2 > names.size();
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

std::string without_copy_number(const std::string& file) {
  static const std::regex number(R"((.)(?:-\d{1,2}| ?\(\d{1,2}\))(\.[^.]+)$)");
  return std::regex_replace(file, number, "$1$2");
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
