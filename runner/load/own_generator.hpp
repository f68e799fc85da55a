#pragma once

#include "runner/load/jury_program.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

/// `plain`, which may be empty, with its inputs made by a user's program instead. That program gets
/// a seed as its one argument and a Size in GAUNTLET_SIZE. An illegal input is a JudgeError.
Generator with_own_generator(Generator plain, const JuryProgram& program, const Problem& problem);

/// What a generator prints for these arguments. JudgeError if it fails.
Content generator_output(const JuryProgram& program, const Flags& words, Size size = largest_size);

}  // namespace gauntlet
