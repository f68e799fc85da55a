#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runner/process/run.hpp"

// What a runtime said went wrong, and the means to read it.

namespace gauntlet {

struct Place {
  std::string file;
  int line = 0;
};

/// Raw bytes: a program can print anything.
struct Fault {
  std::string what;          ///< Goes on from "The program ...": "throws KeyError: 3".
  std::vector<Place> stack;  ///< From the innermost call outwards, with the libraries' own.
  bool whole_paths = false;  ///< The program's own files are named with its folder.
};

using ReportLines = std::span<const std::string_view>;

inline bool ended_well(const Run& run) { return run.ending == Ending::exited && run.code == 0; }

/// The lines of the run's standard error, without the broken ones where its middle was left out.
std::vector<std::string_view> report_lines(const Run& run);

/// The lines from the first, or the last, that mentions `mark`; none if none does.
ReportLines from_first(ReportLines lines, std::string_view mark);
ReportLines from_last(ReportLines lines, std::string_view mark);

/// What follows the first `mark`, up to `end`. Empty without the mark.
std::string_view text_after(std::string_view line, std::string_view mark,
                            std::string_view end = "\n");

/// Adds the place that `text` gives as `file:line`, which may go on with anything else.
void add_place(Fault& fault, std::string_view text, std::string_view separator = ":");

/// Adds those of the first run of lines that start with `mark`. In each, the place follows
/// `opening`, or else the mark.
void add_stack(Fault& fault, ReportLines lines, std::string_view mark, std::string_view opening);

/// Reads what AddressSanitizer, UBSan and the C and C++ libraries print.
std::optional<Fault> sanitizer_fault(const Run& run);

}  // namespace gauntlet
