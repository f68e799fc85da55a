#pragma once

#include <functional>
#include <optional>

#include "runner/diagnose/diagnose.hpp"
#include "runner/session/context.hpp"
#include "runner/session/guess.hpp"

namespace gauntlet {

/// One search of the problem that a context has at that moment.
using SearchOnce = std::function<SearchResult(const SearchOptions&)>;

/// Runs the samples of `hints`, and then searches. A problem with no format is searched under each
/// reading of a guess in turn, the narrowest first; `context` is left with the one that holds the
/// find, and `format` says which. With no `hints`, the guess comes from the problem's own tests.
/// UsageError if there is no way to make inputs.
SearchResult search_with_guess(Context& context, const BuiltSubmission& built, const Hints* hints,
                               SearchOptions options, const SearchOnce& search_once,
                               std::optional<FormatUsed>& format);

}  // namespace gauntlet
