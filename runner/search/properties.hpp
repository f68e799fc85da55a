#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

/// What one input showed about a property.
struct Evidence {
  bool applies = true;
  std::string breach;           ///< How the property failed, or nothing if it held.
  std::vector<Judgement> runs;  ///< On the input, then on the same again or on a changed one.
};

/// Runs the program on a legal input.
using RunOn = std::function<Judgement(const std::string& input)>;

/// Something that holds of a right program on every input.
struct Property {
  std::string name;
  std::string description;
  std::function<Evidence(const std::string& input, Random&, const RunOn&)> examine;
  bool needs_cold_runs = false;
};

/// The properties that can be checked for `problem`, which must outlive them.
std::vector<Property> properties_of(const Problem& problem);

}  // namespace gauntlet
