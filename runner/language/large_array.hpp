#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runner/language/idioms.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

struct DeclaredArray {
  std::string name;
  int line = 0;
  std::optional<Bytes> size;  ///< At least this. Nothing where it depends on a variable.

  /// "`table` takes 381 MiB", or "`table` takes more than there is".
  std::string words() const;
};

enum class Storage : std::uint8_t { stack, fixed };

/// The largest array that a source in C or C++ keeps there, or else the first whose size is not
/// known until it runs. Small arrays are passed over.
std::optional<DeclaredArray> largest_array(std::string_view source, const Idioms& idioms,
                                           Storage storage);

}  // namespace gauntlet
