#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runner/process/text_file.hpp"

namespace gauntlet {

/// A value in a YAML file that knows where it stands, so that each complaint can say so.
/// Every reading of it as the wrong type throws UsageError.
struct Yaml {
  std::string place;  ///< "problem.yaml, line 3".
  std::string key;    ///< Empty unless it is a member of a map.
  std::string scalar;
  std::vector<Yaml> items;    ///< Of a list.
  std::vector<Yaml> members;  ///< Of a map, in the file's order.

  /// Null when there is no such member, or it has no value.
  const Yaml* find(std::string_view name) const;
  const std::vector<Yaml>& map() const;
  const std::string& text() const;
  bool boolean() const;
  double number(double least, double most) const;
  std::chrono::milliseconds seconds() const;
  Bytes size_in_mebibytes() const;
  /// A relative path that stays inside its folder.
  std::filesystem::path inner_path() const;
  /// A list's items, or the words of a string.
  std::vector<std::string> words() const;
  /// The place of this value among `choices`.
  std::size_t one_of(const std::vector<std::string>& choices) const;

  /// Refuses a member that is not `known`.
  void allow_only(const std::vector<std::string>& known) const;
  /// Refuses a member that looks like a slip for a `known` one, and only warns of the rest: other
  /// tools add their own.
  void refuse_slips(const std::vector<std::string>& known, Warnings& warnings) const;
  /// Adds a warning for each member that is not `known`.
  void note_unknown(const std::vector<std::string>& known, Warnings& warnings) const;
  [[noreturn]] void refuse(std::string_view reason) const;
};

/// Parses a document whose top is a map, or nothing. `file` names it in messages.
Yaml parse_yaml(std::string_view text, const std::filesystem::path& file);

/// As `parse_yaml`; a file that does not exist is an empty map.
Yaml read_yaml(const std::filesystem::path& file);

/// `text` as a YAML string, in quotes.
std::string yaml_quoted(const std::string& text);

}  // namespace gauntlet
