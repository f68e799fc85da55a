#pragma once

#include <string>

#include "reference/embedded.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// The scripts in `exported/`, which go into exported packages.
EmbeddedFiles exported_files();

/// A Python program that takes the clean inputs of `format` and no others, by the ICPC protocol.
std::string standalone_validator(const Format& format);

}  // namespace gauntlet
