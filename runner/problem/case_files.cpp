#include "runner/problem/case_files.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <boost/algorithm/string/case_conv.hpp>

#include "runner/problem/listing.hpp"
#include "runner/process/content.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A word that marks an input, and those that mark its answer in its place, best first.
struct NamingScheme {
  std::string input;
  std::vector<std::string> answers;
};

const std::array<NamingScheme, 2>& naming_schemes() {
  static const std::array<NamingScheme, 2> schemes{
      {{"in", {"ans", "out", "ok", "sol", "expected", "exp", "a"}},
       {"input", {"answer", "expected", "expected_output", "output"}}}};
  return schemes;
}

bool is_name_letter(char letter) { return 'a' <= letter && letter <= 'z'; }

/// Where `word` last stands in `name` with no letter on either side, whatever its case.
std::size_t find_name_word(const std::string& name, const std::string& word) {
  const std::string padded = " " + boost::to_lower_copy(name, std::locale::classic()) + " ";
  for (std::size_t at = padded.rfind(word); at != std::string::npos;
       at = padded.rfind(word, at - 1)) {
    if (!is_name_letter(padded[at - 1]) && !is_name_letter(padded[at + word.size()])) return at - 1;
  }
  return std::string::npos;
}

/// `name` with `word` replaced, in capitals if the word was: "1.IN" has its answer in "1.OUT".
std::string with_name_word(std::string name, const std::string& word, std::string other) {
  const std::size_t at = find_name_word(name, word);
  if (at == std::string::npos) return name;
  if (!is_name_letter(name[at + 1])) boost::to_upper(other, std::locale::classic());
  if (!is_name_letter(name[at])) other[0] = std::toupper(other[0], std::locale::classic());
  return name.replace(at, word.size(), other);
}

/// Every path at which the answer to `file` could be, best first.
Paths answer_candidates(const fs::path& file) {
  const fs::path folder = file.parent_path();
  const std::string name = file.filename().string();
  Paths folders{folder};
  std::vector<std::string> names;
  for (const NamingScheme& scheme : naming_schemes()) {
    for (const std::string& answer : scheme.answers) {
      names.push_back(with_name_word(name, scheme.input, answer));
      for (const char* plural : {"", "s"}) {
        if (folder.filename() != scheme.input + plural) continue;
        folders.push_back(folder.parent_path() / (answer + plural));
      }
    }
  }
  names.push_back(name + ".a");
  names.push_back(name);

  Paths candidates;
  for (const fs::path& place : folders) {
    for (const std::string& other : names) {
      if (place / other != file) candidates.push_back(place / other);
    }
  }
  return candidates;
}

/// Whether a file is a test input by its name alone, even with no answer beside it.
bool is_surely_input(const fs::path& file) {
  if (file.extension() == ".in") return true;
  const std::string stem = file.stem().string();
  const std::size_t number = stem.find_last_not_of("0123456789") + 1;
  if (number == stem.size()) return false;
  if (number == 0) return !file.has_extension() && file.parent_path().filename() == "tests";
  const std::string word = stem.substr(0, number);
  return file.extension() == ".txt" &&
         (word == "in" || word == "input" || word.ends_with("_input"));
}

bool holds_no_cases(const fs::path& folder) {
  const fs::path name = folder.filename();
  return name == "counterexamples" || name == "submissions" ||
         name.string().starts_with("invalid_") || fs::exists(folder / "problem.yaml") ||
         fs::exists(folder / "input.format") || fs::exists(folder / "CMakeCache.txt");
}

/// A compiler's `a.out` is no answer to `a.in`.
bool is_compiled_program(const fs::path& file) {
  return file.extension() == ".out" && Content::of_file(file).head(4) == "\177ELF";
}

}  // namespace

std::vector<CaseFiles> find_case_files(const fs::path& folder) {
  const Paths files = files_below(folder, holds_no_cases);
  const std::set<fs::path> present(files.begin(), files.end());
  std::set<fs::path> answers;
  std::vector<CaseFiles> cases;
  for (const fs::path& file : files) {
    CaseFiles found{.input = file};
    for (const fs::path& candidate : answer_candidates(file)) {
      if (!present.contains(candidate) || is_compiled_program(candidate)) continue;
      if (!found.answer) found.answer = candidate;
      answers.insert(candidate);
    }
    if (found.answer || is_surely_input(file)) cases.push_back(found);
  }
  std::erase_if(cases, [&](const CaseFiles& found) { return answers.contains(found.input); });

  std::set<std::string> names;
  for (CaseFiles& found : cases) {
    fs::path name = found.input.lexically_relative(folder);
    const bool has_plain_extension = name.extension() == ".in" || name.extension() == ".txt";
    found.name = name.string();
    if (has_plain_extension && names.insert(name.replace_extension().string()).second) {
      found.name = name.string();
    }
  }
  std::sort(cases.begin(), cases.end(), [](const CaseFiles& left, const CaseFiles& right) {
    const bool left_is_sample = left.name.find("sample") != std::string::npos;
    const bool right_is_sample = right.name.find("sample") != std::string::npos;
    if (left_is_sample != right_is_sample) return left_is_sample;
    return naturally_less(left.name, right.name);
  });
  return cases;
}

}  // namespace gauntlet
