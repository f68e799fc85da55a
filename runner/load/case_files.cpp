#include "runner/load/case_files.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "runner/process/content.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A word that marks an input, and those that mark its answer in its place, best first.
struct NamingScheme {
  std::string input;
  std::vector<std::string> answers;
};

const std::array<NamingScheme, 3>& naming_schemes() {
  static const std::array<NamingScheme, 3> schemes{
      {{"in", {"ans", "out", "ok", "sol", "expected", "exp", "a", "answer", "output"}},
       {"input", {"answer", "expected", "expected_output", "output", "ans", "out"}},
       {"inp", {"ans", "out"}}}};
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

/// `name` with the `word` at `at` replaced, in capitals if that was: "1.IN" becomes "1.OUT".
std::string with_name_word(std::string name, std::size_t at, const std::string& word,
                           std::string other) {
  if (!is_name_letter(name[at + 1])) boost::to_upper(other, std::locale::classic());
  if (!is_name_letter(name[at])) other[0] = std::toupper(other[0], std::locale::classic());
  return name.replace(at, word.size(), other);
}

/// Every path at which the answer to `file` could be, best first.
std::vector<std::string> answer_candidates(const fs::path& file) {
  const fs::path folder = file.parent_path();
  const std::string name = file.filename().string();
  Paths folders{folder};
  std::vector<std::string> names;
  for (const NamingScheme& scheme : naming_schemes()) {
    if (const std::size_t at = find_name_word(name, scheme.input); at != std::string::npos) {
      for (const std::string& answer : scheme.answers) {
        names.push_back(with_name_word(name, at, scheme.input, answer));
      }
    }
    for (const char* plural : {"", "s"}) {
      if (folder.filename().native() != scheme.input + plural) continue;
      for (const std::string& answer : scheme.answers) {
        folders.push_back(folder.parent_path() / (answer + plural));
      }
    }
  }
  // Beside X.in, an X.dat is some other data of that case.
  if (file.extension() == ".dat" && !fs::exists(fs::path(file).replace_extension(".in"))) {
    for (const char* answer : {".ans", ".out"}) names.push_back(file.stem().string() + answer);
  }
  names.push_back(name + ".a");
  names.push_back(name);

  std::vector<std::string> candidates;
  for (const fs::path& place : folders) {
    const std::string prefix = place / "";
    for (const std::string& other : names) candidates.push_back(prefix + other);
  }
  std::erase(candidates, file.native());
  return candidates;
}

/// Whether a file is named as X.word, word1, word1.txt or X_word1.txt, for one of `words`.
bool is_marked_as(const fs::path& file, std::initializer_list<std::string> words) {
  const fs::path name = boost::to_lower_copy(file.filename().string(), std::locale::classic());
  const std::string stem = name.stem().string();
  const std::string start = stem.substr(0, stem.find_last_not_of("0123456789") + 1);
  const bool is_numbered = start != stem && (!name.has_extension() || name.extension() == ".txt");
  return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
    return name.extension() == "." + word ||
           (is_numbered && (start == word || start.ends_with("_" + word)));
  });
}

/// Whether a file is a test input by its name alone, even with no answer beside it.
bool is_surely_input(const fs::path& file) {
  const bool is_number =
      file.filename().string().find_first_not_of("0123456789") == std::string::npos;
  return is_marked_as(file, {"in", "inp", "input"}) ||
         (is_number && file.parent_path().filename() == "tests");
}

/// Such as input_validator.py, whose name would pair it with output_validator.py.
bool is_source_or_prose(const fs::path& file) {
  static const std::set<fs::path> kinds{".c",    ".cc", ".cpp", ".cxx",  ".h",     ".hpp",
                                        ".java", ".js", ".py",  ".rs",   ".sh",    ".kt",
                                        ".go",   ".md", ".tex", ".yaml", ".format"};
  return kinds.contains(file.extension()) || file.stem().string().ends_with("validator");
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

bool is_surely_answer(const fs::path& file) {
  return is_marked_as(file, {"ans", "answer", "out", "output", "ok", "expected", "exp"}) &&
         !is_compiled_program(file);
}

/// So that a file has one spelling. Unlike `lexically_normal`, this is safe with links.
fs::path with_single_slashes(const fs::path& path) {
  fs::path joined;
  for (const fs::path& part : path) joined /= part;
  return joined;
}

}  // namespace

std::vector<StoredCase> find_case_files(const fs::path& folder, const Paths& graded,
                                        Warnings& warnings) {
  std::set<fs::path> handed_in;
  for (const fs::path& path : graded) handed_in.insert(fs::weakly_canonical(path));
  Paths files = files_below(with_single_slashes(folder), [&](const fs::path& inner) {
    return holds_no_cases(inner) || handed_in.contains(fs::weakly_canonical(inner));
  });
  std::erase_if(files, is_source_or_prose);
  // As strings, which compare far faster than paths do.
  const std::set<std::string> present(files.begin(), files.end());
  std::set<std::string> answers;
  std::vector<StoredCase> cases;
  for (const fs::path& file : files) {
    StoredCase found{.input = file};
    for (const std::string& candidate : answer_candidates(file)) {
      if (!present.contains(candidate) || is_compiled_program(candidate)) continue;
      if (!found.answer) found.answer = candidate;
      answers.insert(candidate);
    }
    if (found.answer || is_surely_input(file)) cases.push_back(found);
  }
  std::erase_if(cases, [&](const StoredCase& found) { return answers.contains(found.input); });

  std::set<std::string> names;
  for (StoredCase& found : cases) {
    fs::path name = found.input.lexically_relative(folder);
    const bool has_plain_extension = name.extension() == ".in" || name.extension() == ".txt";
    found.name = name.string();
    if (has_plain_extension && names.insert(name.replace_extension().string()).second) {
      found.name = name.string();
    }
  }
  std::sort(cases.begin(), cases.end(), [](const StoredCase& left, const StoredCase& right) {
    const bool left_is_sample = left.name.find("sample") != std::string::npos;
    const bool right_is_sample = right.name.find("sample") != std::string::npos;
    if (left_is_sample != right_is_sample) return left_is_sample;
    return naturally_less(left.name, right.name);
  });
  std::erase_if(files, [&](const fs::path& file) {
    return answers.contains(file) || !is_surely_answer(file);
  });
  if (!files.empty())
    warnings.insert(passed_over_warning(files, "Name each pair like 1.in and 1.ans."));
  return cases;
}

std::optional<fs::path> answer_beside(const fs::path& input) {
  std::vector<std::string> candidates = answer_candidates(input);
  if (!is_marked_as(input, {"ans", "out"})) {
    for (const char* ending : {".ans", ".out"})
      candidates.push_back(fs::path(input).replace_extension(ending));
  }
  std::error_code ignored;
  for (const std::string& candidate : candidates) {
    if (fs::is_regular_file(candidate, ignored) && !is_compiled_program(candidate))
      return candidate;
  }
  return std::nullopt;
}

bool is_named_as_test_file(const fs::path& file) {
  return is_surely_input(file) || is_surely_answer(file);
}

std::string passed_over_warning(const Paths& files, std::string_view cure) {
  return fmt::format(
      "{} {} part of no test case, and not run. {}", shown(files.front()),
      files.size() == 1 ? "is" : fmt::format("and {} more like it are", files.size() - 1), cure);
}

}  // namespace gauntlet
