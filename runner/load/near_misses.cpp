#include "runner/load/near_misses.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A name that gauntlet looks for, and what people write in its place.
struct WantedName {
  std::string name;
  Words others;
};

std::vector<WantedName> missing_programs(const ProblemFiles& files) {
  const bool has_format = fs::exists(files.folder / "input.format");
  const bool has_reference =
      files.reference || std::any_of(files.submissions.begin(), files.submissions.end(),
                                     std::mem_fn(&JurySubmission::accepted));
  std::vector<WantedName> missing;
  if (files.checkers.empty()) {
    missing.push_back({"checker", {"chk", "judge", "grader", "scorer", "spj", "output_checker"}});
  }
  if (files.input_validators.empty()) missing.push_back({"validator", {"validate", "verifier"}});
  if (!files.generator && !has_format && files.reference) missing.push_back({"generator", {}});
  // Beside nothing but tests, a solution is there to be graded.
  if (!has_reference && (has_format || files.generator)) {
    missing.push_back({"reference", {"solution", "sol", "brute", "model"}});
  }
  return missing;
}

void note_programs(ProblemFiles& files) {
  for (const auto& [name, others] : missing_programs(files)) {
    for (const fs::path& entry : entries_of(files.folder)) {
      const std::string stem = lower_stem(entry);
      if (!entry.has_extension() || !could_be_program(entry) || entry == files.reference ||
          entry == files.generator ||
          !(has_word(others, stem) || closest_word(stem, Words{name}))) {
        continue;
      }
      files.warnings.insert(fmt::format("{0} is not used. If it is the {1}, name it {1}{2}.",
                                        shown(entry), name, shown(entry.extension())));
    }
  }
}

void note_settings_files(ProblemFiles& files) {
  for (const auto& [name, others] : std::vector<WantedName>{
           {"input.format", {"input.fmt", "input_format", "input-format", "format.txt"}},
           {"problem.yaml", {"problem.yml"}},
           {"gauntlet.yaml", {"gauntlet.yml"}}}) {
    if (fs::exists(files.folder / name)) continue;
    for (const fs::path& entry : entries_of(files.folder)) {
      const std::string found = entry.filename();
      if (!boost::istarts_with(found, name) && !has_word(others, found)) continue;
      files.warnings.insert(fmt::format("{} is not read. Name it {}.", shown(entry), name));
    }
  }
}

void note_submission_folders(ProblemFiles& files) {
  const Words known{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"};
  for (const JurySubmission& submission : files.submissions) {
    const std::string folder = fs::path(submission.name).parent_path();
    const auto close = closest_word(folder, known);
    if (!close || !submission.promises.empty() || submission.exact || *close == folder) continue;
    files.warnings.insert(fmt::format("{} promises no verdict. Name it {}.",
                                      shown(files.folder / "submissions" / folder), *close));
  }
}

}  // namespace

void note_near_misses(ProblemFiles& files) {
  note_programs(files);
  note_settings_files(files);
  note_submission_folders(files);
}

}  // namespace gauntlet
