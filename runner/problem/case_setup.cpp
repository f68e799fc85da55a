#include "runner/problem/case_setup.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/process/digest.hpp"

namespace gauntlet {

std::vector<WorkingFile> files_of(const CaseSetup& setup) {
  if (!setup.files) return {};
  using Walk = std::filesystem::recursive_directory_iterator;
  const Walk walk(*setup.files, std::filesystem::directory_options::follow_directory_symlink);
  std::vector<WorkingFile> files;
  for (const auto& file : std::set<std::filesystem::path>(walk, Walk())) {
    const std::string name = file.lexically_relative(*setup.files);
    files.push_back(is_directory(file) ? WorkingFile{name + "/"}
                                       : WorkingFile{name, Content::of_file(file)});
  }
  return files;
}

std::string text_of(const CaseSetup& setup) {
  Digest digest;
  for (const auto& [name, content] : files_of(setup)) digest.add(name).add(content);
  return fmt::format("{} {} {} {} {} {}", setup.output, setup.checker, setup.input,
                     setup.input_by_name, setup.arguments, digest.hex());
}

}  // namespace gauntlet
