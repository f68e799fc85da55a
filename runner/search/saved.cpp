#include "runner/search/saved.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_saved_input = mebibytes(256);

bool is_free_for(const fs::path& path, const std::string& bytes) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(path, ignored))) return true;
  return fs::file_size(path, ignored) == bytes.size() && Content::of_file(path).text() == bytes;
}

std::pair<fs::path, Saving> write_files(const fs::path& folder, const std::string& stem,
                                        const std::string& input, const std::string* answer) {
  for (int attempt = 1;; ++attempt) {
    const std::string name = attempt == 1 ? stem : fmt::format("{}-{}", stem, attempt);
    const fs::path input_path = folder / (name + ".in");
    const fs::path answer_path = folder / (name + ".ans");
    if (!is_free_for(input_path, input)) continue;
    // The answer goes first, so that no reader finds an input whose answer is yet to come.
    if (answer != nullptr && !create_file(answer_path, Content(*answer)) &&
        !is_free_for(answer_path, *answer)) {
      continue;
    }
    if (create_file(input_path, Content(input))) return {input_path, Saving::written};
    if (is_free_for(input_path, input)) return {input_path, Saving::already_there};
  }
}

constexpr std::size_t hash_digits = 8;
constexpr std::size_t mark_digits = 4;

std::string marks_of(const Problem& problem) {
  std::string marks;
  if (!problem.identity) return marks;
  for (const std::string& mark : problem.identity()) {
    marks += Digest().add(mark).hex().substr(0, mark_digits);
  }
  return marks;
}

/// Whether a file's name has marks, none of which is among `ours`.
bool is_anothers(const std::string& name, const std::string& ours) {
  const auto end_of_digits = [&](std::size_t from) {
    return name.find_first_not_of("0123456789abcdef", from);
  };
  if (end_of_digits(0) != hash_digits || name[hash_digits] != '.') return false;
  const std::size_t start = hash_digits + 1;
  const std::size_t end = end_of_digits(start);
  if (end == start || (end - start) % mark_digits != 0) return false;
  for (std::size_t theirs = start; theirs < end; theirs += mark_digits) {
    for (std::size_t our = 0; our < ours.size(); our += mark_digits) {
      if (name.compare(theirs, mark_digits, ours, our, mark_digits) == 0) return false;
    }
  }
  return true;
}

/// The `.in` files of a folder, smallest first.
std::vector<fs::path> inputs_in(const fs::path& folder) {
  std::vector<std::pair<std::uintmax_t, fs::path>> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().extension() == ".in" && entry->is_regular_file(ignored)) {
      files.emplace_back(entry->file_size(ignored), entry->path());
    }
  }
  if (error && error != std::errc::no_such_file_or_directory &&
      error != std::errc::not_a_directory) {
    throw UsageError(
        fmt::format("cannot read the saved counterexamples in {}: {}. Mend that, or skip them with "
                    "--no-replay.",
                    printable_line(folder.string()), error.message()));
  }
  std::sort(files.begin(), files.end());
  std::vector<fs::path> paths;
  paths.reserve(files.size());
  for (auto& [size, path] : files) paths.push_back(std::move(path));
  return paths;
}

}  // namespace

std::string numbered_stem(std::size_t position, std::size_t count, const std::string& scenario) {
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(count).size());
  return fmt::format("{:0{}}-{}", position + 1, digits, scenario);
}

fs::path write_case(const fs::path& folder, const std::string& stem, const std::string& input,
                    const std::string& answer) {
  return write_files(folder, stem, input, &answer).first;
}

Saving save_counterexample(const fs::path& folder, const Problem& problem, Counterexample& found) {
  const std::string marks = marks_of(problem);
  const std::string stem =
      Digest().add(found.input).hex().substr(0, hash_digits) + (marks.empty() ? "" : ".") + marks;
  const auto [path, saving] =
      write_files(folder, stem, found.input, found.answered ? &found.expected : nullptr);
  found.saved_as = path.string();
  return saving;
}

void remove_saved(const fs::path& input) {
  std::error_code ignored;
  if (fs::remove(input, ignored)) fs::remove(fs::path(input).replace_extension(".ans"), ignored);
}

std::vector<TestCase> load_saved(const fs::path& folder, const Problem& problem,
                                 std::vector<std::string>& warnings) {
  std::vector<fs::path> paths = inputs_in(folder);
  const std::string marks = paths.empty() ? "" : marks_of(problem);
  const std::size_t foreign = std::erase_if(
      paths, [&](const fs::path& path) { return is_anothers(path.filename(), marks); });
  if (foreign > 0) {
    warnings.push_back(fmt::format("Passed over {} in {}, saved for another problem.",
                                   counted(foreign, "counterexample"),
                                   printable_line(folder.string())));
  }

  std::vector<TestCase> saved;
  std::set<std::string> digests;
  for (const fs::path& path : paths) {
    Validation validation = problem.checker.validate(read_file(path, largest_saved_input));
    if (validation.violation) {
      warnings.push_back(fmt::format("Passed over {}, which is illegal: {}.",
                                     printable_line(path.string()),
                                     describe(*validation.violation)));
    } else if (digests.insert(Digest().add(validation.clean).hex()).second) {
      saved.push_back({path.string(), Content(std::move(validation.clean))});
    }
  }
  return saved;
}

}  // namespace gauntlet
