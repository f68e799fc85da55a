#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/language/language.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/yaml.hpp"

namespace gauntlet {
namespace {

int whole_number_in(const Yaml* node, int least, int most) {
  if (node == nullptr) return least;
  const double number = node->number(least, most);
  if (number != std::floor(number)) node->refuse("expected a whole number");
  return static_cast<int>(number);
}

/// A list of words, or a line of them.
Words words_in(const Yaml& node) {
  return node.items.empty() ? split_words(node.text()) : node.words();
}

Words settings_in(const Yaml& node) {
  const char* home = std::getenv("HOME");
  Words settings = words_in(node);
  for (std::string& setting : settings) {
    if (home != nullptr) setting = replaced(setting, "=~/", fmt::format("={}/", home));
  }
  return settings;
}

Words command_in(const Yaml& node) {
  const Words blanks = {"{sources}",      "{main}",      "{folder}",
                        "{installation}", "{libraries}", "{stack_kib}",
                        "{memory_mib}",   "{heap_mib}",  "{most_heap_mib}"};
  if (!node.members.empty()) node.refuse("put the command in quotes, as it starts with a brace");
  Words words = split_words(node.text());
  if (words.empty()) node.refuse("the command is empty");
  for (const std::string& word : words) {
    const bool is_blank = word.starts_with('{') && word.ends_with('}') && !mentions(word, " ");
    if (is_blank && !has_word(blanks, word.substr(0, word.find('}') + 1))) {
      node.refuse(
          fmt::format("{} is not one of {}", printable_line(word), fmt::join(blanks, ", ")));
    }
  }
  return words;
}

/// One command, or a list of them.
std::vector<Words> commands_in(const Yaml& node) {
  if (!node.scalar.empty() || !node.members.empty()) return {command_in(node)};
  std::vector<Words> commands;
  commands.reserve(node.items.size());
  for (const Yaml& command : node.items) commands.push_back(command_in(command));
  return commands;
}

/// The factor and the extra amount of an allowance.
std::pair<int, int> allowance_in(const Yaml& node, const std::string& extra) {
  node.allow_only({"factor", extra});
  return {whole_number_in(node.find("factor"), 1, 100),
          whole_number_in(node.find(extra), 0, 100'000)};
}

Words extensions_in(const Yaml& node) {
  Words extensions = words_in(node);
  for (const std::string& extension : extensions) {
    if (!extension.starts_with('.')) node.refuse("an extension starts with a dot");
  }
  return extensions;
}

const Dialect* dialect_in(const Yaml& node) {
  Words names;
  for (const Dialect* dialect : dialects()) names.emplace_back(dialect->name);
  return dialects()[node.one_of(names)];
}

void read_key(const Yaml& node, Language& language) {
  const std::string& key = node.key;
  if (key == "family") language.dialect = dialect_in(node);
  if (key == "package") language.package = node.text();
  if (key == "extensions") language.extensions = extensions_in(node);
  if (key == "companions") language.companions = extensions_in(node);
  if (key == "example") language.example = node.text();
  if (key == "compile") language.compile = commands_in(node);
  if (key == "sanitize") language.sanitize = commands_in(node);
  if (key == "run") language.run = command_in(node);
  if (key == "environment") language.environment = settings_in(node);
  if (key == "readable") language.readable = words_in(node);
  if (key == "processes") language.processes = node.boolean();
  if (key == "compile_seconds") language.compile_time = node.seconds();
  if (key == "time") {
    const auto [factor, extra] = allowance_in(node, "extra_seconds");
    language.allowance.time_factor = factor;
    language.allowance.extra_time = std::chrono::seconds(extra);
  }
  if (key == "memory") {
    const auto [factor, extra] = allowance_in(node, "extra_mib");
    language.allowance.memory_factor = factor;
    language.allowance.extra_memory = mebibytes(extra);
  }
}

/// Each row adds a language of `dialect`, or changes just those keys of a known one that it has.
void read_rows(const Yaml& rows, const Dialect& dialect, std::vector<Language>& table) {
  for (const Yaml& row : rows.map()) {
    row.allow_only({"like", "family", "package", "extensions", "companions", "compile",
                    "compile_seconds", "sanitize", "run", "environment", "readable", "processes",
                    "time", "memory", "example"});
    Words names;
    for (const Language& known : table) names.push_back(known.name);
    const std::size_t place = std::ranges::find(names, row.key) - names.begin();
    if (place == table.size()) table.push_back({.dialect = &dialect});

    Language& language = table[place];
    if (const Yaml* like = row.find("like")) language = table[like->one_of(names)];
    language.name = row.key;
    for (const Yaml& node : row.members) read_key(node, language);
    if (language.run.empty()) row.refuse("a language needs a 'run' command");
  }
}

}  // namespace

std::optional<std::filesystem::path> user_folder(const char* variable, std::string_view in_home) {
  // The XDG specification says to ignore a relative path.
  const auto absolute = [](const char* value) { return value != nullptr && value[0] == '/'; };
  if (const char* base = std::getenv(variable); absolute(base)) {
    return std::filesystem::path(base) / "gauntlet";
  }
  if (const char* home = std::getenv("HOME"); absolute(home)) {
    return std::filesystem::path(home) / in_home / "gauntlet";
  }
  return std::nullopt;
}

Config load_config() {
  Config config;
  Digest digest;
  for (const Dialect* dialect : dialects()) {
    read_rows(parse_yaml(dialect->rows, dialect->name), *dialect, config.languages);
    digest.add(dialect->rows);
  }
  const auto folder = user_folder("XDG_CONFIG_HOME", ".config");
  std::error_code absent;
  const bool has_file = folder && std::filesystem::exists(*folder / "config.yaml", absent);
  const std::string text = has_file ? read_text(*folder / "config.yaml") : "";
  config.fingerprint = digest.add(text).hex();

  const Yaml root = parse_yaml(text, folder.value_or("") / "config.yaml");
  if (root.members.empty()) return config;
  const Yaml* version = root.find("version");
  if (version == nullptr) root.refuse("it must start with 'version: 1'");
  if (version->text() != "1") version->refuse("this gauntlet reads only version 1");
  root.allow_only({"version", "cache_mib", "languages"});
  if (const Yaml* size = root.find("cache_mib")) {
    config.cache_size = mebibytes(whole_number_in(size, 0, 1'000'000));
  }
  if (const Yaml* rows = root.find("languages"))
    read_rows(*rows, other_dialect(), config.languages);
  return config;
}

}  // namespace gauntlet
