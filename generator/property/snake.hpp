#pragma once

#include "generator/property/arbitrary.hpp"
#include "generator/snake/generator.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {

/// Legal inputs that show `scenario`, or any scenario. They shrink to legal inputs.
inline rc::Gen<Input> inputs(std::string_view scenario = {}) {
  return rc::gen::map(arbitrary_text(generator(), scenario), parse);
}

/// How RapidCheck prints a counterexample.
inline void showValue(const Input& input, std::ostream& out) {
  show_case(to_text(input), std::to_string(solve(input)), out);
}

}  // namespace gauntlet::snake

template <>
struct rc::Arbitrary<gauntlet::snake::Input> {
  static Gen<gauntlet::snake::Input> arbitrary() { return gauntlet::snake::inputs(); }
};
