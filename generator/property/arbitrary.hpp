#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include <rapidcheck.h>

#include "generator/generator.hpp"

namespace gauntlet {

/// The inputs of one of `generator`'s scenarios, or of any for no name, with its shrinking.
/// Throws std::invalid_argument for a name that it lacks.
rc::Gen<std::string> arbitrary_text(Generator generator, std::string_view scenario);

/// Prints an input as it would stand in a file, and the right answer below it.
void show_case(std::string_view input, std::string_view answer, std::ostream& out);

}  // namespace gauntlet
