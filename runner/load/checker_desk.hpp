#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runner/load/jury_program.hpp"
#include "runner/load/settings.hpp"
#include "runner/problem/problem.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {

/// A box in which a checker finds the files of one case, and nothing of the case before.
/// For one thread at a time.
class CheckerDesk {
 public:
  CheckerDesk(const Sandbox& sandbox, JuryProgram checker, bool assertions_reject);

  /// Takes away all that the last case left.
  void clear();
  /// Calls the checker on `output`, as `protocol` has it.
  Run call(Protocol protocol, const TestCase& test, const Content& output, const Flags& flags);
  /// What the checker meant by ending as in `run`. CheckerFailed if that is no verdict.
  Compared ruling(Protocol protocol, const Run& run, const TestCase& test,
                  const Content& output) const;

 private:
  std::string placed(const char* name, const Content& content) const;
  /// A file that the checker left in its feedback folder.
  std::optional<Content> feedback(const char* name) const;
  std::optional<Compared> icpc_ruling(const Run& run) const;
  Compared rejection(std::string_view said) const;

  JuryProgram checker_;
  bool assertions_reject_;
  TemporaryFolder folder_;
  std::unique_ptr<Box> box_;
};

}  // namespace gauntlet
