#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gauntlet {

struct PropertyResult {
  std::string name;
  std::string description;
  bool passed = true;
  int runs = 0;
  std::string message;               ///< What went wrong.
  std::vector<std::string> inputs;   ///< The shrunk input; two for a relation.
  std::vector<std::string> outputs;  ///< What the program printed, run by run.

  void fields(auto& field) {
    field("name", name);
    field("description", description);
    field("passed", passed);
    field("runs", runs);
    field("message", message);
    field("inputs", inputs);
    field("outputs", outputs);
  }
};

/// What a search did.
struct SearchSummary {
  std::uint64_t replayed = 0;  ///< Saved counterexamples that were run first.
  std::chrono::microseconds elapsed{};
  std::map<std::string, std::uint64_t> scenarios;  ///< The runs spent on each.
  std::uint64_t largest_input = 0;                 ///< In bytes.
  bool warm = false;
  bool out_of_time = false;        ///< The clock ended it, so another machine may get further.
  std::uint64_t made = 0;          ///< Inputs: those that were rejected, dropped or run.
  std::uint64_t rejected = 0;      ///< By a validator.
  std::uint64_t dropped = 0;       ///< Taken for illegal, since the trusted program failed on them.
  std::uint64_t repeated = 0;      ///< Runs on an input that had been run not long before.
  std::uint64_t unanswered = 0;    ///< Runs on an input that was too much for the reference.
  bool repeatable = true;          ///< Whether the seed alone decided its inputs.
  bool observed = false;           ///< Whether instrumented programs steered it.
  std::uint64_t corpus = 0;        ///< Inputs that it kept for showing something new.
  std::vector<int> lines_not_run;  ///< Of the submission, by a sample of the inputs.

  void fields(auto& field) {
    field("replayed", replayed);
    field("elapsed_ms", elapsed);
    field("scenarios", scenarios);
    field("largest_input_bytes", largest_input);
    field("warm", warm);
    field("out_of_time", out_of_time);
    field("made", made);
    field("rejected", rejected);
    field("dropped", dropped);
    field("repeated", repeated);
    field("unanswered", unanswered);
    field("repeatable", repeatable);
    field("observed", observed);
    field("corpus", corpus);
    field("lines_not_run", lines_not_run);
  }
};

}  // namespace gauntlet
