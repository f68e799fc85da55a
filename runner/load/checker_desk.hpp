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
  /// One that `is_homemade` may also reject by an assertion, or by finding its input at an end.
  CheckerDesk(const Sandbox& sandbox, JuryProgram checker, bool is_homemade);

  /// Takes away all that the last case left.
  void clear();
  /// Calls the checker on `output`, as `protocol` has it.
  Run call(Protocol protocol, const TestCase& test, const Content& output, const Flags& flags);
  /// Whether a warm run, away from this desk, accepts `output` in full. All else needs `call`.
  bool accepts_at_once(Protocol protocol, const TestCase& test, const Content& output,
                       const Flags& flags) const;
  /// The checker as a program that works at this desk.
  const Program& seated() const { return seated_; }
  /// Lays out a case for an interactor, and gives the arguments to call it with.
  Flags arguments(Protocol protocol, const TestCase& test, const Flags& flags) const;
  /// What a testlib interactor wrote for the checker.
  Content report() const;
  /// Takes away the input that the checker left for a further pass, if it did.
  std::optional<Content> take_next_input() const;
  /// What the checker meant by ending as in `run`. CheckerFailed if that is no verdict.
  Compared ruling(Protocol protocol, const Run& run, const TestCase& test,
                  const Content& output) const;

 private:
  void place(const char* name, const Content& content) const;
  std::optional<Content> left_file(const std::filesystem::path& name) const;
  std::optional<Compared> icpc_ruling(const Run& run) const;
  Compared rejection(std::string_view said) const;

  JuryProgram checker_;
  bool is_homemade_;
  TemporaryFolder folder_;
  Program seated_;
  Lazy<std::unique_ptr<Box>> box_;
};

}  // namespace gauntlet
