#include "runner/session/filled_gradebook.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A file for upload has no room for a seal, so an empty file in the cache says that it is ours.
std::optional<fs::path> receipt_for(const Content& copy) {
  const auto cache = user_folder("XDG_CACHE_HOME", ".cache");
  return cache ? std::optional(*cache / "gradebooks" / Digest().add(copy).hex()) : std::nullopt;
}

}  // namespace

GradebookCopy::GradebookCopy(const GradebookRequest& request, const std::string& problem,
                             const Roster& roster)
    : gradebook_(request.file, request.column, problem, roster.submissions),
      copy_(request.copy_path()) {
  std::error_code absent;
  const auto refuse = [&](std::string_view reason) {
    throw UsageError(fmt::format("{} {}. Name another file with --gradebook-out.",
                                 printable_line(copy_.string()), reason));
  };
  if (fs::equivalent(copy_, request.file, absent))
    refuse("is the gradebook, which is never changed");
  if (fs::is_directory(copy_, absent)) refuse("is a folder");
  if (request.force || !fs::is_regular_file(copy_, absent) || fs::is_empty(copy_)) return;
  if (const auto receipt = receipt_for(Content::of_file(copy_));
      !receipt || !exists(*receipt, absent)) {
    refuse("is not as gauntlet left it, so only --force would replace it");
  }
}

FilledGradebook GradebookCopy::write(const std::vector<SubmissionResult>& results) const {
  FilledGradebook summary{.file = copy_};
  const Content filled(gradebook_.filled(results, summary));
  write_file(copy_, filled);
  try {
    if (const auto receipt = receipt_for(filled)) write_file(*receipt, "");
  } catch (const JudgeError&) {
    return summary;  // The next run will ask for --force.
  }
  return summary;
}

}  // namespace gauntlet
