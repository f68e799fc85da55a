#include "runner/search/saved.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/judge/judge.hpp"
#include "runner/process/digest.hpp"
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

}  // namespace

std::string numbered_stem(std::size_t position, std::size_t count, const std::string& scenario) {
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(count).size());
  return fmt::format("{:0{}}-{}", position + 1, digits, scenario);
}

fs::path write_case(const fs::path& folder, const std::string& stem, const std::string& input,
                    const std::string& answer) {
  for (int attempt = 1;; ++attempt) {
    const std::string name = attempt == 1 ? stem : fmt::format("{}-{}", stem, attempt);
    fs::path input_path = folder / (name + ".in");
    const fs::path answer_path = folder / (name + ".ans");
    if (!is_free_for(input_path, input) || !is_free_for(answer_path, answer)) continue;
    // The answer goes first, so that no reader ever finds an input without one.
    if (!fs::exists(answer_path)) write_file(answer_path, answer);
    if (!fs::exists(input_path)) write_file(input_path, input);
    return input_path;
  }
}

void save_counterexample(const fs::path& folder, Counterexample& found) {
  const std::string stem = Digest().add(found.input).hex().substr(0, 8);
  found.saved_as = write_case(folder, stem, found.input, found.expected).string();
}

std::vector<TestCase> load_saved(const fs::path& folder, const Problem& problem,
                                 std::vector<std::string>& warnings) {
  std::vector<std::pair<std::uintmax_t, fs::path>> files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".in" && entry.is_regular_file()) {
      files.emplace_back(entry.file_size(), entry.path());
    }
  }
  std::sort(files.begin(), files.end());

  std::vector<TestCase> saved;
  for (const auto& [size, path] : files) {
    Validation validation = problem.checker.validate(read_file(path, largest_saved_input));
    if (validation.violation) {
      warnings.push_back(fmt::format("Passed over {}, which is illegal: {}.",
                                     printable_line(path.string()),
                                     describe(*validation.violation)));
    } else {
      saved.push_back(solved_case(problem, path.string(), std::move(validation.clean)));
    }
  }
  return saved;
}

}  // namespace gauntlet
