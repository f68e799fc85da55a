#include "runner/load/builtin.hpp"

#include <array>

#include "checker/robots/checker.hpp"
#include "checker/snake/checker.hpp"
#include "checker/vacuum/checker.hpp"
#include "generator/robots/generator.hpp"
#include "generator/snake/generator.hpp"
#include "generator/vacuum/generator.hpp"
#include "reference/robots/robots.hpp"
#include "reference/snake/snake.hpp"
#include "reference/vacuum/vacuum.hpp"
#include "runner/load/folder.hpp"

namespace gauntlet {

/// All of `cases/`; see builtin.cmake.
EmbeddedFiles builtin_packages();

std::span<const BuiltinProblem> builtin_problems() {
  static constexpr std::array<BuiltinProblem, 3> problems{{
      {"robots", "2174", robots::format, robots::reference, robots::checker, robots::generator},
      {"vacuum", "14503", vacuum::format, vacuum::reference, vacuum::checker, vacuum::generator},
      {"snake", "3190", snake::format, snake::reference, snake::checker, snake::generator},
  }};
  return problems;
}

const BuiltinProblem* find_builtin(std::string_view word) {
  for (const BuiltinProblem& builtin : builtin_problems()) {
    if (word == builtin.name || word == builtin.number) return &builtin;
  }
  return nullptr;
}

Problem load_builtin(const BuiltinProblem& builtin) {
  Problem problem = embedded_package(builtin_packages(), std::string(builtin.name));
  problem.format = builtin.format();
  problem.reference = builtin.reference();
  problem.checker = builtin.checker();
  problem.generator = builtin.generator();
  return problem;
}

}  // namespace gauntlet
