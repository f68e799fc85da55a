#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "runner/classroom/roster.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {

/// A file or folder in a class, which may have come out of a zip.
struct Entry {
  std::filesystem::path real;
  std::string shown;  ///< Its path for a report, which never leads through a temporary folder.
  std::string name;

  bool is_folder() const;
};

/// The entries of a class that belong to one student, under the names that the student gave them.
struct Pile {
  Submission student;  ///< With no source yet.
  std::vector<Entry> entries;
  bool renamed = false;  ///< By a course site.
};

/// The last part of `path` as composed UTF-8. A name that is not UTF-8 is read in `encoding`, or
/// else as Korean Windows saves it.
std::string readable_name(const std::filesystem::path& path, const std::string& encoding = {});

/// Turns what one student handed in into a file or folder to build, unpacking zips as it goes.
/// Which of a folder's files make the program is for the toolchain to say.
class HandinDesk {
 public:
  HandinDesk(const Config& config, RosterOptions options);

  /// What a folder holds apart from litter, by name.
  std::vector<Entry> entries_in(const Entry& folder);

  /// The folder that a class's zip unpacks to. UsageError for an unsafe or damaged one.
  Entry open_class_zip(const Entry& zip);

  /// Whatever is wrong with `pile` becomes the submission's obstacle, never an exception.
  Submission submission_of(const Pile& pile);

  /// Fills in `without_starters` for each of a class.
  void look_for_starters(std::vector<Submission>& submissions);

  bool recognises(const Entry& entry) const;
  /// Whether `entry` is a program or a zip, or a folder with one in it.
  bool holds_program(const Entry& entry) const;
  /// Those of `files` that could each be a whole program.
  std::vector<Entry> programs_among(const std::vector<Entry>& files) const;

  /// What was passed over within hand-ins. Safe to print.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// Keeps all that was unpacked on disk.
  std::shared_ptr<const void> unpacked() const { return scratch_; }

 private:
  std::filesystem::path new_folder();
  Entry open_student_zip(const Entry& zip);
  Entry gathered(std::vector<Entry> entries, Submission& submission);
  std::vector<Entry> project_entries(const Entry& folder) const;
  void find_program(Entry handin, Submission& submission);

  const Config& config_;
  RosterOptions options_;
  std::vector<std::string> warnings_;
  bool guessed_encoding_ = false;
  std::shared_ptr<TemporaryFolder> scratch_;
  int folders_made_ = 0;
  Bytes room_left_;  ///< For all the students' own zips together.
};

}  // namespace gauntlet
