#pragma once

#include <string>
#include <vector>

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
};

/// One program's files, decoded and named as its tools need them.
struct Sources {
  const Language* language = nullptr;
  std::vector<SourceFile> files;  ///< The program starts in the first.
  std::string main_class;         ///< What a JVM starts, in place of a file.
  std::string choice;  ///< Which file was taken, if another could have been. Safe to print.

  const std::string& main_file() const { return files.front().name.copy; }
};

}  // namespace gauntlet
