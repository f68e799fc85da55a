#include "runner/problem/case_setup.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/process/digest.hpp"

namespace gauntlet {

std::string text_of(const CaseSetup& setup) {
  Digest digest;
  if (setup.files) {
    using Walk = std::filesystem::recursive_directory_iterator;
    for (const auto& file : std::set<std::filesystem::path>(Walk(*setup.files), Walk())) {
      digest.add(file.lexically_relative(*setup.files).string());
      if (is_regular_file(file)) digest.add(Content::of_file(file));
    }
  }
  return fmt::format("{} {} {} {} {} {}", setup.output, setup.checker, setup.input,
                     setup.input_by_name, setup.arguments, digest.hex());
}

}  // namespace gauntlet
