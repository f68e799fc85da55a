#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "runner/judge/results.hpp"
#include "runner/problem/problem.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

/// A program, as far as judging needs one. Tests fill it without any process.
struct Contestant {
  Limits limits;
  std::function<std::unique_ptr<Launcher>()> start_cold;
  std::function<std::unique_ptr<Launcher>()> start_warm;  ///< Empty when warm runs are off.
};

Contestant contestant_for(const Toolchain& toolchain, const Program& program, const Limits& limits,
                          bool warm);

/// One run and what it earned.
struct Judgement {
  Verdict verdict = Verdict::accepted;
  std::string detail;  ///< The first difference, or how the run ended. Safe to print.
  TestCase test;
  Run run;
};

/// A legal input with the reference's answer to it.
TestCase solved_case(const Problem& problem, std::string name, std::string input);

/// The verdict that `run` earns on `test`.
Judgement assess(const Problem& problem, const Limits& limits, TestCase test, Run run);

/// Gives verdicts that count, from cold runs. For one thread at a time.
class Judge {
 public:
  /// `problem` must outlive the judge.
  Judge(const Problem& problem, Contestant contestant);

  /// A timeout that a busy machine could have caused is run again, alone, before it counts.
  Judgement judge(const TestCase& test);
  Judgement judge(std::string input);

 private:
  const Problem& problem_;
  Contestant contestant_;
  std::unique_ptr<Launcher> launcher_;
};

/// A failed judgement as a report keeps it.
Counterexample counterexample_from(const Judgement& failure);

}  // namespace gauntlet
