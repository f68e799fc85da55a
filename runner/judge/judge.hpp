#pragma once

#include <functional>
#include <memory>
#include <shared_mutex>
#include <string>
#include <string_view>

#include "runner/problem/referee.hpp"
#include "runner/result/results.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

/// A program, as far as judging needs one. Tests fill it without any process.
struct Contestant {
  Limits limits;
  std::function<std::unique_ptr<Launcher>(const Limits&)> start_cold;
  std::function<std::unique_ptr<Launcher>(const Limits&)>
      start_warm;  ///< Empty when warm runs are off.

  /// What other builds of it can be made from.
  struct Origin {
    Toolchain toolchain;
    Program program;
  };
  std::shared_ptr<const Origin> origin;  ///< Null where there is no process.
};

Contestant contestant_for(const Toolchain& toolchain, const Program& program, const Limits& limits,
                          bool warm);

/// The same program with a short time limit, for runs on which a timeout proves nothing.
Contestant in_a_hurry(Contestant contestant);

/// One run and what it earned.
struct Judgement {
  Verdict verdict = Verdict::accepted;
  std::string detail;  ///< The first difference, or how the run ended. Safe to print.
  TestCase test;
  Run run;
  std::optional<double> points;  ///< As in Compared.
  std::optional<double> share;
  std::string transcript;  ///< As in Refereed, for a failure.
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
  /// Without that second run, for when a mistaken timeout would do no harm.
  Judgement judge_once(const TestCase& test);

 private:
  Judgement run_once(const TestCase& test);

  const Problem& problem_;
  Contestant contestant_;
  std::unique_ptr<Launcher> launcher_;
  std::unique_ptr<Referee> referee_;
  bool keeps_transcripts_ = false;  ///< From the first failure on, as that slows a dialogue down.
};

/// Held during any work that could slow another thread's run, so that a rerun can wait it out.
[[nodiscard]] std::shared_lock<std::shared_mutex> share_machine();

/// Whether two runs failed alike: with one verdict and, for a crash, one signal or status.
bool same_kind(const Judgement& one, const Judgement& other);

CaseResult case_result_from(const Judgement& judgement);

/// A failed judgement as a report keeps it, with at most `keep` of its input and of its answer.
Counterexample counterexample_from(const Judgement& failure, Bytes keep = mebibytes(1));

}  // namespace gauntlet
