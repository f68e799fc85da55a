#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// The runs of characters between white space.
std::vector<std::string_view> words_in(std::string_view text);

/// Why `output` is not one whole number in `low..high`. `reason` says where the bounds come from.
std::optional<std::string> number_out_of_range(std::string_view output, int low, int high,
                                               std::string_view reason);

}  // namespace gauntlet
