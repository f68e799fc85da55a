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

/// Finds the program in what one student handed in, unpacking zips as it goes.
class HandinDesk {
 public:
  explicit HandinDesk(Recogniser recognises);

  /// The folder that a class's zip unpacks to. UsageError for an unsafe or damaged one.
  Entry open_class_zip(const Entry& zip);

  /// Whatever is wrong with `entries` becomes the submission's obstacle, never an exception.
  Submission submission_of(std::string student, const std::vector<Entry>& entries);

  bool recognises(const Entry& entry) const;
  /// Whether `entry` could be a whole hand-in: a folder, a zip, or a source that is no mere part.
  bool stands_alone(const Entry& entry) const;
  /// As `stands_alone`, but a folder must have a source or a zip in it.
  bool holds_program(const Entry& entry) const;

  /// Keeps all that was unpacked on disk.
  std::shared_ptr<const void> unpacked() const { return scratch_; }

 private:
  std::filesystem::path new_folder();
  Entry open_student_zip(const Entry& zip);
  Entry gathered(const std::vector<Entry>& entries);
  void find_program(Entry handin, Submission& submission);

  Recogniser recognises_;
  std::shared_ptr<TemporaryFolder> scratch_;
  int folders_made_ = 0;
  Bytes room_left_;  ///< For all the students' own zips together.
};

}  // namespace gauntlet
