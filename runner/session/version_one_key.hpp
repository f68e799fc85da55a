#pragma once

#include "runner/session/context.hpp"
#include "runner/session/grade.hpp"

namespace gauntlet {

/// The key under which version 1 of the state folder kept a submission's result for this request.
/// Where a problem's programs use other files, which those keys did not fully cover, it is one that
/// no folder holds.
class VersionOneKey {
 public:
  VersionOneKey(const GradeRequest& request, const Context& context,
                const std::vector<TestCase>& cases);

  std::string of(Submission submission, bool explained, Shard cases) const;

 private:
  std::string settings_;
  std::string machine_;
  std::string tools_;
};

}  // namespace gauntlet
