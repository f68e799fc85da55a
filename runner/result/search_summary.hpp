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
  bool out_of_time = false;  ///< The clock ended it, so another machine may get further.

  void fields(auto& field) {
    field("replayed", replayed);
    field("elapsed_ms", elapsed);
    field("scenarios", scenarios);
    field("largest_input_bytes", largest_input);
    field("warm", warm);
    field("out_of_time", out_of_time);
  }
};

}  // namespace gauntlet
