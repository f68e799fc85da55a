#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What `fix` and `audit` find.

namespace gauntlet {

/// A line that may hold the mistake.
struct SuspectLine {
  int line = 0;
  std::string code;
  std::string confidence;  ///< "high", "medium" or "low".
  std::string reason;      ///< A clause that does not give the change away.
  bool repaired = false;   ///< The repair changes it.

  void fields(auto& field) {
    field("line", line);
    field("code", code);
    field("confidence", confidence);
    field("reason", reason);
    field("repaired", repaired);
  }
};

/// A changed source on which no failure was found.
struct Repair {
  std::string patch;
  std::string source;
  std::uint64_t checked_runs = 0;  ///< Of a plain build, with the stored cases.
  std::uint64_t fresh_runs = 0;    ///< Those of them whose inputs were new.
  std::string patch_file;          ///< The patch in the encoding of the file. It is not stored.

  void fields(auto& field) {
    field("patch", patch);
    field("source", source);
    field("checked_runs", checked_runs);
    field("fresh_runs", fresh_runs);
  }
};

/// How a search for a repair went.
struct RepairSearch {
  std::string file;    ///< That was changed, as the user knows it.
  std::string source;  ///< Its text.
  std::uint64_t changes_tried = 0;
  bool mended = false;  ///< True also where the repair is withheld.
  bool out_of_time = false;
  std::vector<std::string> traits;  ///< Sentences on what the failing inputs share.

  void fields(auto& field) {
    field("file", file);
    field("source", source);
    field("changes_tried", changes_tried);
    field("mended", mended);
    field("out_of_time", out_of_time);
    field("traits", traits);
  }
};

/// A mistake that was planted in a right solution.
struct PlantedMistake {
  std::string solution;
  int line = 0;
  std::string change;
  std::string status;    ///< "caught", "missed" or "undecided".
  std::string shown_by;  ///< The test that caught it, or the new case that does.
  bool rebuilt = false;  ///< A plain build of the changed source confirmed that it is missed.

  void fields(auto& field) {
    field("solution", solution);
    field("line", line);
    field("change", change);
    field("status", status);
    field("shown_by", shown_by);
    field("rebuilt", rebuilt);
  }
};

/// A case that a test set lacks.
struct NewCase {
  std::string name;
  std::string input;  ///< Cut short when long, as is the answer.
  std::string answer;
  std::uint64_t bytes = 0;
  std::uint64_t catches = 0;         ///< Missed mistakes.
  std::vector<std::string> reaches;  ///< Bounds that no test does.
  std::string saved_as;

  void fields(auto& field) {
    field("name", name);
    field("input", input);
    field("answer", answer);
    field("bytes", bytes);
    field("catches", catches);
    field("reaches", reaches);
    field("saved_as", saved_as);
  }
};

/// How the audit of a test set went, beside the mistakes that it planted.
struct AuditSummary {
  std::uint64_t tests = 0;
  std::uint64_t inputs_tried = 0;             ///< On the mistakes that no test caught.
  std::vector<std::string> unreached_bounds;  ///< Such as "N = 1000".
  std::vector<NewCase> new_cases;

  void fields(auto& field) {
    field("tests", tests);
    field("inputs_tried", inputs_tried);
    field("unreached_bounds", unreached_bounds);
    field("new_cases", new_cases);
  }
};

}  // namespace gauntlet
