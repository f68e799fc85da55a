#pragma once

#include "generator/property/arbitrary.hpp"
#include "generator/vacuum/generator.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {

/// Legal inputs that show `scenario`, or any scenario. They shrink to legal inputs.
inline rc::Gen<Input> inputs(std::string_view scenario = {}) {
  return rc::gen::map(arbitrary_text(generator(), scenario), parse);
}

/// How RapidCheck prints a counterexample.
inline void showValue(const Input& input, std::ostream& out) {
  show_case(to_text(input), std::to_string(solve(input)), out);
}

}  // namespace gauntlet::vacuum

template <>
struct rc::Arbitrary<gauntlet::vacuum::Input> {
  static Gen<gauntlet::vacuum::Input> arbitrary() { return gauntlet::vacuum::inputs(); }
};
