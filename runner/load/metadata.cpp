#include "runner/load/metadata.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/load/listing.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// Reads the words of `type` or `validation`.
void read_kinds(const Yaml* kinds, Metadata& metadata) {
  if (!kinds) return;
  const Yaml all{.scalar = fmt::format("{}", fmt::join(kinds->words(), " "))};
  for (const std::string& word : all.words()) {
    Yaml{kinds->place, kinds->key, word}.one_of({"pass-fail", "default", "custom", "interactive",
                                                 "multi-pass", "scoring", "score",
                                                 "submit-answer"});
    if (word == "submit-answer") refuse_problem(kinds->place, "is output-only (submit-answer)");
    if (word == "scoring" || word == "score") metadata.scored = true;
    if (word == "custom") metadata.custom_validation = true;
    if (word == "interactive") metadata.interactive = true;
    if (word == "multi-pass") metadata.most_passes = 2;
  }
}

void read_submission_limits(const Yaml& limits, SubmissionRules& rules) {
  if (const Yaml* value = limits.find("code"))
    rules.code = kibibytes(std::llround(value->number(1, 1 << 20)));
  if (const Yaml* value = limits.find("compilation_time")) rules.compile_time = value->seconds();
  if (const Yaml* value = limits.find("compilation_memory"))
    rules.compile_memory = value->size_in_mebibytes();
}

void read_limits(const Yaml& limits, Metadata& metadata) {
  limits.refuse_slips(
      {"time_limit", "time_multiplier", "time_multipliers", "time_safety_margin", "time_resolution",
       "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
       "validation_memory", "validation_output", "validation_passes", "generator_time",
       "visualizer_time"},
      metadata.warnings);
  if (const Yaml* value = limits.find("time_limit")) metadata.limits.time = value->seconds();
  if (const Yaml* value = limits.find("memory"))
    metadata.limits.memory = value->size_in_mebibytes();
  if (const Yaml* value = limits.find("output"))
    metadata.limits.output = value->size_in_mebibytes();
  if (const Yaml* value = limits.find("validation_time"))
    metadata.checker_limits.time = value->seconds();
  if (const Yaml* value = limits.find("validation_memory")) {
    metadata.checker_limits.memory = value->size_in_mebibytes();
  }
  if (const Yaml* value = limits.find("validation_output")) {
    metadata.checker_limits.output = value->size_in_mebibytes();
  }
  read_submission_limits(limits, metadata.rules);
  if (const Yaml* value = limits.find("validation_passes"); value && metadata.most_passes > 1) {
    metadata.most_passes = static_cast<int>(value->number(2, 1000));
  }
  if (const Yaml* value = limits.find("time_resolution")) {
    metadata.time_rule.resolution = value->seconds();
  }
  const Yaml* multipliers = limits.find("time_multipliers");
  if (const Yaml* value =
          multipliers ? multipliers->find("ac_to_time_limit") : limits.find("time_multiplier")) {
    metadata.time_rule.multiplier = value->number(1, 1000);
  }
}

void read_constants(const Yaml& constants, Metadata& metadata) {
  for (const Yaml& constant : constants.map()) {
    const Yaml* value = constant.members.empty() ? &constant : constant.find("value");
    if (!value) constant.refuse("a constant with variants needs a 'value'");
    metadata.constants["{{" + constant.key + "}}"] = value->text();
    metadata.constants["{{" + constant.key + ".value}}"] = value->text();
    for (const Yaml& variant : constant.members) {
      metadata.constants["{{" + constant.key + "." + variant.key + "}}"] = variant.text();
    }
  }
}

/// People or sources, which may be a string, a map with a name, or a list of either.
std::string names_in(const Yaml& value) {
  for (const Yaml& member : value.members) {
    if (member.key == "name" || member.key == "authors") return names_in(member);
  }
  std::vector<std::string> names;
  names.reserve(value.items.size());
  for (const Yaml& item : value.items) names.push_back(names_in(item));
  return names.empty() ? value.scalar : fmt::format("{}", fmt::join(names, ", "));
}

/// The value of `key = value` in an ini file, without its quotes.
std::string ini_value(const std::string& ini, std::string_view key) {
  std::istringstream lines(ini);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t equals = line.find('=');
    if (equals != std::string::npos && boost::trim_copy(line.substr(0, equals)) == key) {
      return boost::trim_copy_if(line.substr(equals + 1), boost::is_any_of(" \t'\""));
    }
  }
  return "";
}

void read_domjudge_files(const fs::path& folder, Metadata& metadata) {
  const fs::path ini_file = folder / "domjudge-problem.ini";
  const std::string ini = read_text(ini_file);
  if (!ini_value(ini, "special_run").empty() && !metadata.interactive) {
    refuse_problem(shown(ini_file), "is run by a script that only its judge holds (special_run)");
  }
  if (!ini_value(ini, "special_compare").empty() && !metadata.custom_validation) {
    refuse_problem(shown(ini_file), "has a checker that only its judge holds (special_compare)");
  }
  if (metadata.title.empty()) metadata.title = ini_value(ini, "name");

  const fs::path dot_file = folder / ".timelimit";
  for (const Yaml& limit : {Yaml{shown(ini_file), "timelimit", ini_value(ini, "timelimit")},
                            Yaml{shown(dot_file), "", boost::trim_copy(read_text(dot_file))}}) {
    if (!metadata.limits.time && !limit.scalar.empty()) metadata.limits.time = limit.seconds();
  }
}

void read_cms_task(const fs::path& folder, Metadata& metadata) {
  const Yaml task = read_yaml(folder / "task.yaml");
  if (!task.find("n_input") && !fs::is_directory(folder / "input")) return;
  if (const Yaml* value = task.find("time_limit")) metadata.limits.time = value->seconds();
  if (const Yaml* value = task.find("memory_limit"))
    metadata.limits.memory = value->size_in_mebibytes();
  for (const char* part : {"check", "cor", "sol"}) {
    for (const fs::path& file : entries_of(folder / part)) {
      if (file.stem() == "manager" || file.stem() == "grader") {
        refuse_problem(shown(file), "joins each submission to a manager or a grader");
      }
    }
  }
}

}  // namespace

std::chrono::milliseconds TimeRule::limit_for(std::chrono::microseconds slowest) const {
  const auto steps = static_cast<std::int64_t>(std::ceil(slowest * multiplier / resolution));
  return resolution * std::max<std::int64_t>(steps, 1);
}

std::string Metadata::with_constants(std::string text) const {
  for (const auto& [sequence, value] : constants) boost::replace_all(text, sequence, value);
  return text;
}

bool Metadata::ignores(const fs::path& file) const {
  const std::string name = file.filename();
  const auto is_allowed = [](char letter) {
    return std::isalnum(letter, std::locale::classic()) || letter == '_' || letter == '.' ||
           letter == '-';
  };
  return is_stated && (name.starts_with('-') || !std::ranges::all_of(name, is_allowed));
}

Paths Metadata::entries_in(const fs::path& folder, Warnings& told) const {
  Paths entries = entries_of(folder);
  std::erase_if(entries, [&](const fs::path& entry) {
    if (!ignores(entry)) return false;
    told.insert(shown(entry) +
                " is ignored, as on a judge. A name in a package has only a-z, A-Z, 0-9, _, . "
                "and -, and does not start with the last two.");
    return true;
  });
  return entries;
}

Metadata metadata_from(const Yaml& document) {
  Metadata metadata;
  if (const Yaml* version = document.find("problem_format_version")) {
    version->one_of({"legacy", "legacy-icpc", "2025-09", "2023-07", "2023-07-draft"});
    metadata.legacy = version->text().starts_with("legacy");
  }
  read_kinds(document.find("type"), metadata);
  read_kinds(document.find("validation"), metadata);
  document.refuse_slips({"problem_format_version",
                         "type",
                         "name",
                         "uuid",
                         "version",
                         "author",
                         "credits",
                         "source",
                         "source_url",
                         "license",
                         "rights_owner",
                         "limits",
                         "embargo_until",
                         "validation",
                         "validator_flags",
                         "grading",
                         "scoring",
                         "keywords",
                         "languages",
                         "allow_file_writing",
                         "constants"},
                        metadata.warnings);

  if (!metadata.legacy) metadata.time_rule.multiplier = 2;
  if (const Yaml* limits = document.find("limits")) read_limits(*limits, metadata);
  if (const Yaml* languages = document.find("languages"); languages && languages->scalar != "all") {
    for (const std::string& code : languages->words())
      metadata.rules.languages.push_back(own_language_name(code));
  }
  if (const Yaml* constants = document.find("constants")) read_constants(*constants, metadata);
  if (const Yaml* flags = document.find("validator_flags"))
    metadata.validator_flags = flags->words();
  if (const Yaml* name = document.find("name")) {
    const Yaml* english = name->members.empty() ? name : name->find("en");
    metadata.title = (english ? *english : name->members.front()).text();
  }
  for (const std::string key :
       {"author", "credits", "source", "source_url", "license", "rights_owner", "uuid"}) {
    const Yaml* value = document.find(key);
    const std::string names = value ? names_in(*value) : "";
    if (!names.empty()) metadata.credits[key == "credits" ? "author" : key] = names;
  }
  return metadata;
}

Metadata read_metadata(const fs::path& folder) {
  Metadata metadata = metadata_from(read_yaml(folder / "problem.yaml"));
  metadata.is_stated = fs::exists(folder / "problem.yaml");
  read_domjudge_files(folder, metadata);
  if (!metadata.is_stated) read_cms_task(folder, metadata);
  return metadata;
}

std::string own_language_name(const std::string& code) {
  if (code.starts_with("python3")) return "python";
  return code == "cppgmp" ? "cpp" : code == "cgmp" ? "c" : code;
}

void refuse_problem(std::string_view place, std::string_view what) {
  throw UsageError(fmt::format(
      "{}: this problem {}, which gauntlet does not support. Use this problem's own judge.", place,
      what));
}

}  // namespace gauntlet
