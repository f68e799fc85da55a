#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "generator/guide/guide.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

/// A program that reports what it does. Its runs only suggest: a plain one decides any verdict.
struct ObservedProgram {
  Toolchain toolchain;
  Program program;  ///< Built with instrumentation, where its language needs that.
  Limits limits;
};

/// Nothing for a binary, a language without feedback, or a source that does not build this way.
std::optional<ObservedProgram> observed_build(const Toolchain& toolchain, const Program& program,
                                              const Limits& limits);

/// Adds the numbers, letters and strings that a program's sources spell out.
void add_constants(Dictionary& dictionary, const Program& program);

/// Runs an observed program. For one thread at a time.
class Observer {
 public:
  /// Hears of one run, and says whether to go on.
  using Listener = std::function<bool(Run, Observation)>;

  /// A run ends itself after `work_limit`. `with_places` also counts each block or line.
  Observer(ObservedProgram observed, std::uint64_t work_limit, bool with_places = false);

  /// Where the program cannot be started, each run is a failed one that showed nothing.
  void observe_each(std::span<const Content> inputs, const Listener& listener);
  Observation observe(const Content& input);

 private:
  ObservedProgram observed_;
  std::string blank_;
  LaunchOptions options_;
  std::unique_ptr<Launcher> launcher_;
  bool unusable_ = false;
};

}  // namespace gauntlet
