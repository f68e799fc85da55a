#include "runner/export/exported_statement.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

std::string tex_text(std::string_view text) {
  const std::map<char, std::string_view> spelled{{'\\', "\\textbackslash{}"},
                                                 {'^', "\\textasciicircum{}"},
                                                 {'~', "\\textasciitilde{}"},
                                                 {'<', "\\textless{}"},
                                                 {'>', "\\textgreater{}"}};
  std::string tex;
  for (const char character : printable(text, text.size() * 4)) {
    if (spelled.contains(character)) {
      tex += spelled.at(character);
      continue;
    }
    if (mentions("#$%&_{}", {&character, 1})) tex += '\\';
    tex += character;
  }
  return tex;
}

std::string plain_statement(const std::string& title, const fs::path& folder) {
  std::string tex = fmt::format("\\problemname{{{}}}\n\n", tex_text(printable_line(title)));
  for (const char* name : {"statement/problem.en.md", "statement.md"}) {
    tex += tex_text(read_text(folder / name));
  }
  const std::string format = read_text(folder / "input.format");
  if (format.empty()) return tex;
  tex += "\n\\section*{Input}\n\nEach line below describes one line of input.\n\n";
  for (const std::string_view line : lines_of(format)) {
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string_view::npos || line[start] == '#') continue;
    tex += fmt::format("\\noindent\\texttt{{{}{}}}\n\n", std::string(start, '~'),
                       tex_text(line.substr(start)));
  }
  return tex;
}

/// The legacy version has no constants, so their values take their place.
std::string tex_without_constants(std::string tex, const Metadata& metadata) {
  for (const auto& [sequence, value] : metadata.constants) {
    tex = replaced(tex, "\\constant" + sequence.substr(1, sequence.size() - 2), value);
  }
  return tex;
}

}  // namespace

bool export_statement(const std::string& title, const ProblemFiles& files, FileSet& package) {
  const fs::path target = "problem_statement";
  for (const fs::path& folder : {files.folder / target, files.folder / "statement"}) {
    Paths texts = entries_of(folder);
    std::erase_if(texts, [](const fs::path& file) {
      return !file.filename().string().starts_with("problem.") || file.extension() != ".tex";
    });
    if (texts.empty()) continue;
    add_copy(package, folder, target);
    std::erase_if(package, [&](const auto& file) {
      return file.first.parent_path() == target && file.first.extension() == ".md";
    });
    for (const fs::path& file : texts) {
      std::string tex = tex_without_constants(read_text(file), files.metadata);
      // A newer package may leave the title to problem.yaml.
      const std::string heading = fmt::format("\\problemname{{{}}}", tex_text(title));
      tex = mentions(tex, "\\problemname") ? replaced(tex, "\\problemname{}", heading)
                                           : fmt::format("{}\n{}", heading, tex);
      package[target / file.filename()] = {Content(tex)};
    }
    return true;
  }
  package[target / "problem.en.tex"] = {Content(plain_statement(title, files.folder))};
  return false;
}

}  // namespace gauntlet
