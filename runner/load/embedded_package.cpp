#include <algorithm>

#include "runner/load/folder.hpp"
#include "runner/load/stated.hpp"
#include "runner/load/submissions.hpp"
#include "runner/problem/lazy.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {
namespace {

std::vector<TestCase> embedded_cases(EmbeddedFiles files, const std::string& data) {
  constexpr std::string_view extension = ".in";
  std::vector<TestCase> cases;
  for (const auto& [path, content] : files) {
    if (!path.starts_with(data) || !path.ends_with(extension)) continue;
    const std::string stem(path.substr(0, path.size() - extension.size()));
    cases.push_back({stem.substr(data.size()), Content(std::string(content)),
                     Content(std::string(content_of(files, stem + ".ans")))});
  }
  std::sort(cases.begin(), cases.end(),
            [](const TestCase& one, const TestCase& other) { return one.name < other.name; });
  return cases;
}

}  // namespace

Problem embedded_package(EmbeddedFiles files, const std::string& name) {
  const auto document = [&](const std::string& file) {
    return parse_yaml(content_of(files, name + "/" + file), name + "/" + file);
  };
  const Metadata metadata = metadata_from(document("problem.yaml"));
  const Settings settings = settings_from(document("gauntlet.yaml"));
  Problem problem = stated_problem(name, metadata, settings, true);
  problem.load_cases = [files, name] { return embedded_cases(files, name + "/data/"); };

  const Lazy<std::unique_ptr<TemporaryFolder>> unpacked([files, name] {
    auto folder = std::make_unique<TemporaryFolder>();
    for (const auto& [path, content] : files) {
      if (path.starts_with(name + "/")) write_file(folder->path() / path, content);
    }
    return folder;
  });
  problem.folder = [unpacked, name] { return unpacked()->path() / name; };
  problem.load_submissions = [folder = problem.folder, metadata, settings] {
    Warnings none;
    return read_submissions(folder(), metadata, settings, none);
  };
  return problem;
}

}  // namespace gauntlet
