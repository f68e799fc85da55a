#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// The patch that turns one text into another, as `git apply` takes it. Lines end at LF, and every
/// other byte is kept as it is.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

/// The lines of `before`, from 1, that `after` alters, drops or puts something ahead of: the first
/// of each run of them.
std::vector<int> changed_lines(std::string_view before, std::string_view after);

/// The file that `saved` would be, in its own encoding and line ends, if its text went from
/// `before` to `after`.
std::string as_saved(std::string_view saved, std::string_view before, std::string_view after);

}  // namespace gauntlet
