#include "runner/load/problem_files.hpp"

#include <algorithm>
#include <locale>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runner/load/near_misses.hpp"
#include "runner/load/submissions.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr Bytes largest_jury_source = mebibytes(16);

void refuse_unsupported_folders(const fs::path& package) {
  const std::map<std::string, std::string> refused{
      {"include", "adds files to each submission (include)"},
      {"static_validator", "judges a submission's source (static_validator)"}};
  for (const auto& [name, what] : refused) {
    if (!files_below(package / name).empty()) refuse_problem(shown(package / name), what);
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
       {"input_validators", "output_validator", "output_validators", "submissions"}) {
    for (const fs::path& file : files_below(files.folder / part)) {
      const fs::path copy = files.copies->path() / file.lexically_relative(files.folder);
      write_file(copy, files.metadata.with_constants(read_file(file, largest_jury_source)));
      fs::permissions(copy, fs::status(file).permissions() & fs::perms::all);
    }
  }
  return files.copies->path();
}

void refuse_interactor(const fs::path& folder) {
  for (const fs::path& entry : entries_of(folder)) {
    if (lower_stem(entry) == "interactor" && could_be_program(entry)) {
      refuse_problem(shown(entry), "is interactive");
    }
  }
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

/// Whether `text` stands in a program's source, and not within a longer name or number.
bool source_has(const fs::path& program, std::string_view text) {
  const Paths sources = fs::is_directory(program) ? files_below(program) : Paths{program};
  return std::any_of(sources.begin(), sources.end(), [&](const fs::path& source) {
    const std::string code = " " + Content::of_file(source).head(largest_jury_source.count) + " ";
    const auto joins = [](char next) {
      return next == '_' || std::isalnum(next, std::locale::classic());
    };
    for (std::size_t at = code.find(text, 1); at != std::string::npos;
         at = code.find(text, at + 1)) {
      if (!joins(code[at - 1]) && !joins(code[at + text.size()])) return true;
    }
    return false;
  });
}

/// A wrong guess shows at once, since the two protocols share no exit status.
ValidatorFile with_protocol(const fs::path& program, std::optional<Protocol> stated) {
  if (stated) return {program, *stated};
  const bool icpc = !source_has(program, "testlib.h") && source_has(program, "42");
  return {program, icpc ? Protocol::icpc : Protocol::testlib};
}

void find_input_validators(const fs::path& programs, ProblemFiles& files) {
  const std::optional<Protocol> protocol = files.settings.input_validator_protocol;
  const auto own = find_program(files.folder, files.settings.input_validator, "input_validator",
                                {"validator", "input_validator"});
  if (own) files.input_validators.push_back(with_protocol(*own, protocol));
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path& path : entries_of(programs / folder)) {
      if (path.extension() == ".ctd" || path.extension() == ".viva") {
        files.validator_scripts.push_back(path);
      } else if (could_be_program(path) && path != own) {
        files.input_validators.push_back({path, protocol.value_or(Protocol::icpc)});
      }
    }
  }
}

void find_checkers(const fs::path& programs, ProblemFiles& files) {
  const Settings& settings = files.settings;
  Paths packaged = entries_of(programs / "output_validators");
  std::erase_if(packaged, [](const fs::path& path) { return !could_be_program(path); });
  if (!entries_of(programs / "output_validator").empty())
    packaged = {programs / "output_validator"};

  if (settings.checker || packaged.empty()) {
    // Any script may be called `check`, so that name counts only for testlib's sake.
    const fs::path check = files.folder / "check.cpp";
    std::optional<fs::path> stated = settings.checker ? settings.checker : files.metadata.checker;
    if (!stated && fs::exists(check) && source_has(check, "testlib.h")) stated = check.filename();
    if (const auto own =
            find_program(files.folder, stated, "checker", {"checker", "output_validator"})) {
      files.checkers = {with_protocol(*own, settings.checker_protocol)};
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
}

/// A lone source counts with the headers and modules beside it that it names.
void add_sources(const fs::path& program, Digest& digest) {
  const bool is_folder = fs::is_directory(program);
  for (const fs::path& file :
       is_folder ? files_below(program) : entries_of(program.parent_path())) {
    const fs::path kind = file.extension();
    const bool could_be_used = kind == program.extension() || kind == ".h" || kind == ".hpp";
    if (is_folder || file == program ||
        (could_be_used && fs::is_regular_file(file) && source_has(program, file.stem().string()))) {
      digest.add(file.filename().string()).add(Content::of_file(file));
    }
  }
}

}  // namespace

ProblemFiles survey_problem(const fs::path& folder) {
  ProblemFiles files{.folder = folder,
                     .is_package = fs::exists(folder / "problem.yaml") ||
                                   fs::is_directory(folder / "data/secret")};
  if (files.is_package) refuse_escaping_links(folder);
  files.metadata = read_metadata(folder);
  refuse_interactor(folder);
  files.settings = settings_from(read_yaml(folder / "gauntlet.yaml"));
  if (files.is_package) {
    refuse_unsupported_folders(folder);
    files.data = read_package_data(folder, files.metadata);
  }

  const Settings& settings = files.settings;
  const fs::path programs = fill_in_constants(files);
  files.submissions = read_submissions(programs, files.metadata, settings);
  files.reference =
      find_program(folder, settings.reference ? settings.reference : files.metadata.reference,
                   "reference", {"reference"});
  files.generator = find_program(folder, settings.generator, "generator", {"generator"});
  find_input_validators(programs, files);
  find_checkers(programs, files);
  files.warnings.merge(files.metadata.warnings);
  files.warnings.merge(files.data.warnings);
  note_near_misses(files);
  return files;
}

Comparison package_comparison(const ProblemFiles& files, const Flags& flags,
                              const fs::path& place) {
  return files.settings.comparison.value_or(StatedComparison{})
      .laid_over(comparison_from(flags, shown(place)));
}

std::string fingerprint_of(const ProblemFiles& files) {
  Digest digest;
  for (const char* name : {"input.format", "gauntlet.yaml", "problem.yaml"}) {
    digest.add(read_text(files.folder / name));
  }
  for (const PackageCase& test : files.data.cases) {
    digest.add(fmt::format("{} {}", test.flags.output, test.flags.input));
  }
  for (const auto& program : {files.reference, files.generator}) {
    if (program) add_sources(*program, digest);
  }
  for (const auto& validators : {files.input_validators, files.checkers}) {
    for (const ValidatorFile& validator : validators) add_sources(validator.path, digest);
  }
  for (const JurySubmission& submission : files.submissions) {
    if (submission.accepted && !files.reference) add_sources(submission.path, digest);
  }
  return digest.hex();
}

}  // namespace gauntlet
