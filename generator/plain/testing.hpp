#pragma once

#include <algorithm>

#include "generator/edit/edit.hpp"
#include "generator/plain/plain.hpp"

namespace gauntlet {

/// A random document that fits `format`. Throws NoLegalInput.
inline Document random_document(const FormatPtr& format, Random& random, Size size) {
  const std::vector<Scenario> scenarios = plain_generator(format, {}).scenarios;
  const auto mixed = std::find_if(scenarios.begin(), scenarios.end(),
                                  [](const Scenario& known) { return known.name == "mixed"; });
  return read_document(format, mixed->make(random, size));
}

}  // namespace gauntlet
