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

/// The last part of `path` as composed UTF-8, however it was saved.
std::string readable_name(const std::filesystem::path& path);

/// What a folder holds apart from litter, by name.
std::vector<Entry> entries_in(const Entry& folder);

/// Turns what one student handed in into a file or folder to build, unpacking zips as it goes.
/// Which of a folder's files make the program is for the toolchain to say.
class HandinDesk {
 public:
  explicit HandinDesk(const Config& config);

  /// The folder that a class's zip unpacks to. UsageError for an unsafe or damaged one.
  Entry open_class_zip(const Entry& zip);

  /// Whatever is wrong with `entries` becomes the submission's obstacle, never an exception.
  Submission submission_of(std::string student, const std::vector<Entry>& entries);

  bool recognises(const Entry& entry) const;
  /// Whether `entry` is a program or a zip, or a folder with one in it.
  bool holds_program(const Entry& entry) const;
  /// How many of `files`, which lie side by side, could each be a whole program.
  std::size_t count_programs(const std::vector<Entry>& files) const;

  /// What was passed over within hand-ins. Safe to print.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// Keeps all that was unpacked on disk.
  std::shared_ptr<const void> unpacked() const { return scratch_; }

 private:
  std::filesystem::path new_folder();
  Entry open_student_zip(const Entry& zip);
  Entry gathered(const std::vector<Entry>& entries);
  void find_program(Entry handin, Submission& submission);

  const Config& config_;
  std::vector<std::string> warnings_;
  std::shared_ptr<TemporaryFolder> scratch_;
  int folders_made_ = 0;
  Bytes room_left_;  ///< For all the students' own zips together.
};

}  // namespace gauntlet
