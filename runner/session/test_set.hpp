#pragma once

#include <optional>
#include <vector>

#include "runner/session/context.hpp"
#include "runner/session/grade.hpp"

namespace gauntlet {

/// The cases that a request to grade runs, and what they are worth.
struct TestSet {
  std::vector<TestCase> cases;
  std::size_t unmarked = 0;  ///< So many at the end are generated, and beside the mark.
  std::optional<Scoring> scoring;
};

/// UsageError if it is empty, or its points do not fit it.
TestSet test_set_for(const GradeRequest& request, const Context& context);

/// The case that a user means by `name`, which may lack its folders and its extension.
const TestCase& case_called(const std::string& name, const std::vector<TestCase>& cases);

}  // namespace gauntlet
