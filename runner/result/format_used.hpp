#pragma once

#include <string>
#include <vector>

namespace gauntlet {

/// The input format behind a search that had no `input.format` to start from.
struct FormatUsed {
  std::string text;
  std::string source = "none";  ///< Or "given", or "guessed".
  std::string basis;            ///< Of a guess: "2 samples and the statement".
  std::string widest;           ///< The widest reading of a guess that was searched, if not `text`.
  std::vector<std::string> notes;
  std::string saved_in;  ///< The problem folder that was made of it.

  void fields(auto& field) {
    field("text", text);
    field("source", source);
    field("basis", basis);
    field("widest", widest);
    field("notes", notes);
    field("saved_in", saved_in);
  }
};

/// Of `infer`.
struct Inferred {
  FormatUsed format;

  void fields(auto& field) { field("format", format); }
};

}  // namespace gauntlet
