#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::infer {

/// What a statement says of a rule, from the weakest on. The strongest that it says counts.
enum class Stance : std::uint8_t {
  silent,
  hinted,    ///< By a word that often means something else, such as "different".
  required,  ///< "The numbers are distinct."
  waived,    ///< "They are not necessarily distinct."
};

/// By the rules' names in a format: "distinct", "tree".
using Stances = std::map<std::string, Stance, std::less<>>;

Stances stances_in(std::string_view text);

/// The sentences that promise something of the input which no rule's word names.
std::vector<std::string> unread_promises(std::string_view text);

/// The letters and digits that the wording allows in strings, as an alphabet writes them.
std::string alphabet_called_for(std::string_view text);

}  // namespace gauntlet::infer
