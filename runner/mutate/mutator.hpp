#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/mutate/switched_source.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

using Instant = std::chrono::steady_clock::time_point;

/// What is left, and at least nothing.
std::chrono::milliseconds time_until(Instant deadline);

/// A program with one change, ready to run unless it needs a build of its own.
struct Mutant {
  SourceChange change;
  std::shared_ptr<const Program> switched;  ///< Holds it among others. Null if none can.
  std::vector<SwitchSetting> selections;    ///< What turns it on there.
  std::shared_ptr<const Program> plain;     ///< Its own build, where that is worth keeping.
};

/// Why a program's source cannot be changed, in a clause. Nothing if it can.
std::optional<std::string> obstacle_to_mutating(const Problem& problem, const Program& program);

/// Builds changes to the main source of one program.
class Mutator {
 public:
  /// `program` must have no obstacle to mutating.
  /// With `sanitized`, switched builds stop at any fault of memory or undefined behaviour.
  Mutator(Toolchain toolchain, Program program, bool sanitized = false);

  const Program& program() const { return program_; }
  const ParsedSource& parsed() const { return parsed_; }
  const std::vector<SwitchPlace>& places() const { return places_; }
  const Toolchain& toolchain() const { return toolchain_; }

  /// Puts the changes into as few builds as will hold them. One that does not compile is dropped,
  /// as are those that there was no time for.
  std::vector<Mutant> build_switched(std::vector<SourceChange> changes, Instant deadline);
  /// The program with no change but its probes, from the first such build. Null if it would not
  /// build.
  std::shared_ptr<const Program> probed();

  /// The changed source, built as the user's own would be, or null. May be called from any thread.
  std::shared_ptr<const Program> build_plain(const SourceChange& change) const;

 private:
  void build_batch(std::vector<SourceChange> changes, int splits_left, Instant deadline,
                   std::vector<Mutant>& mutants);
  void drop_malformed(std::vector<SourceChange>& changes) const;
  /// Takes out what the compiler's errors point at. False if they point at nothing of ours.
  bool drop_refused(std::string_view errors, const SwitchedSource& source,
                    std::vector<SourceChange>& changes);
  Build build(std::string text, bool quick) const;

  Toolchain toolchain_;
  Program program_;
  bool sanitized_;
  ParsedSource parsed_;
  std::vector<SwitchPlace> places_;
  std::shared_ptr<const Program> probed_;
};

}  // namespace gauntlet
