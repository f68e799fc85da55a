#pragma once

#include <cstdint>
#include <functional>

#include "generator/plain/foresight.hpp"
#include "generator/plain/style.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// Thrown for a document that grew too large, and whose lists could not end early.
struct OutOfRoom : IllegalInput {
  using IllegalInput::IllegalInput;
};

struct BuildLimits {
  std::int64_t most_count = INT64_MAX;  ///< As in DrawControl.
  /// Called after every `values_per_report` values. It may throw, and it may be empty.
  std::function<void()> on_work;
};
inline constexpr std::int64_t values_per_report = 1 << 16;

/// One try at a document in `style`. It nearly always fits its format, but the caller must check:
/// rules can clash, and some hold only at some sizes. Throws IllegalInput if it cannot go on.
Document build_document(const FormatPtr& format, const Style& style, Random& random,
                        const BuildLimits& limits = {});

}  // namespace gauntlet
