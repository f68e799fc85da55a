#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/process/run.hpp"
#include "runner/toolchain/program.hpp"

namespace gauntlet {

struct Place {
  std::string file;
  int line = 0;
};

/// What a runtime said went wrong. Raw bytes: a program can print anything.
struct Fault {
  std::string what;          ///< Goes on from "The program ...": "throws KeyError: 3".
  std::vector<Place> stack;  ///< From the innermost call outwards, with the libraries' own.
};

/// Reads a sanitizer's report, a traceback or a panic from the run's standard error.
std::optional<Fault> read_fault(Family family, const Run& run);

}  // namespace gauntlet
