#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include "reference/embedded.hpp"
#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/toolchain/language.hpp"

namespace gauntlet {

EmbeddedFiles toolchain_files();

namespace {

constexpr int config_version = 1;
constexpr Bytes largest_config = mebibytes(1);

[[noreturn]] void refuse_node(const YAML::Node& node, const std::string& why) {
  throw YAML::Exception(node.Mark(), why);
}

std::string text_in(const YAML::Node& node) {
  if (!node.IsScalar()) {
    refuse_node(node, "expected text; put it in quotes if it starts with a brace");
  }
  return node.Scalar();
}

/// The position in `known` of the node's text.
std::size_t choice_in(const YAML::Node& node, const Words& known) {
  const std::string typed = text_in(node);
  const auto found = std::find(known.begin(), known.end(), typed);
  if (found != known.end()) return found - known.begin();
  const auto guess = closest_word(typed, known);
  refuse_node(node, guess ? fmt::format("unknown '{}'. Did you mean '{}'?", typed, *guess)
                          : fmt::format("'{}' is not one of {}", typed, fmt::join(known, ", ")));
}

void expect_keys(const YAML::Node& node, const Words& known) {
  if (!node.IsMap()) refuse_node(node, fmt::format("expected keys: {}", fmt::join(known, ", ")));
  for (const auto& entry : node) choice_in(entry.first, known);
}

int number_in(const YAML::Node& node, int least, int most) {
  int number = 0;
  if (!YAML::convert<int>::decode(node, number) || number < least || number > most) {
    refuse_node(node, fmt::format("expected a whole number from {} to {}", least, most));
  }
  return number;
}

/// A list of words, or a line of them.
Words words_in(const YAML::Node& node) {
  if (!node.IsSequence()) return split_words(text_in(node));
  Words words;
  for (const auto& word : node) words.push_back(text_in(word));
  return words;
}

Words command_in(const YAML::Node& node) {
  const Words blanks = {"{sources}", "{main}", "{folder}", "{stack_kib}", "{memory_mib}"};
  Words words = split_words(text_in(node));
  if (words.empty()) refuse_node(node, "the command is empty");
  for (const std::string& word : words) {
    const bool is_blank = word.starts_with('{') && word.ends_with('}') && !mentions(word, " ");
    if (is_blank && !has_word(blanks, word)) {
      refuse_node(node, fmt::format("{} is not one of {}", word, fmt::join(blanks, ", ")));
    }
  }
  return words;
}

/// One command, or a list of them.
std::vector<Words> commands_in(const YAML::Node& node) {
  if (!node.IsSequence()) return {command_in(node)};
  std::vector<Words> commands;
  for (const auto& command : node) commands.push_back(command_in(command));
  return commands;
}

/// The factor and the extra amount of an allowance.
std::pair<int, int> allowance_in(const YAML::Node& node, const std::string& extra) {
  expect_keys(node, {"factor", extra});
  return {node["factor"] ? number_in(node["factor"], 1, 100) : 1,
          node[extra] ? number_in(node[extra], 0, 100'000) : 0};
}

void read_commands(const YAML::Node& row, Language& language) {
  if (const auto node = row["compile"]) language.compile = commands_in(node);
  if (const auto node = row["sanitize"]) language.sanitize = commands_in(node);
  if (const auto node = row["run"]) language.run = command_in(node);
  if (const auto node = row["environment"]) language.environment = words_in(node);
  if (const auto node = row["readable"]) language.readable = words_in(node);
  if (const auto node = row["processes"]) {
    language.processes = choice_in(node, {"false", "true"}) == 1;
  }
  if (language.run.empty()) refuse_node(row, "a language needs a 'run' command");
}

void read_limits(const YAML::Node& row, Language& language) {
  if (const auto node = row["compile_seconds"]) {
    language.compile_time = std::chrono::seconds(number_in(node, 1, 3600));
  }
  if (const auto node = row["time"]) {
    const auto [factor, extra] = allowance_in(node, "extra_seconds");
    language.allowance.time_factor = factor;
    language.allowance.extra_time = std::chrono::seconds(extra);
  }
  if (const auto node = row["memory"]) {
    const auto [factor, extra] = allowance_in(node, "extra_mib");
    language.allowance.memory_factor = factor;
    language.allowance.extra_memory = mebibytes(extra);
  }
}

Words extensions_in(const YAML::Node& node) {
  Words extensions = words_in(node);
  for (const std::string& extension : extensions) {
    if (!extension.starts_with('.')) refuse_node(node, "an extension starts with a dot");
  }
  return extensions;
}

/// Adds a language, or changes just those keys of a known one that `row` has.
void read_language(const std::string& name, const YAML::Node& row, std::vector<Language>& table) {
  expect_keys(row, {"like", "family", "package", "extensions", "companions", "compile",
                    "compile_seconds", "sanitize", "run", "environment", "readable", "processes",
                    "time", "memory", "example"});
  Words names;
  for (const Language& known : table) names.push_back(known.name);
  const std::size_t place = std::find(names.begin(), names.end(), name) - names.begin();
  if (place == table.size()) table.emplace_back();

  Language& language = table[place];
  if (const auto node = row["like"]) language = table[choice_in(node, names)];
  language.name = name;
  if (const auto node = row["family"]) {
    const Words in_order = {"other", "gcc", "python", "java", "node", "rust"};
    language.family = static_cast<Family>(choice_in(node, in_order));
  }
  if (const auto node = row["package"]) language.package = text_in(node);
  if (const auto node = row["extensions"]) language.extensions = extensions_in(node);
  if (const auto node = row["companions"]) language.companions = extensions_in(node);
  if (const auto node = row["example"]) language.example = text_in(node);
  read_commands(row, language);
  read_limits(row, language);
}

void read_config(const std::string& text, Config& config) {
  const YAML::Node root = YAML::Load(text);
  if (root.IsNull()) return;
  config.fingerprint = Digest().add(config.fingerprint).add(text).hex();
  if (!root.IsMap() || !root["version"]) {
    refuse_node(root, fmt::format("it must start with 'version: {}'", config_version));
  }
  if (text_in(root["version"]) != std::to_string(config_version)) {
    refuse_node(root["version"],
                fmt::format("this gauntlet reads only version {}", config_version));
  }
  expect_keys(root, {"version", "cache_mib", "languages"});
  if (const auto node = root["cache_mib"]) {
    config.cache_size = mebibytes(number_in(node, 0, 1'000'000));
  }
  const YAML::Node rows = root["languages"];
  if (!rows || rows.IsNull()) return;
  if (!rows.IsMap()) refuse_node(rows, "expected a language's name, then its keys");
  for (const auto& row : rows) read_language(text_in(row.first), row.second, config.languages);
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
  read_config(std::string(content_of(toolchain_files(), "languages.yaml")), config);

  const auto folder = user_folder("XDG_CONFIG_HOME", ".config");
  std::error_code absent;
  if (!folder || !std::filesystem::exists(*folder / "config.yaml", absent)) return config;
  const std::filesystem::path file = *folder / "config.yaml";
  try {
    read_config(read_file(file, largest_config), config);
  } catch (const YAML::Exception& mistake) {
    throw UsageError(fmt::format("{}, line {}: {}", printable_line(file.string()),
                                 std::max(mistake.mark.line, 0) + 1, printable(mistake.msg)));
  }
  return config;
}

}  // namespace gauntlet
