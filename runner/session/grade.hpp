#pragma once

#include <filesystem>
#include <optional>

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct Grading {
  bool all = false;           ///< Run every case, and give a score.
  bool shrink_class = false;  ///< Shrink, explain and save the failures in a folder or zip too.
  bool one_program = false;   ///< The one folder is a program, and not a class.

  GAUNTLET_DECIDES(all, shrink_class, one_program)
};

struct GradeRequest : Request {
  Grading grading;
  bool for_page = false;  ///< A class's failures are shrunk and explained, but not saved.
  std::optional<std::filesystem::path> cases;  ///< A folder of tests, in place of the problem's.
  std::optional<std::filesystem::path> state;  ///< Where results are kept, for resuming.
};

/// Runs the test set on a program or a class.
Report grade(const GradeRequest& request, Listener& listener);

}  // namespace gauntlet
