#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/classroom/roster.hpp"
#include "runner/classroom/sheet.hpp"
#include "runner/result/results.hpp"

namespace gauntlet {

/// A course site's export of its grades: Moodle's grading worksheet or gradebook, Canvas's
/// gradebook, or Blackboard's Grade Center, as the site or a spreadsheet saved it.
class Gradebook {
 public:
  /// Finds the column for the marks, by `column` or else by the problem's name, and the row of each
  /// submission. UsageError names the column or the student that cannot be told.
  Gradebook(const std::filesystem::path& file, const std::optional<std::string>& column,
            const std::string& problem, const std::vector<Submission>& submissions);

  /// The file's bytes with the marks of `results`, which are in the order of the submissions, and
  /// no other change. Says in `summary` what was done.
  std::string filled(const std::vector<SubmissionResult>& results, FilledGradebook& summary) const;

 private:
  struct Student {
    std::size_t row = 0;
    std::string id;    ///< As the site writes it into the names of files. Empty if it is not here.
    std::string name;  ///< For a message.
    std::optional<std::size_t> submission;
  };

  void find_header();
  void choose_column(const std::optional<std::string>& wanted, const std::string& problem);
  void read_students();
  void read_maximum();
  void match(const std::vector<Submission>& submissions);
  std::vector<std::string> other_keys(const Student& student) const;

  std::optional<std::size_t> column_titled(std::initializer_list<std::string_view> titles) const;
  std::string cell(std::size_t row, std::optional<std::size_t> column) const;
  [[noreturn]] void refuse(std::string_view reason) const;

  std::string shown_;
  std::string start_;  ///< Of the file as it was saved, where any byte order mark is.
  std::string text_;
  char separator_ = ',';
  std::vector<SheetRow> rows_;
  std::size_t header_ = 0;
  std::optional<std::size_t> id_column_;
  bool is_worksheet_ = false;              ///< Moodle's, whose ids read "Participant 123".
  std::optional<std::size_t> points_row_;  ///< Canvas's "Points Possible".
  std::size_t column_ = 0;
  std::optional<double> maximum_;
  bool decimal_comma_ = false;
  std::vector<Student> students_;
};

}  // namespace gauntlet
