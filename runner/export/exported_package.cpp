#include "runner/export/exported_package.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/export/export_review.hpp"
#include "runner/export/exported_programs.hpp"
#include "runner/export/exported_statement.hpp"
#include "runner/load/checkers.hpp"
#include "runner/load/identity.hpp"
#include "runner/load/input_validators.hpp"
#include "runner/load/interaction.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// The legacy version holds flags as one string, for all validators alike.
std::string legacy_flags(const Flags& flags) {
  for (const std::string& flag : flags) {
    if (!flag.empty() && flag.find_first_of(" \t\n") == std::string::npos) continue;
    throw UsageError(fmt::format(
        "the legacy version cannot pass '{}' to a validator as one flag. Remove its spaces.",
        printable_line(flag)));
  }
  return yaml_quoted(fmt::format("{}", fmt::join(flags, " ")));
}

/// A package's flags for the output validator, with what its gauntlet.yaml adds.
Flags judge_flags(const ProblemFiles& source, const Flags& flags) {
  if (!source.checkers.empty() || !source.settings.comparison) return flags;
  return flags_for(package_comparison(source, flags, source.folder));
}

/// Lays out `data/`. Cases whose flags are not the usual ones go into groups by their flags.
class DataWriter {
 public:
  /// With `has_shared_flags`, problem.yaml holds the flags of the output validator.
  DataWriter(const ProblemFiles& source, bool has_shared_flags, ExportedPackage& package)
      : source_(source), has_shared_flags_(has_shared_flags), package_(package) {
    for (const StoredCase& test : source.data.cases) flags_[test.name] = &test.setup;
    usual_ = group_settings(source.data.usual);
    if (usual_ != group_settings({})) package.files["data/testdata.yaml"] = {Content(usual_)};
  }

  void add_test_set(const std::vector<TestCase>& cases) {
    const auto is_sample = [&](const TestCase& test) {
      return source_.is_package ? test.name.starts_with("sample/")
                                : test.name.find("sample") != std::string::npos;
    };
    // A package needs a secret case.
    const bool all_samples = std::all_of(cases.begin(), cases.end(), is_sample);
    const std::size_t digits = std::max<std::size_t>(3, fmt::formatted_size("{}", cases.size()));
    std::optional<std::string> of_samples;
    for (const TestCase& test : cases) {
      std::string name = portable_name(fs::path(test.name).filename().string());
      name.erase(0, name.find_first_not_of("0123456789-_"));
      name = fmt::format("{:0{}}{}{}", ++package_.cases, digits, name.empty() ? "" : "-", name);
      const std::string settings =
          flags_.contains(test.name) ? group_settings(*flags_.at(test.name)) : usual_;
      // Samples have no groups, so one with other flags than the first becomes secret.
      if (is_sample(test) && !of_samples) of_samples = settings;
      const bool as_sample = is_sample(test) && settings == of_samples;
      if (as_sample) add_case(group_with("data/sample", settings), name, test);
      if (!as_sample || all_samples) add_case(secret_group(settings), name, test);
    }
  }

  void add_counterexample(const TestCase& test) {
    const std::string digest = Digest().add(test.input).hex();
    if (inputs_.contains(digest)) return;
    add_case("data/secret", "counterexample-" + digest.substr(0, 12), test);
    ++package_.cases;
  }

 private:
  std::string group_settings(const CaseSetup& flags) const {
    if (!flags.checker.empty() && source_.checkers.size() > 1) {
      throw UsageError(
          "judges differ on output_validator_flags that name a checker. Keep one checker.");
    }
    std::set<Flags> for_input;
    for (const ValidatorFile& validator : source_.input_validators) {
      for_input.insert(input_flags_for(flags, validator.path));
    }
    if (for_input.size() > 1) {
      throw UsageError("the legacy version gives all input validators the same flags. Do so too.");
    }
    return fmt::format(
        "input_validator_flags: {}\noutput_validator_flags: {}\n",
        legacy_flags(for_input.empty() ? flags.input : *for_input.begin()),
        legacy_flags(has_shared_flags_ ? Flags{} : judge_flags(source_, flags.output)));
  }

  fs::path secret_group(const std::string& settings) {
    if (settings == usual_) return "data/secret";
    const std::size_t number = groups_.emplace(settings, groups_.size() + 1).first->second;
    return group_with(fmt::format("data/secret/group{}", number), settings);
  }

  fs::path group_with(fs::path group, const std::string& settings) {
    if (settings != usual_) package_.files[group / "testdata.yaml"] = {Content(settings)};
    return group;
  }

  void add_case(const fs::path& group, const std::string& name, const TestCase& test) {
    package_.files[group / (name + ".in")] = {test.input};
    package_.files[group / (name + ".ans")] = {test.answer};
    inputs_.insert(Digest().add(test.input).hex());
  }

  const ProblemFiles& source_;
  bool has_shared_flags_;
  ExportedPackage& package_;
  std::map<std::string, const CaseSetup*> flags_;
  std::string usual_;
  std::map<std::string, std::size_t> groups_;
  std::set<std::string> inputs_;
};

/// The flags of the output validator, if every case has the same.
std::optional<Flags> shared_flags(const Problem& problem, const ProblemFiles& source) {
  if (source.checkers.empty() && !source.is_package) return flags_for(problem.comparison);
  const Flags& usual = source.data.usual.output;
  const auto is_usual = [&](const StoredCase& test) { return test.setup.output == usual; };
  const bool alike = std::all_of(source.data.cases.begin(), source.data.cases.end(), is_usual);
  return alike ? std::optional(judge_flags(source, usual)) : std::nullopt;
}

/// In the form of a UUID of version 8, which is for bits that the maker chooses.
std::string uuid_of(const Problem& problem, const ProblemFiles& source) {
  const std::string hex = Digest().add(problem.title).add(essence_of(source)).hex();
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

std::string problem_yaml(const Problem& problem, const ProblemFiles& source, const Flags& flags) {
  std::map<std::string, std::string> credits = source.metadata.credits;
  credits.emplace("uuid", uuid_of(problem, source));
  std::string yaml = fmt::format("name: {}\n", yaml_quoted(problem.title));
  for (const auto& [key, value] : credits) yaml += fmt::format("{}: {}\n", key, yaml_quoted(value));
  if (!source.checkers.empty()) {
    yaml += source.interactor ? "validation: custom interactive\n" : "validation: custom\n";
  }
  if (!flags.empty()) yaml += fmt::format("validator_flags: {}\n", legacy_flags(flags));
  const auto in_mebibytes = [](Bytes size) { return size.count / mebibytes(1).count; };
  yaml += fmt::format("limits:\n  memory: {}\n  output: {}\n", in_mebibytes(problem.limits.memory),
                      in_mebibytes(problem.limits.output));
  const double multiplier = source.metadata.time_rule.multiplier;
  if (multiplier != TimeRule{}.multiplier)
    yaml += fmt::format("  time_multiplier: {}\n", multiplier);
  return yaml;
}

void refuse_to_export(bool applies, std::string_view what) {
  if (applies)
    throw UsageError(
        fmt::format("this problem {}, which `export` cannot write into a package.", what));
}

ProblemFiles with_learnt_protocols(ProblemFiles source, const TestCase& test,
                                   const Toolchain& toolchain) {
  for (auto& [path, protocol] : source.input_validators) {
    if (!protocol)
      protocol = learn_validator_protocol({toolchain, path, "the input validator"}, {test.input});
  }
  for (auto& [path, protocol] : source.checkers) {
    if (!protocol) {
      CheckerDesk desk(toolchain.sandbox(), {toolchain, path, "the checker"}, true);
      protocol = learn_checker_protocol(desk, test);
    }
    refuse_to_export(protocol == Protocol::cms, "has a checker that follows CMS's protocol");
  }
  if (auto& interactor = source.interactor) {
    CheckerDesk desk(toolchain.sandbox(), {toolchain, interactor->path, "the interactor"}, true);
    if (!interactor->protocol) interactor->protocol = learn_interactor_protocol(desk, test);
    refuse_to_export(interactor->protocol != Protocol::icpc,
                     "has an interactor that does not follow the ICPC protocol");
    source.checkers = {*interactor};
  }
  return source;
}

}  // namespace

ExportedPackage export_package(const Problem& problem, const ProblemFiles& surveyed,
                               const std::vector<TestCase>& counterexamples,
                               const Toolchain& toolchain) {
  refuse_to_export(surveyed.metadata.scored, "is scored");
  refuse_to_export(surveyed.metadata.most_passes > 1, "is multi-pass");
  for (const StoredCase& test : surveyed.data.cases) {
    refuse_to_export(test.setup.reaches_submission(), "gives a submission arguments or files");
  }
  const std::vector<TestCase> cases = problem.load_cases();
  const ProblemFiles source = with_learnt_protocols(surveyed, cases.front(), toolchain);
  ExportedPackage package;
  FileSet& files = package.files;
  package.notes = export_programs(problem, source, toolchain, files);
  if (!export_statement(problem.title, source, files)) {
    package.notes.emplace_back("problem_statement/problem.en.tex is a stand-in: finish it.");
  }
  if (source.checkers.empty() && problem.comparison.mode == CompareMode::lines) {
    package.notes.emplace_back("A judge compares word by word, so it accepts what gets PE here.");
  }

  const std::optional<Flags> flags = shared_flags(problem, source);
  files["problem.yaml"] = {Content(problem_yaml(problem, source, flags.value_or(Flags{})))};
  if (!problem.derive_time_limit) {
    files[".timelimit"] = {Content(fmt::format("{}\n", problem.limits.time.count() / 1000.0))};
  }
  const fs::path programs = source.copies ? source.copies->path() : source.folder;
  for (const fs::path& part : {source.folder / "attachments", programs / "include"}) {
    const bool counts = source.is_package || part.filename() == "attachments";
    if (counts && fs::is_directory(part)) add_copy(files, part, part.filename());
  }

  for (const std::string& note : review_for_export(problem, source, cases, toolchain)) {
    package.notes.push_back(note);
  }
  DataWriter data(source, flags.has_value(), package);
  data.add_test_set(cases);
  for (const TestCase& test : counterexamples) data.add_counterexample(test);
  return package;
}

}  // namespace gauntlet
