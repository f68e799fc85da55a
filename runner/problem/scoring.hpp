#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gauntlet {

/// How a group's points follow from its parts'. Reports of shards store the number: add at the end.
enum class Aggregation : std::uint8_t {
  single_case,
  sum,
  minimum,
  maximum,
  average,
  pass_fail,  ///< All or nothing.
};

/// A test case, or a group of cases and groups, and what it is worth. Every kind of problem that
/// gives points or marks is read into one tree of these.
struct Scoring {
  std::string name;  ///< A case's is that of the TestCase.
  Aggregation aggregation = Aggregation::single_case;
  std::optional<double> max_points;  ///< None where there is no bound.
  std::optional<double> min_points;
  std::vector<Scoring> parts;
  /// Earlier groups that must be accepted, or else this one earns nothing.
  std::vector<std::string> require_pass;

  /// Of a case: what it earns when accepted and when not, unless the checker gives points.
  std::optional<double> if_accepted;
  double if_rejected = 0;
  double per_point = 1;  ///< What each of a checker's points is worth. 0 where it may give none.

  bool counts = true;            ///< False for samples that are run, and no part of the result.
  bool stops = false;            ///< Parts after the first that is rejected are left out.
  bool accepted_if_any = false;  ///< One accepted part is enough.
  bool always_accepted = false;
  bool must_be_accepted = false;  ///< Or else it has no points.
  bool lower_is_better = false;

  void fields(auto& field) {
    field("name", name);
    field("aggregation", aggregation);
    field("max_points", max_points);
    field("min_points", min_points);
    field("parts", parts);
    field("require_pass", require_pass);
    field("if_accepted", if_accepted);
    field("if_rejected", if_rejected);
    field("per_point", per_point);
    field("counts", counts);
    field("stops", stops);
    field("accepted_if_any", accepted_if_any);
    field("always_accepted", always_accepted);
    field("must_be_accepted", must_be_accepted);
    field("lower_is_better", lower_is_better);
  }
};

/// A case that earns `points`, or the part of them that a checker gives.
inline Scoring case_worth(std::string name, double points) {
  return {.name = std::move(name), .max_points = points, .min_points = 0, .if_accepted = points};
}

}  // namespace gauntlet
