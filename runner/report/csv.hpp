#pragma once

#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// One row a submission, for a spreadsheet: RFC 4180 in UTF-8 with a byte order mark.
/// Text that a spreadsheet would take for a formula gets a leading apostrophe.
std::string to_csv(const Report& report);

}  // namespace gauntlet
