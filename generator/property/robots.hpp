#pragma once

#include "generator/property/arbitrary.hpp"
#include "generator/robots/generator.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {

/// Legal inputs that show `scenario`, or any scenario. They shrink to legal inputs.
inline rc::Gen<Input> inputs(std::string_view scenario = {}) {
  return rc::gen::map(arbitrary_text(generator(), scenario), parse);
}

/// How RapidCheck prints a counterexample.
inline void showValue(const Input& input, std::ostream& out) {
  show_case(to_text(input), solve(input), out);
}

}  // namespace gauntlet::robots

template <>
struct rc::Arbitrary<gauntlet::robots::Input> {
  static Gen<gauntlet::robots::Input> arbitrary() { return gauntlet::robots::inputs(); }
};
