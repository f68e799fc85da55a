#include "runner/load/identity.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/format.h>

#include "runner/load/own_reference.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

Paths judging_programs(const ProblemFiles& files) {
  Paths programs;
  for (const auto& program : {files.reference, files.generator}) {
    if (program) programs.push_back(*program);
  }
  for (const auto& validators : {files.input_validators, files.checkers}) {
    for (const ValidatorFile& validator : validators) programs.push_back(validator.path);
  }
  if (files.interactor) programs.push_back(files.interactor->path);
  return programs;
}

/// One that cannot be built decides nothing, and says so when it is needed.
std::string built_fingerprint(const std::function<Build()>& make) {
  try {
    const Build build = make();
    const auto* program = std::get_if<Program>(&build);
    return program ? program->fingerprint : "";
  } catch (const UsageError&) {
    return "";
  } catch (const JudgeError&) {
    return "";
  }
}

}  // namespace

std::string fingerprint_of(const ProblemFiles& files, const Toolchain& toolchain) {
  Digest digest;
  for (const char* name : {"input.format", "gauntlet.yaml", "problem.yaml"}) {
    digest.add(read_text(files.folder / name));
  }
  digest.add(text_of(files.data.usual));
  for (const fs::path& script : files.validator_scripts) digest.add(Content::of_file(script));
  for (const auto& [language, included] : files.metadata.rules.included) {
    for (const auto& [name, file] : included)
      digest.add(language).add(name).add(Content::of_file(file));
  }
  for (const auto& [name, file] : files.metadata.rules.data_files)
    digest.add(Content::of_file(file));
  for (const fs::path& path : judging_programs(files)) {
    if (path == files.reference) continue;
    digest.add(built_fingerprint(
        [&] { return toolchain.build(path, {.from_package = true, .assertions = true}); }));
  }
  if (const auto solution = trusted_solution(files, toolchain)) {
    digest.add(built_fingerprint([&] { return build_submission(toolchain, *solution); }));
  }
  return digest.hex();
}

std::string essence_of(const ProblemFiles& files) {
  constexpr std::size_t most_cases = 5;
  Paths parts = judging_programs(files);
  parts.insert(parts.end(), {files.folder / "input.format", files.folder / "problem.yaml"});
  for (std::size_t index = 0; index < std::min(most_cases, files.data.cases.size()); ++index) {
    const StoredCase& test = files.data.cases[index];
    parts.insert(parts.end(), {test.input, test.answer.value_or(test.input)});
  }
  Digest digest;
  for (const fs::path& part : parts) {
    for (const fs::path& file : fs::is_regular_file(part) ? Paths{part} : files_below(part)) {
      digest.add(Content::of_file(file).head(mebibytes(1).count));
    }
  }
  return digest.hex();
}

std::vector<std::string> identity_of(const ProblemFiles& files) {
  const fs::path origin = fs::weakly_canonical(files.origin);
  // The first mark outlives an edit, the second a copy, and the third an edit and a move together.
  std::vector<std::string> marks{Digest().add(origin.string()).hex(), essence_of(files)};
  struct statx status {};
  // Without its time of birth, an inode may be that of a folder since deleted.
  if (::statx(AT_FDCWD, origin.c_str(), 0, STATX_INO | STATX_BTIME, &status) == 0 &&
      (status.stx_mask & STATX_BTIME) != 0) {
    marks.push_back(Digest()
                        .add(fmt::format("{} {} {}", status.stx_ino, status.stx_btime.tv_sec,
                                         status.stx_btime.tv_nsec))
                        .hex());
  }
  return marks;
}

}  // namespace gauntlet
