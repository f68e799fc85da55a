#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "runner/result/results.hpp"

namespace gauntlet {

/// Hashes of all that decided a result, in parts, so that a regrade can tell what changed.
struct Grounds {
  std::string files;    ///< The hand-in's.
  std::string judging;  ///< The limits, the checker, the tools and the like.
  std::string marking;  ///< The points, and the options that change no case's verdict.
  std::map<std::string, std::string> cases;  ///< By name.

  bool operator==(const Grounds&) const = default;

  void fields(auto& field) {
    field("files", files);
    field("judging", judging);
    field("marking", marking);
    field("cases", cases);
  }
};

/// What was last found for one student.
struct Record {
  SubmissionResult result;
  Grounds grounds;
  std::vector<CaseResult> reruns;  ///< Cases that were run again by name since.

  /// The result of a case, if it was run on the same `now` as far as that case goes.
  const CaseResult* known(const std::string& case_name, const Grounds& now) const;

  /// Why `now` may give another mark, in a clause. `fresh` is what it gave.
  std::string change_to(const Grounds& now, const SubmissionResult& fresh) const;

  /// The result has a line of its own.
  void fields(auto& field) {
    field("grounds", grounds);
    field("reruns", reruns);
  }
};

/// Results kept on disk, so that a killed run can go on and a regrade runs only what changed. Each
/// is a file of its own, written whole or not at all, so threads, processes and machines may share
/// one folder.
class StateFolder {
 public:
  /// Makes the folder if need be. UsageError if a newer gauntlet has written to it.
  explicit StateFolder(std::filesystem::path folder);

  /// What was saved for `student`, unless it is missing or damaged.
  std::optional<Record> find(std::string_view student) const;

  /// Unfinished results and judge errors are not kept, so that the next run tries them again.
  void save(std::string_view student, const Record& record) const;

  /// Version 1 kept a result alone, under one hash of all that decided it.
  std::optional<SubmissionResult> find_version_one(std::string_view key) const;
  bool may_hold_version_one() const { return has_version_one_; }

 private:
  std::filesystem::path file_for(std::string_view key) const;
  std::optional<std::string> sealed_text(std::string_view key, int version) const;

  std::filesystem::path folder_;
  bool has_version_one_ = false;
};

/// Whether a StateFolder has been opened on `folder`.
bool is_state_folder(const std::filesystem::path& folder);

}  // namespace gauntlet
