#include "runner/load/test_set.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/load/case_content.hpp"
#include "runner/load/own_generator.hpp"
#include "runner/load/own_reference.hpp"
#include "runner/load/played_reference.hpp"
#include "runner/load/test_folder.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A package's line ends reach a program as they would on its judge.
std::vector<ReadCase> read_cases(const ProblemFiles& files, const Toolchain& toolchain) {
  const auto read = files.is_package && files.is_listed ? without_mark : with_plain_encoding;
  std::map<fs::path, JuryProgram> generators;
  std::vector<ReadCase> cases;
  for (const StoredCase& stored : files.data.cases) {
    TestCase test{.name = stored.name, .answer = stored.answer ? read(*stored.answer) : Content()};
    if (stored.generator) {
      const auto& [path, words] = *stored.generator;
      const JuryProgram& program =
          generators.try_emplace(path, toolchain, path, "the generator").first->second;
      test.input = held_content(generator_output(program, words).text());
    } else {
      test.input = read(stored.input);
    }
    if (stored.setup != files.data.usual || stored.setup.reaches_submission())
      test.setup = std::make_shared<CaseSetup>(stored.setup);
    cases.push_back({test, stored});
  }
  return cases;
}

std::vector<ReadCase> legal_cases(const ProblemFiles& files, const Toolchain& toolchain,
                                  const Problem& problem) {
  std::vector<ReadCase> cases = read_cases(files, toolchain);
  try {
    for (ReadCase& read : cases) require_legal(read, problem, files.is_listed);
  } catch (const ValidatorFailed& error) {
    // A package's validator may need what only its judge has, such as Python 2.
    if (!files.is_listed) throw;
    problem.warn(fmt::format("The test cases were not validated: {}", error.what()));
  }
  return cases;
}

std::vector<TestCase> test_set_of(const ProblemFiles& files, const std::vector<ReadCase>& stored,
                                  const Problem& problem) {
  std::vector<TestCase> cases = answered(stored, problem);
  if (!files.is_listed && problem.generator.test_set && problem.reference.solve) {
    int number = 0;
    for (const auto& [text, scenario, answer] : problem.generator.test_set()) {
      cases.push_back({fmt::format("generated/{:03}-{}", ++number, scenario), held_content(text),
                       held_content(problem.reference.solve(text)), nullptr, true});
    }
  }
  if (!cases.empty()) return cases;
  throw UsageError(fmt::format(
      "{} has no test cases. Add pairs such as 1.in and 1.ans, or both an input.format and a "
      "trusted solution named reference.cpp, reference.py or the like.",
      shown(files.folder)));
}

/// There is none where a case is more than its input, as a new input would lack the rest.
std::optional<JuryProgram> reference_of(const ProblemFiles& files, const Toolchain& toolchain) {
  const std::optional<JurySubmission> solution = trusted_solution(files, toolchain);
  const auto is_more = [](const StoredCase& test) { return test.setup.reaches_submission(); };
  if (!solution || std::ranges::any_of(files.data.cases, is_more)) return std::nullopt;
  Limits limits = jury_limits;
  limits.time = files.settings.reference_time_limit;
  return JuryProgram(
      toolchain, fmt::format("the reference ({})", shown(solution->path.filename())), limits,
      [toolchain, source = *solution] { return build_submission(toolchain, source); });
}

/// Without a reference to play it, a new input must be known to be legal, and must need no answer.
bool needs_no_reference(const ProblemFiles& files, const Problem& problem) {
  const auto has_answer = [](const StoredCase& test) {
    return test.answer && fs::file_size(*test.answer) > 1;
  };
  const bool has_checker = files.interactor && !files.checkers.empty();
  return (problem.generator.explore || problem.run_validators) && !has_checker &&
         std::ranges::none_of(files.data.cases, has_answer);
}

}  // namespace

void add_test_set(const std::shared_ptr<const ProblemFiles>& files, const Toolchain& toolchain,
                  Problem& problem) {
  const Lazy<std::vector<ReadCase>> stored([=] { return legal_cases(*files, toolchain, problem); });
  const std::optional<JuryProgram> reference = reference_of(*files, toolchain);
  const auto confirm = [stored, reference](const Problem& asked) {
    if (reference && asked.start_referee) return confirm_wins(stored(), *reference, asked);
    if (reference) confirm_answers(stored(), asked, reference->title());
  };
  problem.check_stored = [stored, confirm,
                          is_stated = files->reference.has_value()](const Problem& asked) {
    stored();
    if (is_stated) confirm(asked);
  };
  if (problem.start_referee) {
    if (reference || needs_no_reference(*files, problem)) add_played_answers(reference, problem);
  } else if (reference) {
    add_reference(
        *reference, toolchain, [] {}, problem);
    // A wrong stand-in is a broken promise to report. It stops only the work that leans on it.
    const Lazy<bool> confirmed([confirm, problem] {
      confirm(problem);
      return true;
    });
    if (!files->reference) add_reference(*reference, toolchain, confirmed, problem);
  }
  problem.stored_inputs = [stored] {
    std::vector<Content> inputs;
    for (const ReadCase& read : stored()) inputs.push_back(read.test.input);
    return inputs;
  };
  problem.load_stored_cases =
      Lazy<std::vector<TestCase>>([=] { return answered(stored(), problem); });
  problem.load_cases =
      Lazy<std::vector<TestCase>>([=] { return test_set_of(*files, stored(), problem); });
}

}  // namespace gauntlet
