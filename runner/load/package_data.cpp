#include "runner/load/package_data.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/load/case_files.hpp"
#include "runner/load/listing.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

void refuse_other_grading(const Yaml& group, bool scored) {
  if (const Yaml* grading = group.find("grading"); grading && grading->text() != "default") {
    refuse_problem(grading->place, "has a grader of its own (grading)");
  }
  const Yaml* flags = group.find("grader_flags");
  for (const std::string& flag : flags && !scored ? flags->words() : Flags{}) {
    if (flag == "always_accept" || flag == "accept_if_any_accepted" || flag == "ignore_sample") {
      refuse_problem(flags->place, fmt::format("lets a submission fail some cases ({})", flag));
    }
  }
}

/// Of both versions.
std::vector<std::string> group_keys() {
  return {"output_validator_flags",
          "output_validator_args",
          "input_validator_flags",
          "input_validator_args",
          "on_reject",
          "grading",
          "grader_flags",
          "accept_score",
          "reject_score",
          "range",
          "scoring",
          "max_score",
          "score_aggregation",
          "static_validation_score",
          "require_pass",
          "args",
          "static_validator_args",
          "input_visualizer_args",
          "output_visualizer_args",
          "full_feedback",
          "hint",
          "description"};
}

/// Some folders of `data/` test the validators, and others are a case's own files.
bool holds_other_data(const fs::path& folder) {
  const std::string name = folder.filename();
  return name.starts_with("invalid_") || name.starts_with("valid_") || name == "bad" ||
         name.ends_with(".files");
}

void read_input_flags(const Yaml& value, CaseSetup& flags) {
  flags.input = value.members.empty() ? value.words() : Flags{};
  flags.input_by_name.clear();
  if (value.members.empty()) return;
  if (const Yaml *name = value.find("name"), *words = value.find("flags"); name && words) {
    flags.input_by_name[name->text()] = words->words();
    return;
  }
  for (const Yaml& member : value.members) flags.input_by_name[member.key] = member.words();
}

class DataReader {
 public:
  DataReader(fs::path data, const Metadata& metadata)
      : data_(std::move(data)), metadata_(metadata) {}

  StoredData read() && {
    const CaseSetup top = group_flags(data_, {.output = metadata_.validator_flags});
    read_group(data_ / "sample", top);
    read_group(data_ / "secret", top);
    found_.usual = group_flags(data_ / "secret", top);
    // Where only groups have flags, the last group is the likeliest to allow every input.
    if (found_.usual == top) found_.usual = last_group_flags_.value_or(top);
    if (!found_.cases.empty()) note_what_is_not_run();
    return std::move(found_);
  }

 private:
  void note_what_is_not_run() {
    std::set<fs::path> used;
    for (const StoredCase& test : found_.cases) {
      used.insert(
          {test.input, test.answer.value_or(""), fs::path(test.input).replace_extension(".out")});
    }
    Paths strays;
    for (const fs::path& file : files_below(data_, holds_other_data)) {
      if (!used.contains(file) && !metadata_.ignores(file) && is_named_as_test_file(file))
        strays.push_back(file);
      if (file.filename() == "testdata.yml" || file.filename() == "test_group.yml") {
        found_.warnings.insert(shown(file) + " is not read. End its name with .yaml.");
      }
    }
    if (!strays.empty()) {
      found_.warnings.insert(passed_over_warning(
          strays, "A package's case is X.in with X.ans, below data/sample or data/secret."));
    }
    if (found_.cases.back().name.starts_with("sample/")) {
      found_.warnings.insert(shown(data_ / "secret") + " holds no case, so only samples are run.");
    }
  }

  /// Each key that `file` has takes the place of the inherited one.
  CaseSetup with_file(const fs::path& file, CaseSetup flags) {
    if (!fs::is_regular_file(file)) return flags;
    const Yaml group = parse_yaml(metadata_.with_constants(read_text(file)), file);
    refuse_other_grading(group, metadata_.scored);
    group.note_unknown(group_keys(), found_.warnings);
    for (const Yaml& member : group.map()) {
      if (member.key == "output_validator_flags" || member.key == "output_validator_args") {
        const Yaml* name = member.members.empty() ? nullptr : member.find("name");
        const Yaml* words = member.members.empty() ? &member : member.find("flags");
        if (words != &member) member.allow_only({"name", "flags"});
        const Flags own = words ? words->words() : Flags{};
        flags.checker = name ? name->text() : "";
        flags.output = metadata_.validator_flags;
        flags.output.insert(flags.output.end(), own.begin(), own.end());
      }
      if (member.key == "args") flags.arguments = member.words();
      if (member.key == "input_validator_flags" || member.key == "input_validator_args") {
        read_input_flags(member, flags);
      }
    }
    return flags;
  }

  CaseSetup group_flags(const fs::path& group, const CaseSetup& inherited) {
    return with_file(group / "test_group.yaml", with_file(group / "testdata.yaml", inherited));
  }

  void read_group(const fs::path& group, const CaseSetup& inherited) {
    const CaseSetup flags = group_flags(group, inherited);
    Paths entries = metadata_.entries_in(group, found_.warnings);
    // A case is ordered by its name, which has no extension: "a" comes before "a-1".
    const auto name = [](const fs::path& entry) {
      return (entry.extension() == ".in" ? entry.stem() : entry.filename()).string();
    };
    std::stable_sort(entries.begin(), entries.end(),
                     [&](const auto& one, const auto& other) { return name(one) < name(other); });
    for (const fs::path& entry : entries) {
      if (!fs::is_directory(entry)) {
        if (entry.extension() == ".in") read_case(entry, flags);
      } else if (entry.extension() != ".files") {
        read_group(entry, flags);
      }
    }
  }

  void read_case(const fs::path& input, const CaseSetup& flags) {
    const auto beside = [&](const char* extension) {
      return fs::path(input).replace_extension(extension);
    };
    if (!fs::exists(beside(".ans"))) {
      throw UsageError(fmt::format("{} has no answer. Add {}, or remove the input.", shown(input),
                                   shown(beside(".ans").filename())));
    }
    last_group_flags_ = flags;
    CaseSetup setup = metadata_.legacy ? flags : with_file(beside(".yaml"), flags);
    if (fs::is_directory(beside(".files"))) setup.files = beside(".files");
    found_.cases.push_back(
        {beside("").lexically_relative(data_).string(), input, beside(".ans"), setup});
  }

  fs::path data_;
  const Metadata& metadata_;
  StoredData found_;
  std::optional<CaseSetup> last_group_flags_;
};

}  // namespace

bool is_named(const fs::path& program, const std::string& name) {
  return program.filename() == name || program.stem() == name;
}

const Flags& input_flags_for(const CaseSetup& setup, const fs::path& validator) {
  for (const auto& [name, flags] : setup.input_by_name) {
    if (is_named(validator, name)) return flags;
  }
  return setup.input;
}

StoredData read_package_data(const fs::path& package, const Metadata& metadata) {
  return DataReader(package / "data", metadata).read();
}

}  // namespace gauntlet
