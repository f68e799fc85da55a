#include "runner/toolchain/recognise.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/process/errors.hpp"
#include "runner/toolchain/executable.hpp"

namespace gauntlet {

void check_present(const std::filesystem::path& submission) {
  namespace fs = std::filesystem;
  const fs::file_status status = fs::status(submission);
  if (!fs::exists(status))
    refuse_submission(submission, "does not exist. Check its name and folder");
  if (fs::is_directory(status)) return;
  if (!fs::is_regular_file(status)) {
    refuse_submission(submission, "is not a regular file. Save the program in one first");
  }
  if (fs::is_empty(submission)) {
    refuse_submission(submission, "is empty. Save the program in it first");
  }
}

const Language& language_of_file(const std::filesystem::path& file, std::string_view head,
                                 const Config& config, const BuildOptions& options) {
  const Language* chosen = options.language ? &config.named(*options.language) : nullptr;
  refuse_foreign_binary(file, head);
  if (is_elf(head)) {
    if (chosen == nullptr || chosen->name == "binary") return config.named("binary");
    refuse_submission(
        file,
        fmt::format("is a compiled program, not {} source. Leave out --language", chosen->name));
  }
  const auto interpreter = interpreter_of(head);
  if (chosen != nullptr) {
    return chosen->name == "binary" && interpreter ? config.named("script") : *chosen;
  }
  // The legacy package format tells Python 2 from Python 3 by this line alone.
  if (options.from_package && interpreter && interpreter->starts_with("python2")) {
    return config.named("script");
  }
  if (const Language* language = config.by_extension(file)) return *language;
  if (interpreter) {
    const Language* language = config.by_interpreter(*interpreter);
    return language != nullptr ? *language : config.named("script");
  }
  Words extensions;
  for (const Language& language : config.languages) {
    if (!language.extensions.empty() && !has_word(extensions, language.extensions.front())) {
      extensions.push_back(language.extensions.front());
    }
  }
  refuse_submission(file, fmt::format("is neither an executable nor a source file of a known kind "
                                      "({}). Rename it, or name its language with --language",
                                      fmt::join(extensions, " ")));
}

bool is_program_file(const std::filesystem::path& file, const Config& config) {
  if (config.by_extension(file) != nullptr) return true;
  try {
    const std::string head = Content::of_file(file).head(file_head_size);
    return is_elf(head) || is_foreign_program(head) || interpreter_of(head);
  } catch (const UsageError&) {
    return false;
  }
}

}  // namespace gauntlet
