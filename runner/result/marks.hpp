#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/result/verdict.hpp"

// What points, and marking a class, add to a report.

namespace gauntlet {

/// A subtask, or the tests that one pattern gives points to.
struct GroupResult {
  std::string name;
  double points = 0;
  std::optional<double> max_points;
  std::optional<Verdict> verdict;  ///< None when it was left out, as another group had failed.

  void fields(auto& field) {
    field("name", name);
    field("points", points);
    field("max_points", max_points);
    field("verdict", verdict);
  }
};

/// Tests that most of the students who pass all the others fail with one and the same output.
struct Doubt {
  std::vector<std::string> cases;
  std::size_t failing = 0;
  std::size_t among = 0;  ///< The students who pass all the others.
  std::string detail;     ///< Of the first case.

  void fields(auto& field) {
    field("cases", cases);
    field("failing", failing);
    field("among", among);
    field("detail", detail);
  }
};

struct FilledGradebook {
  std::string file;  ///< The copy.
  std::string column;
  double out_of = 100;
  std::size_t filled = 0;
  std::size_t replaced = 0;             ///< Of those, the cells that held another mark.
  std::vector<std::string> no_handin;   ///< In the gradebook alone.
  std::vector<std::string> not_listed;  ///< Among the hand-ins alone.
  std::vector<std::string> no_mark;     ///< In both, but could not be judged.

  void fields(auto& field) {
    field("file", file);
    field("column", column);
    field("out_of", out_of);
    field("filled", filled);
    field("replaced", replaced);
    field("no_handin", no_handin);
    field("not_listed", not_listed);
    field("no_mark", no_mark);
  }
};

}  // namespace gauntlet
