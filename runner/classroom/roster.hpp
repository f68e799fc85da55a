#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "runner/language/language.hpp"

namespace gauntlet {

/// One student's work.
struct Submission {
  std::string name;  ///< For a table. Unique in its roster.
  std::string path;  ///< For a report: as the user named it, or `class.zip/kim/main.cpp`.
  /// The file or folder to build. Empty when there is an `obstacle`.
  std::filesystem::path source;
  std::string obstacle;  ///< Why there is nothing to build, such as no source file. Safe to print.
  std::string student_id;          ///< The course site's, if the names of the files carry one.
  std::vector<std::string> notes;  ///< Such as which attempt counts. Safe to print.
  /// The same folder without programs that look like untouched starter files, if it has any.
  std::filesystem::path without_starters;
  std::string starters;            ///< Their names. Safe to print.
  std::filesystem::path exported;  ///< The file as the site named it, if it was the only one.
};

struct RosterOptions {
  std::string name_encoding;  ///< Of names that are not UTF-8. Empty for a guess, with a warning.
  std::vector<std::string> asked;  ///< Names of files that the assignment asks for.
};

struct Roster {
  /// In the order of the arguments, and by name within each: the same on every machine.
  std::vector<Submission> submissions;
  bool is_class = false;                 ///< False only for one argument that is a single file.
  bool has_folder_or_zip = false;        ///< Among the arguments.
  std::vector<std::string> warnings;     ///< What was passed over. Safe to print.
  std::shared_ptr<const void> unpacked;  ///< Keeps the content of zips on disk.
};

/// A file is one submission. A folder or zip is a class, with a file, a subfolder or a zip for
/// each student. UsageError for a missing path, a class with nobody in it, or an unsafe zip.
Roster read_roster(const std::vector<std::filesystem::path>& arguments, const Config& config,
                   const RosterOptions& options = {});

/// A file or folder taken as one program, whatever it holds.
Submission lone_submission(const std::filesystem::path& path);

/// Whether one of a class can be meant by `--language`: false when its files say that it is in a
/// language of another kind, as C is for `pypy`.
bool may_be_written_in(const Language& language, const std::filesystem::path& source,
                       const Config& config);

/// A hash of the bytes of a submission's files, whatever they are called. Empty if it has none.
std::string bytes_digest(const Submission& submission);

/// A hash of the names and bytes of a submission's files, wherever they were unpacked.
std::string content_digest(const Submission& submission);

}  // namespace gauntlet
