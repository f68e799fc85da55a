#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// What a Java source must be called, and how it can be started.
struct JavaOutline {
  std::optional<std::string> public_class;  ///< javac insists that the file has this name.
  /// The classes that declare `main`, as the JVM names them: `boj.gold.Outer$Inner`.
  std::vector<std::string> main_classes;
};

/// Reads just enough of the source to tell. Any text is accepted: errors are javac's to report.
JavaOutline outline_java(std::string_view source);

}  // namespace gauntlet
