#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "runner/result/results.hpp"

namespace gauntlet {

/// The version of every JSON document. It rises only if a field changes its meaning or goes.
inline constexpr int report_schema = 1;

/// Writes a report one submission at a time, so that a large class is never held twice.
/// Bytes that are not UTF-8 become U+FFFD, and playbacks are left out.
void write_json(const Report& report, const std::function<void(std::string_view)>& write);

/// One entry of a report's `submissions`, on one line.
std::string submission_to_json(const SubmissionResult& result);

/// The inverses. They throw UsageError, saying what is amiss, for any other text.
Report report_from_json(std::string_view text);
SubmissionResult submission_from_json(std::string_view text);

}  // namespace gauntlet
