#include "runner/load/problem_files.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/load/assignment.hpp"
#include "runner/load/near_misses.hpp"
#include "runner/load/polygon.hpp"
#include "runner/load/submissions.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_jury_source = mebibytes(16);

void read_included_files(const fs::path& include, SubmissionRules& rules) {
  for (const fs::path& folder : entries_of(include)) {
    const std::string code = folder.filename();
    NamedFiles& files = rules.included[code == "default" ? "" : own_language_name(code)];
    for (const fs::path& file : files_below(folder)) files[file.lexically_relative(folder)] = file;
  }
}

/// A package may come from a stranger, and a report shows what its files hold.
void refuse_escaping_links(const fs::path& package) {
  const auto check = [&](const fs::path& entry) {
    if (!fs::is_symlink(entry) || lies_within(entry, package)) return false;
    throw UsageError(fmt::format(
        "{} is a link that leaves the package. Put a copy of the file there.", shown(entry)));
  };
  for (const fs::path& file : files_below(package, check)) check(file);
}

/// Where the programs are to be read from: the folder itself, unless they hold constants.
fs::path fill_in_constants(ProblemFiles& files) {
  if (files.metadata.constants.empty()) return files.folder;
  files.copies = std::make_shared<TemporaryFolder>();
  for (const char* part :
       {"input_validators", "output_validator", "output_validators", "submissions", "include"}) {
    for (const fs::path& file : files_below(files.folder / part)) {
      const fs::path copy = files.copies->path() / file.lexically_relative(files.folder);
      write_file(copy, files.metadata.with_constants(read_file(file, largest_jury_source)));
      fs::permissions(copy, fs::status(file).permissions() & fs::perms::all);
    }
  }
  return files.copies->path();
}

/// The program that is `stated`, or else the one in `folder` that has one of these names.
std::optional<fs::path> find_program(const fs::path& folder, const std::optional<fs::path>& stated,
                                     const std::string& key, const std::set<fs::path>& stems) {
  if (stated && !fs::exists(folder / *stated)) {
    throw UsageError(fmt::format("the {} {} is not there. Mend the name, or add the file.", key,
                                 shown(folder / *stated)));
  }
  if (stated) return folder / *stated;
  Paths found = entries_of(folder);
  std::erase_if(found, [&](const fs::path& path) {
    return !stems.contains(lower_stem(path)) || !could_be_program(path) ||
           (fs::is_directory(path) && entries_of(path).empty());
  });
  // Beside a source, a file of the same name is what someone built from it.
  if (found.size() > 1) {
    std::erase_if(found, [](const fs::path& path) {
      return !path.has_extension() && !fs::is_directory(path);
    });
  }
  if (found.size() > 1) {
    throw UsageError(fmt::format(
        "{} holds both {} and {}. Remove one, or choose in gauntlet.yaml with '{}: {}'.",
        shown(folder), shown(found[0].filename()), shown(found[1].filename()), key,
        shown(found[0].filename())));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

/// An exported package validates by a copy of its own format, which gauntlet reads directly.
bool repeats_format(const fs::path& validator, const fs::path& folder) {
  return fs::exists(validator / "input.format") &&
         read_text(validator / "input.format") == read_text(folder / "input.format");
}

void find_input_validators(const fs::path& programs, ProblemFiles& files) {
  const std::optional<Protocol> protocol = files.settings.input_validator_protocol;
  const auto own = find_program(files.folder, files.settings.input_validator, "input_validator",
                                {"validator", "input_validator"});
  if (own) files.input_validators = {{*own, protocol}};
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path& path : files.metadata.entries_in(programs / folder, files.warnings)) {
      if (path.extension() == ".ctd" || path.extension() == ".viva") {
        files.validator_scripts.push_back(path);
      } else if (could_be_program(path) && path != own && !repeats_format(path, files.folder)) {
        files.input_validators.push_back({path, protocol.value_or(Protocol::icpc)});
      }
    }
  }
}

std::optional<fs::path> own_checker(const fs::path& folder, const std::optional<fs::path>& stated) {
  // Any script may be called `check`, so that name counts only for testlib's sake.
  const fs::path check = folder / "check.cpp";
  if (!stated && fs::is_regular_file(check) &&
      read_file(check, largest_jury_source).find("testlib.h") != std::string::npos) {
    return check;
  }
  auto found = find_program(folder, stated, "checker", {"checker", "output_validator"});
  for (const char* of_cms : {"check", "cor"}) {
    if (!found) found = find_program(folder / of_cms, {}, "checker", {"checker", "correttore"});
  }
  return found;
}

void find_checkers(const fs::path& programs, ProblemFiles& files) {
  const Settings& settings = files.settings;
  Paths packaged = files.metadata.entries_in(programs / "output_validators", files.warnings);
  std::erase_if(packaged, [](const fs::path& path) { return !could_be_program(path); });
  if (!entries_of(programs / "output_validator").empty())
    packaged = {programs / "output_validator"};

  if (settings.checker || (packaged.empty() && files.checkers.empty())) {
    if (const auto own = own_checker(files.folder, settings.checker)) {
      files.checkers = {{*own, settings.checker_protocol}};
    }
  } else if (files.is_package && files.metadata.legacy && !files.metadata.custom_validation) {
    throw UsageError(
        fmt::format("{} is not in use. Write 'validation: custom' in problem.yaml, or remove it.",
                    shown(packaged.front())));
  } else {
    for (const fs::path& path : packaged) {
      files.checkers.push_back({path, settings.checker_protocol.value_or(Protocol::icpc)});
    }
  }
  if (files.checkers.empty() && files.metadata.custom_validation) {
    throw UsageError(fmt::format(
        "{} says 'validation: custom', but output_validators/ holds no program. Add the checker.",
        shown(files.folder / "problem.yaml")));
  }
  for (const StoredCase& test : files.data.cases) {
    const auto is_meant = [&](const ValidatorFile& file) {
      return is_named(file.path, test.setup.checker);
    };
    if (test.setup.checker.empty() || files.checkers.empty() ||
        std::ranges::any_of(files.checkers, is_meant))
      continue;
    throw UsageError(
        fmt::format("the output_validator_flags of {} name '{}', which is not in "
                    "output_validators/. Mend the name.",
                    shown(test.input), printable_line(test.setup.checker)));
  }
}

/// In an ICPC package, the output validator is the interactor.
void find_interactor(ProblemFiles& files) {
  const Metadata& metadata = files.metadata;
  if (const auto own =
          find_program(files.folder, files.settings.interactor, "interactor", {"interactor"});
      own && (files.settings.interactor || !files.interactor)) {
    files.interactor = {*own, files.settings.interactor_protocol};
  } else if ((metadata.interactive || metadata.most_passes > 1) && files.checkers.size() != 1) {
    throw UsageError(fmt::format("{} needs one output validator to conduct its cases, but has {}.",
                                 shown(files.folder), files.checkers.size()));
  } else if (metadata.interactive) {
    files.interactor = std::exchange(files.checkers, {}).front();
  }
}

}  // namespace

ProblemFiles survey_problem(const fs::path& folder, const Paths& graded) {
  ProblemFiles files{.folder = folder,
                     .origin = folder,
                     .graded = graded,
                     .is_package = fs::exists(folder / "problem.yaml") ||
                                   fs::is_directory(folder / "data/secret")};
  if (files.is_package) refuse_escaping_links(folder);
  files.metadata = read_metadata(folder);
  const Yaml own_settings = read_yaml(folder / "gauntlet.yaml");
  files.settings = settings_from(own_settings);
  const fs::path programs = fill_in_constants(files);
  if (files.is_package) read_included_files(programs / "include", files.metadata.rules);
  Paths no_tests = read_assignment(own_settings, folder, files.metadata.rules);
  no_tests.insert(no_tests.end(), graded.begin(), graded.end());
  if (files.is_package) {
    if (!files_below(folder / "static_validator").empty()) {
      refuse_problem(shown(folder / "static_validator"),
                     "judges a submission's source (static_validator)");
    }
    files.data = read_package_data(folder, files.metadata);
  } else {
    read_polygon_package(files);
  }
  if (files.data.cases.empty()) {
    files.data.cases = find_case_files(folder, no_tests, files.warnings);
    for (StoredCase& test : files.data.cases) test.setup = files.data.usual;
  } else {
    files.is_listed = true;
  }

  const Settings& settings = files.settings;
  if (files.submissions.empty()) {
    files.submissions = read_submissions(programs, files.metadata, settings, files.warnings);
  }
  if (settings.reference || !files.reference) {
    files.reference = find_program(folder, settings.reference, "reference", {"reference"});
  }
  files.generator = find_program(folder, settings.generator, "generator", {"generator"});
  find_input_validators(programs, files);
  find_checkers(programs, files);
  find_interactor(files);
  files.warnings.merge(files.metadata.warnings);
  files.warnings.merge(files.data.warnings);
  note_near_misses(files);
  return files;
}

void keep_group(const std::string& group, ProblemFiles& files) {
  const auto group_of = [](const StoredCase& test) -> std::string {
    const Flags& flags = test.setup.input;
    const bool of_polygon =
        test.name.starts_with("tests/") && flags.size() == 2 && flags[0] == "--group";
    return of_polygon ? flags[1] : fs::path(test.name).parent_path().string();
  };
  std::set<std::string> known;
  const std::vector<StoredCase> all = files.data.cases;
  std::erase_if(files.data.cases, [&](const StoredCase& test) {
    const std::string name = *known.insert(group_of(test)).first + "/";
    return !name.starts_with(group + "/") && !name.starts_with("secret/" + group + "/");
  });
  if (files.data.cases.empty())
    throw UsageError(unknown_word("--group", group, Words(known.begin(), known.end())));
  const CaseSetup& usual = files.data.usual = files.data.cases.front().setup;
  if (std::ranges::all_of(all, [&](const StoredCase& test) {
        return test.setup.input == usual.input && test.setup.input_by_name == usual.input_by_name;
      })) {
    throw UsageError(fmt::format(
        "nothing says which inputs belong to the group {}: its input validator "
        "gets the same flags as in every other. Give it flags of its own, or leave out --group.",
        printable_line(group)));
  }
}

Comparison package_comparison(const ProblemFiles& files, const Flags& flags,
                              const fs::path& place) {
  return files.settings.comparison.value_or(StatedComparison{})
      .laid_over(comparison_from(flags, shown(place)));
}

}  // namespace gauntlet
