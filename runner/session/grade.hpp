#pragma once

#include <filesystem>
#include <optional>

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct Grading {
  bool all = false;              ///< Run every case, and give a score.
  bool shrink_class = false;     ///< Shrink, explain and save the failures in a folder or zip too.
  bool one_program = false;      ///< The one folder is a program, and not a class.
  bool count_generated = false;  ///< Generated cases are part of the mark, beside stored ones.
  bool feedback = false;         ///< Give what each student may see of their result.
  bool show_tests = false;       ///< That includes the secret tests.

  GAUNTLET_DECIDES(all, shrink_class, one_program, count_generated, feedback, show_tests)
};

struct GradebookRequest {
  std::filesystem::path file;
  std::optional<std::string> column;
  std::optional<std::filesystem::path> copy;  ///< Beside the file, unless given.
  bool force = false;                         ///< Replace a copy that someone has changed.

  std::filesystem::path copy_path() const {
    return copy.value_or(file.parent_path() /
                         (file.stem().string() + "-filled" + file.extension().string()));
  }
};

struct GradeRequest : Request {
  Grading grading;
  bool for_page = false;  ///< A class's failures are shrunk and explained, but not saved.
  std::optional<std::filesystem::path> cases;  ///< A folder of tests, in place of the problem's.
  std::optional<std::filesystem::path> state;  ///< Where results are kept, for resuming.
  std::optional<std::string> only_case;        ///< The one test to run again.
  std::optional<GradebookRequest> gradebook;
};

/// Runs the test set on a program or a class.
Report grade(const GradeRequest& request, Listener& listener);

}  // namespace gauntlet
