#pragma once

#include <string>
#include <vector>

#include "generator/infer/statement.hpp"

namespace gauntlet::infer {

/// Stand-ins for samples, made from the variables that a statement bounds. Each set shows one way
/// to lay them out, the likeliest first. Their values mean nothing. Empty if it bounds too little.
std::vector<std::vector<std::string>> sketch_samples(const Statement& statement);

}  // namespace gauntlet::infer
