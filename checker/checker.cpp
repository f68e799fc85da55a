#include "checker/checker.hpp"

#include <algorithm>
#include <utility>

namespace gauntlet {

Validation validate_input(const FormatPtr& format, const Rule& rule, std::string_view saved) {
  try {
    Reading reading = read_saved(format, saved);
    Validation validation{.quirks = std::move(reading.quirks)};
    if (rule) validation.violation = rule(reading.document);
    if (validation.violation) {
      // A rule counts the lines of the clean text, but the user looks at the file as it was saved.
      const std::vector<int>& skipped = reading.skipped_lines;
      int& line = validation.violation->line;
      line += static_cast<int>(std::upper_bound(skipped.begin(), skipped.end(), line) -
                               skipped.begin());
    } else {
      validation.clean = to_text(reading.document);
    }
    return validation;
  } catch (const IllegalInput& error) {
    return {.violation = error.violation()};
  }
}

}  // namespace gauntlet
