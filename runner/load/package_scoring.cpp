#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/scoring.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

using CaseNames = std::span<const std::string>;

bool lists_word(const Yaml* value, std::string_view word) {
  if (!value) return false;
  return std::ranges::any_of(value->words(), [&](const std::string& words) {
    return std::ranges::count(Yaml{.scalar = words}.words(), word) > 0;
  });
}

/// Hands `take` each child of `group` in turn: its name, and its cases, or none if it is a case.
void for_each_child(const std::string& group, CaseNames cases, const auto& take) {
  while (!cases.empty()) {
    const std::size_t slash = cases.front().find('/', group.empty() ? 0 : group.size() + 1);
    const std::string name = cases.front().substr(0, slash);
    const auto is_inside = [&](const std::string& test) { return test.starts_with(name + "/"); };
    const auto inside = cases.first(std::ranges::find_if_not(cases, is_inside) - cases.begin());
    take(name, inside);
    cases = cases.subspan(std::max<std::size_t>(inside.size(), 1));
  }
}

class PackageScoring {
 public:
  PackageScoring(const ProblemFiles& files, const Yaml& problem)
      : files_(files), problem_(problem) {
    for (const StoredCase& test : files.data.cases) cases_.push_back(test.name);
  }

  Scoring legacy() const {
    Scoring whole = legacy_group("", cases_, {});
    whole.must_be_accepted = true;
    const Yaml* rules = problem_.find(problem_.find("scoring") ? "scoring" : "grading");
    const Yaml* objective = rules ? rules->find("objective") : nullptr;
    whole.lower_is_better = objective && objective->one_of({"max", "min"}) == 1;
    return whole;
  }

  /// Drafts of the 2025-09 version went on using the legacy keys for a while.
  bool has_legacy_keys() const {
    std::set<std::string> groups{"", "secret"};
    for (const std::string& test : cases_) groups.insert(fs::path(test).parent_path());
    return std::ranges::any_of(groups, [&](const std::string& group) {
      const Yaml settings = settings_of(group);
      return settings.find("accept_score") || settings.find("grader_flags") ||
             settings.find("range");
    });
  }

  /// DOMjudge reads the legacy keys in its own way: none is inherited, `accept_score` is for a
  /// group as a whole, samples need settings in order to count, and a rejected program keeps its
  /// points.
  Scoring domjudge(const std::string& name, CaseNames cases) const {
    const Yaml settings = settings_of(name);
    Scoring group{name, Aggregation::sum};
    if (const Yaml* flags = settings.find("grader_flags")) read_grader_flags(*flags, group);
    for_each_child(name, cases, [&](const std::string& child, CaseNames inside) {
      group.parts.push_back(inside.empty() ? Scoring{.name = child, .if_accepted = 0}
                                           : domjudge(child, inside));
      group.parts.back().counts =
          child != "sample" || (fs::exists(file_of(child)) &&
                                !lists_word(settings.find("grader_flags"), "ignore_sample"));
    });
    const Yaml* accepted = settings.find("accept_score");
    if (accepted && group.parts.size() == cases.size() && files_.checkers.empty()) {
      return all_or_nothing(name, {cases.begin(), cases.end()}, accepted->number(0, 1e18));
    }
    for (Scoring& part : group.parts) {
      if (accepted && part.if_accepted) part.if_accepted = accepted->number(0, 1e18);
    }
    group.max_points = best_of(group);
    if (const Yaml* range = settings.find("range")) read_range(*range, group);
    return group;
  }

  CaseNames cases() const { return cases_; }

  Scoring current() {
    Scoring whole{.aggregation = Aggregation::sum};
    for_each_child("", cases_, [&](const std::string& name, CaseNames cases) {
      if (name == "secret") {
        whole.max_points = whole.parts.emplace_back(current_group(name, cases)).max_points;
        return;
      }
      Scoring& samples = whole.parts.emplace_back(Scoring{name, Aggregation::sum});
      samples.counts = false;
      for (const std::string& test : cases) samples.parts.push_back({test});
    });
    return whole;
  }

 private:
  fs::path file_of(const std::string& group) const {
    const fs::path folder = files_.folder / "data" / group;
    // Drafts of the 2025-09 version still used the older name.
    return folder / (fs::exists(folder / "test_group.yaml") ? "test_group.yaml" : "testdata.yaml");
  }

  Yaml settings_of(const std::string& group) const {
    return parse_yaml(files_.metadata.with_constants(read_text(file_of(group))), file_of(group));
  }

  static void read_range(const Yaml& range, Scoring& group) {
    const std::vector<std::string> bounds = range.words();
    if (bounds.size() != 2) range.refuse("expected two numbers, such as 0 100");
    const auto bound = [&](const std::string& word) -> std::optional<double> {
      if (word.ends_with("inf")) return std::nullopt;
      return Yaml{range.place, range.key, word}.number(-1e300, 1e300);
    };
    group.min_points = bound(bounds[0]);
    group.max_points = bound(bounds[1]);
  }

  static void read_grader_flags(const Yaml& flags, Scoring& group) {
    const std::map<std::string, Aggregation> modes{{"sum", Aggregation::sum},
                                                   {"avg", Aggregation::average},
                                                   {"min", Aggregation::minimum},
                                                   {"max", Aggregation::maximum}};
    for (const std::string& flag : flags.words()) {
      Yaml{flags.place, flags.key, flag}.one_of({"sum", "avg", "min", "max", "worst_error",
                                                 "first_error", "always_accept", "ignore_sample",
                                                 "accept_if_any_accepted"});
      if (modes.contains(flag)) group.aggregation = modes.at(flag);
      if (flag.ends_with("_error")) group.always_accepted = false;
      group.always_accepted |= flag == "always_accept";
      group.accepted_if_any |= flag == "accept_if_any_accepted";
    }
  }

  /// What a group earns when every case is accepted, unless a checker decides that.
  static std::optional<double> best_of(const Scoring& group) {
    std::optional<double> best;
    double count = 0;
    for (const Scoring& part : group.parts) {
      if (!part.counts) continue;
      if (!part.max_points) return std::nullopt;
      const double most = *part.max_points;
      best = !best                                       ? most
             : group.aggregation == Aggregation::minimum ? std::min(*best, most)
             : group.aggregation == Aggregation::maximum ? std::max(*best, most)
                                                         : *best + most;
      ++count;
    }
    return best && group.aggregation == Aggregation::average ? *best / count : best;
  }

  /// A key that a group leaves out is as in the nearest group above it.
  Scoring legacy_group(const std::string& name, CaseNames cases, Yaml settings) const {
    const Yaml own = settings_of(name);
    settings.members.insert(settings.members.begin(), own.map().begin(), own.map().end());
    const auto number = [&](const char* key, double usual) {
      const Yaml* value = settings.find(key);
      return value ? value->number(-1e300, 1e300) : usual;
    };
    Scoring group{name, Aggregation::sum};
    const Yaml* on_reject = settings.find("on_reject");
    group.stops = !on_reject || on_reject->one_of({"break", "continue"}) == 0;
    const Yaml* flags = settings.find("grader_flags");
    if (flags) read_grader_flags(*flags, group);
    if (const Yaml* range = settings.find("range")) read_range(*range, group);

    Scoring test{.if_accepted = number("accept_score", 1),
                 .if_rejected = number("reject_score", 0)};
    if (files_.checkers.empty() && !files_.interactor) {
      test.max_points = std::max(*test.if_accepted, test.if_rejected);
    }
    for_each_child(name, cases, [&](const std::string& child, CaseNames inside) {
      test.name = child;
      group.parts.push_back(inside.empty() ? test : legacy_group(child, inside, settings));
      group.parts.back().counts = child != "sample" || !lists_word(flags, "ignore_sample");
    });
    // A range that a group only inherits says little of what it is worth.
    if (const auto best = best_of(group); best && !(own.find("range") && group.max_points)) {
      group.max_points = std::min(*best, group.max_points.value_or(*best));
    }
    return group;
  }

  Scoring current_group(const std::string& name, CaseNames cases) {
    const bool is_secret = name == "secret";
    const Yaml file = settings_of(name);
    const Yaml& settings = file.find("scoring") ? *file.find("scoring") : file;
    Scoring group{name, is_secret ? Aggregation::sum : Aggregation::pass_fail, std::nullopt, 0};
    if (is_secret) group.max_points = 100;
    // The shorter keys are those of the drafts.
    const auto find = [&](const char* key, const char* drafted) {
      return settings.find(settings.find(key) ? key : drafted);
    };
    if (const Yaml* most = find("max_score", "score")) {
      group.max_points.reset();
      if (most->text() != "unbounded") group.max_points = most->number(0, 1e18);
    }
    if (const Yaml* mode = find("score_aggregation", "aggregation")) {
      group.aggregation =
          std::array{Aggregation::pass_fail, Aggregation::sum,
                     Aggregation::minimum}[mode->one_of({"pass-fail", "sum", "min"})];
    }
    if (group.aggregation == Aggregation::pass_fail && !group.max_points) {
      throw UsageError(
          fmt::format("{}: a pass-fail group needs a max_score.", shown(file_of(name))));
    }
    if (const Yaml* needs = settings.find("require_pass")) read_needs(*needs, group);

    for_each_child(name, cases, [&](const std::string& child, CaseNames inside) {
      if (!is_secret || inside.empty() || !fs::exists(file_of(child))) return;
      group.parts.push_back(current_group(child, inside));
    });
    std::size_t grouped = 0;
    for (const Scoring& part : group.parts) grouped += part.parts.size();
    if (grouped > 0 && grouped < cases.size()) {
      throw UsageError(fmt::format("{} holds both groups and cases. Put every case in a group.",
                                   shown(file_of(name).parent_path())));
    }
    const double shares =
        group.aggregation == Aggregation::sum ? static_cast<double>(cases.size()) : 1;
    for (const std::string& test : cases.subspan(grouped)) {
      group.parts.push_back(group.max_points ? case_worth(test, *group.max_points / shares)
                                             : Scoring{.name = test, .min_points = 0});
    }
    earlier_.push_back(name);
    return group;
  }

  void read_needs(const Yaml& needs, Scoring& group) const {
    for (const std::string& name : needs.words()) {
      if (name == "sample" && !cases_.front().starts_with("sample/")) continue;
      if (name != "sample" && std::ranges::count(earlier_, name) == 0) {
        needs.refuse(fmt::format("'{}' is neither sample nor an earlier group, like secret/easy",
                                 printable_line(name)));
      }
      group.require_pass.push_back(name);
    }
  }

  const ProblemFiles& files_;
  const Yaml& problem_;
  std::vector<std::string> cases_;
  std::vector<std::string> earlier_;
};

}  // namespace

std::optional<double> domjudge_promise(const fs::path& source) {
  constexpr std::string_view mark = "@EXPECTED_SCORE@:";
  if (!fs::is_regular_file(source)) return std::nullopt;
  const std::string text = Content::of_file(source).head(kibibytes(64).count);
  const std::size_t at = text.find(mark);
  if (at == std::string::npos) return std::nullopt;
  return std::strtod(text.c_str() + at + mark.size(), nullptr);
}

std::optional<Scoring> package_scoring(const ProblemFiles& files) {
  const Yaml problem = read_yaml(files.folder / "problem.yaml");
  if (!lists_word(problem.find("type"), "scoring")) return std::nullopt;
  PackageScoring reader(files, problem);
  if (!files.metadata.legacy && !reader.has_legacy_keys()) return reader.current();
  const auto is_domjudges = [](const JurySubmission& one) {
    return domjudge_promise(one.path).has_value();
  };
  return std::ranges::any_of(files.submissions, is_domjudges) ? reader.domjudge("", reader.cases())
                                                              : reader.legacy();
}

}  // namespace gauntlet
