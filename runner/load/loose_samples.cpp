#include "runner/load/loose_samples.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "generator/infer/page.hpp"
#include "reference/text/text.hpp"
#include "runner/load/case_files.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_loose_file = mebibytes(16);

std::string tidy_sample(std::string_view saved, const fs::path& file) {
  try {
    return tidy_text(saved).text;
  } catch (const IllegalInput& error) {
    throw UsageError(fmt::format("{}: {}", shown(file), describe(error.violation())));
  }
}

std::string loose_text(const fs::path& file) {
  return tidy_sample(read_file(file == "-" ? "/dev/stdin" : file, largest_loose_file), file);
}

void add_printed(const std::string& name, std::string_view text, LooseSamples& found) {
  int number = 0;
  for (const infer::PrintedSample& sample : infer::read_page(text).samples) {
    found.samples.push_back(
        {fmt::format("sample {} of {}", ++number, name), sample.input, sample.answer});
  }
}

void add_prob_file(const fs::path& file, LooseSamples& found) {
  try {
    const auto problem = nlohmann::json::parse(loose_text(file));
    int number = 0;
    for (const auto& test : problem.at("tests")) {
      LooseSample sample{fmt::format("test {} of {}", ++number, file.filename().string()),
                         tidy_sample(test.at("input").get<std::string>(), file)};
      // A test that the user adds has an empty answer until they fill it in.
      const std::string answer = test.value("output", "");
      if (!answer.empty()) sample.answer = tidy_sample(answer, file);
      if (!sample.input.empty()) found.samples.push_back(std::move(sample));
    }
    const double time = problem.value("timeLimit", 0.0);
    const double memory = problem.value("memoryLimit", 0.0);
    if (1 <= time && time <= 3.6e6)
      found.time_limit = std::chrono::milliseconds(static_cast<int>(time));
    if (1 <= memory && memory <= 1 << 20) found.memory_limit = mebibytes(static_cast<int>(memory));
  } catch (const nlohmann::json::exception&) {
    throw UsageError(fmt::format(
        "{} is not a problem as cph saves it: JSON with \"tests\", each with an \"input\". Save it "
        "again, or put a sample in a file of its own.",
        shown(file)));
  }
}

void add_input_file(const fs::path& input, const std::optional<fs::path>& answer,
                    LooseSamples& found) {
  std::string text = loose_text(input);
  const std::size_t before = found.samples.size();
  if (!answer) add_printed(input.string(), text, found);
  if (found.samples.size() > before) return;
  if (text.find_first_not_of(" \t\n") == std::string::npos) {
    throw UsageError(fmt::format(
        "the sample {} is empty. Paste an input from the statement into it.", shown(input)));
  }
  found.samples.push_back({input.string(), std::move(text)});
  if (answer) found.samples.back().answer = loose_text(*answer);
}

void add_sample_folder(const fs::path& folder, LooseSamples& found) {
  Warnings of_lone_answers;
  const std::vector<StoredCase> cases = find_case_files(folder, {}, of_lone_answers);
  for (const StoredCase& files : cases) add_input_file(files.input, files.answer, found);
  if (!cases.empty()) return;
  // The names that cph gives start with a dot.
  Paths saved;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".prob") saved.push_back(entry);
  }
  if (saved.size() == 1) return add_prob_file(saved.front(), found);
  throw UsageError(
      saved.empty()
          ? fmt::format(
                "{} holds no samples. Name them like 1.in and 1.out, or name each input file.",
                shown(folder))
          : fmt::format("{} holds {} problems. Name the .prob file of one.", shown(folder),
                        saved.size()));
}

}  // namespace

LooseSamples read_loose_samples(const std::vector<std::string>& paths, std::string_view statement) {
  // A pattern such as sample* names the answers too.
  std::set<fs::path> answers;
  for (const std::string& path : paths) {
    if (const auto answer = answer_beside(path)) answers.insert(answer->lexically_normal());
  }
  LooseSamples found;
  for (const fs::path path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_sample_folder(path, found);
    } else if (path.extension() == ".prob") {
      add_prob_file(path, found);
    } else if (!answers.contains(path.lexically_normal())) {
      add_input_file(path, answer_beside(path), found);
    }
  }
  if (paths.empty()) add_printed("the statement", statement, found);
  return found;
}

std::string read_statement_file(const fs::path& file) {
  const std::string saved = read_file(file == "-" ? "/dev/stdin" : file, largest_loose_file);
  if (saved.starts_with("%PDF")) {
    throw UsageError(
        fmt::format("the statement {} is a PDF. Copy its text into a text file.", shown(file)));
  }
  return tidy_sample(saved, file);
}

}  // namespace gauntlet
