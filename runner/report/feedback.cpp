#include "runner/report/feedback.hpp"

#include <set>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/report/html.hpp"
#include "runner/report/seal.hpp"

namespace gauntlet {
namespace {

/// A name that every system allows for a file, as the pages are mailed and zipped.
std::string page_stem(const SubmissionResult& result) {
  std::string stem = result.name;
  const std::string id = result.student_id.value_or("");
  if (stem.find(id) == std::string::npos) stem += " (" + id + ")";
  stem = printable_line(stem, 150);
  for (char& letter : stem) {
    if (std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos) letter = '_';
  }
  return stem.starts_with('.') || stem.starts_with('-') ? "_" + stem : stem;
}

}  // namespace

void check_feedback_folder(const std::filesystem::path& folder, bool force) {
  std::error_code absent;
  if (exists(folder, absent) && !is_directory(folder, absent)) {
    throw UsageError(fmt::format("--feedback {} is a file, but must be a folder",
                                 printable_line(folder.string())));
  }
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, absent)) {
    if (force || file.extension() != ".html" || is_untouched_report(file)) continue;
    throw UsageError(fmt::format(
        "{} is not a page as gauntlet left it. Give --feedback another folder, or add --force.",
        printable_line(file.string())));
  }
}

void write_feedback(const Report& report, const std::filesystem::path& folder) {
  std::set<std::string> taken;
  for (std::size_t at = 0; at < report.for_students.size(); ++at) {
    std::string stem = page_stem(report.submissions[at]);
    while (!taken.insert(boost::to_lower_copy(stem)).second) stem += '_';
    const Report own{.command = report.command,
                     .problem = report.problem,
                     .seed = report.seed,
                     .sandbox = report.sandbox,
                     .keep_going = report.keep_going,
                     .submissions = {report.for_students[at]}};
    write_file(folder / (stem + ".html"), to_html(own));
  }
}

}  // namespace gauntlet
