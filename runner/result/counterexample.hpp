#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "reference/trace.hpp"
#include "runner/result/verdict.hpp"

namespace gauntlet {

/// Why a program fails.
struct Cause {
  std::string id;
  std::string message;
  std::optional<int> line;  ///< In the submission's source.

  void fields(auto& field) {
    field("id", id);
    field("message", message);
    field("line", line);
  }
};

/// The right simulation of an input and, when a mistake was named, the mistaken one.
struct Playback {
  Trace right;
  std::optional<Trace> mistaken;
};

/// The surroundings of the first word in which a long output and its answer differ.
struct Difference {
  std::uint64_t line = 1;  ///< Of the output.
  std::string before;      ///< The output up to that word.
  std::string expected;    ///< The answer from that word on.
  std::string actual;

  void fields(auto& field) {
    field("line", line);
    field("before", before);
    field("expected", expected);
    field("actual", actual);
  }
};

struct Counterexample {
  Verdict verdict = Verdict::wrong_answer;
  std::string detail;
  std::string input;
  std::string expected;
  std::string actual;      ///< Cut short when long.
  std::string errors;      ///< An excerpt of standard error.
  std::string transcript;  ///< Of a dialogue or of several passes: see Refereed.
  bool truncated = false;  ///< Whether the input or answer was too long to be kept here whole.
  bool answered = true;    ///< False when the reference was too slow to give `expected`.

  std::string origin;       ///< The case, scenario or saved file that it came from.
  bool is_sample = false;   ///< Whether that is one of the samples that a search starts with.
  std::uint64_t index = 0;  ///< Its place in the search or test set, from 0.
  std::uint64_t original_bytes = 0;
  int shrink_runs = 0;
  std::string note;                          ///< Why it was not shrunk, or not fully.
  std::string saved_as;                      ///< The path of its `.in` file, if it was saved.
  std::string cause;                         ///< The id of the cause that explains it, if any does.
  std::shared_ptr<const Playback> playback;  ///< Null when there is nothing to draw.
  std::optional<Difference> difference;
  std::string actual_end;  ///< The end of the output, when `actual` lacks it.

  void fields(auto& field) {
    field("verdict", verdict);
    field("input", input);
    field("expected", expected);
    field("actual", actual);
    field("stderr", errors);
    field("transcript", transcript);
    field("detail", detail);
    field("truncated", truncated);
    field("answered", answered);
    field("origin", origin);
    field("is_sample", is_sample);
    field("index", index);
    field("original_bytes", original_bytes);
    field("shrink_runs", shrink_runs);
    field("note", note);
    field("saved_as", saved_as);
    field("cause", cause);
    field("difference", difference);
    field("actual_end", actual_end);
  }
};

}  // namespace gauntlet
