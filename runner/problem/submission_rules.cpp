#include "runner/problem/submission_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/toolchain/litter.hpp"

namespace gauntlet {
namespace {

Bytes size_of_code(const std::filesystem::path& submission) {
  if (!is_directory(submission)) return {file_size(submission)};
  Bytes size;
  for (const std::filesystem::path& name : project_files(submission)) {
    if (is_regular_file(submission / name)) size.count += file_size(submission / name);
  }
  return size;
}

}  // namespace

Build build_by_rules(const SubmissionRules* rules, const Toolchain& toolchain,
                     const std::filesystem::path& submission, BuildOptions options) {
  if (rules == nullptr) return toolchain.build(submission, options);
  options.extra_files.insert(rules->included.begin(), rules->included.end());
  options.data_files.insert(rules->data_files.begin(), rules->data_files.end());
  if (options.entry.empty()) options.entry = rules->entry;
  options.compile_time = rules->compile_time;
  options.compile_memory = rules->compile_memory;
  Build build = toolchain.build(submission, options);
  const auto* program = std::get_if<Program>(&build);
  // An executable is someone's own build, whose language and length cannot be told.
  if (program == nullptr || program->language == "binary") return build;
  if (!rules->languages.empty() && !has_word(rules->languages, program->language)) {
    return CompileError{
        program->language,
        fmt::format("This problem takes only these languages: {}.",
                    printable_line(fmt::to_string(fmt::join(rules->languages, ", "))))};
  }
  if (rules->code && size_of_code(submission) > *rules->code) {
    return CompileError{program->language,
                        fmt::format("The source has {}, but this problem allows {} (limits.code).",
                                    describe(size_of_code(submission)), describe(*rules->code))};
  }
  return build;
}

}  // namespace gauntlet
