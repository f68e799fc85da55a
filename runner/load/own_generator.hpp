#pragma once

#include "checker/checker.hpp"
#include "generator/generator.hpp"
#include "runner/load/jury_program.hpp"

namespace gauntlet {

/// `plain`, which may be empty, with its inputs made by a user's program instead. That program gets
/// a seed as its one argument and a Size in GAUNTLET_SIZE. An illegal input is a JudgeError.
Generator with_own_generator(Generator plain, const JuryProgram& program, const Checker& checker);

}  // namespace gauntlet
