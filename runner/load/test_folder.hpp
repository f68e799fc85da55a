#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/load/case_files.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

/// The cases in a folder and those below it, in any of the usual naming schemes, in natural order
/// (2 before 10). They are checked as `check_stored_cases` does, and an input without an answer
/// file is answered by the problem's reference. UsageError for a missing folder.
std::vector<TestCase> load_test_folder(const std::filesystem::path& folder, const Problem& problem);

/// A stored case as it was read. Its answer is empty where it has no answer file.
struct ReadCase {
  TestCase test;
  StoredCase stored;
};

/// UsageError for an illegal input. Unless the case is `packaged`, its input takes the clean form.
void require_legal(ReadCase& read, const Problem& problem, bool packaged);

/// JudgeError if the reference disagrees with an answer file. `title` names the reference.
void confirm_answers(std::vector<ReadCase> cases, const Problem& problem, const std::string& title);

/// The cases, with the reference's answer to those that have no answer file.
std::vector<TestCase> answered(const std::vector<ReadCase>& cases, const Problem& problem);

}  // namespace gauntlet
