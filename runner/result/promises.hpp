#pragma once

#include <chrono>
#include <optional>
#include <string>

// What checking a package's own submissions adds to a report.

namespace gauntlet {

struct PromiseResult {
  bool kept = true;
  std::string message;  ///< How it was broken.

  void fields(auto& field) {
    field("kept", kept);
    field("message", message);
  }
};

struct SkippedSubmission {
  std::string name;
  std::string message;  ///< Why it was not run.

  void fields(auto& field) {
    field("name", name);
    field("message", message);
  }
};

struct CheckedPackage {
  std::string title;
  std::optional<std::chrono::milliseconds> derived_time_limit;

  void fields(auto& field) {
    field("title", title);
    field("derived_time_limit_ms", derived_time_limit);
  }
};

}  // namespace gauntlet
