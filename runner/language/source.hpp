#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runner/process/content.hpp"

namespace gauntlet {

struct Language;

/// Tools see a private copy of each source, under a name that they can cope with.
struct SourceName {
  std::string copy;      ///< Relative to the program's folder.
  std::string original;  ///< As the user knows it, without the submission's own folder.
};

struct SourceFile {
  SourceName name;
  std::string text;
  bool compiled = true;  ///< False for a header or another file that is only copied.
  bool executable = false;
  std::filesystem::path path;  ///< Where it was read from, if anywhere.
};

/// One program's files, decoded and named as its tools need them.
struct Sources {
  const Language* language = nullptr;
  std::vector<SourceFile> files;        ///< The program starts in the first.
  std::string main_class;               ///< What a JVM starts, in place of a file.
  std::map<std::string, Content> data;  ///< Files that are no code, for its working folder.
  Content executable;                   ///< Stands for the one file's text, if that is a binary.
  std::vector<std::string> notes;  ///< What was guessed, such as where it starts. Safe to print.
  std::string obstacle;            ///< Why it cannot be started, even if it compiles.

  const std::string& main_file() const { return files.front().name.copy; }
};

}  // namespace gauntlet
