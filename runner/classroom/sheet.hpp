#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

struct SheetCell {
  std::string value;      ///< Without its quotes, or spaces around it.
  std::size_t begin = 0;  ///< Where it stands in the text, with any quotes.
  std::size_t end = 0;
};

using SheetRow = std::vector<SheetCell>;

/// The rows of a CSV file, or of one with another `separator`. Each cell knows its place, so that
/// one can be replaced and all other bytes kept. A quote that is never closed runs to the end.
std::vector<SheetRow> read_sheet(std::string_view text, char separator);

}  // namespace gauntlet
