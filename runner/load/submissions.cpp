#include "runner/load/submissions.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/listing.hpp"
#include "runner/load/scoring.hpp"
#include "runner/process/content.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

std::set<PackageVerdict> listed_verdicts(const Yaml& list) {
  std::set<PackageVerdict> verdicts;
  for (const std::string& code : list.words()) {
    verdicts.insert(static_cast<PackageVerdict>(
        Yaml{list.place, list.key, code}.one_of({"AC", "WA", "TLE", "RTE"})));
  }
  return verdicts;
}

Promise amended_promise(Promise promise, const Yaml& entry) {
  if (const Yaml* list = entry.find("permitted")) promise.permitted = listed_verdicts(*list);
  if (const Yaml* list = entry.find("required")) promise.required = listed_verdicts(*list);
  if (const Yaml* use = entry.find("use_for_time_limit")) {
    promise.used_for_time_limit =
        use->text() == "lower" || use->text() == "upper" || use->boolean();
    using enum PackageVerdict;
    if (use->text() == "lower" && promise.permitted.empty()) {
      promise.permitted = {accepted, wrong_answer, run_time_error};
    }
    if (use->text() == "upper") promise.required = {time_limit};
  }
  return promise;
}

void add_score_promise(const Yaml& entry, const std::string& groups, JurySubmission& submission) {
  const Yaml* score = entry.find("score");
  if (!score) return;
  const std::vector<Yaml> bounds = score->items.empty() ? std::vector{*score} : score->items;
  if (bounds.size() > 2) score->refuse("expected a number, or a list of two");
  submission.scores.push_back(
      {groups, bounds.front().number(0, 1e300), bounds.back().number(0, 1e300)});
}

/// An entry that is named as the submission's folder amends that folder's promise, the first.
void apply_entry(const Yaml& entry, const std::string& folder, JurySubmission& submission) {
  if (entry.key == folder) {
    submission.promises.front() = amended_promise(submission.promises.front(), entry);
  } else {
    submission.promises.push_back(amended_promise({}, entry));
  }
  add_score_promise(entry, "", submission);
  for (const Yaml& member : entry.map()) {
    if (member.key == "language") submission.language = own_language_name(member.text());
    if (member.key == "entrypoint") submission.entry = member.text();
    if (!member.members.empty() && member.key != "authors") {
      submission.promises.push_back(amended_promise({.cases = member.key}, member));
      add_score_promise(member, member.key, submission);
    }
  }
}

bool is_python2_script(const fs::path& path) {
  if (path.extension() != ".py" || !fs::is_regular_file(path)) return false;
  const std::string start = Content::of_file(path).head(200);
  return start.starts_with("#!") && start.find("python2") < start.find('\n');
}

void settle_promises(JurySubmission& submission, bool legacy) {
  std::erase_if(submission.promises, [](const Promise& promise) {
    return promise.permitted.empty() && promise.required.empty();
  });
  for (Promise& promise : submission.promises) {
    const bool only_right = promise.permitted == std::set{PackageVerdict::accepted};
    submission.accepted = submission.accepted || (only_right && promise.cases.empty());
    if (legacy && !only_right) promise.used_for_time_limit = false;
  }
  if (submission.promises.empty() && !submission.exact && !submission.partial &&
      submission.scores.empty()) {
    submission.unchecked = "its folder promises no verdict";
  }
  if (legacy && is_python2_script(submission.path)) submission.unchecked = "it is in Python 2";
}

}  // namespace

Promise promise_of_folder(const std::string& name, bool legacy) {
  using enum PackageVerdict;
  std::map<std::string, Promise> promises{
      {"accepted", {.permitted = {accepted}}},
      {"wrong_answer", {.permitted = {accepted, wrong_answer}, .required = {wrong_answer}}},
      {"time_limit_exceeded", {.permitted = {accepted, time_limit}, .required = {time_limit}}},
      {"run_time_error", {.permitted = {accepted, run_time_error}, .required = {run_time_error}}},
      {"rejected", {.required = {wrong_answer, time_limit, run_time_error}}},
      {"brute_force",
       {.permitted = {accepted, time_limit, run_time_error},
        .required = {time_limit, run_time_error}}}};
  if (legacy) {
    promises["time_limit_exceeded"].permitted.insert(wrong_answer);
    promises["run_time_error"].permitted.clear();
  }
  return promises[name];
}

std::vector<JurySubmission> read_submissions(const fs::path& package, const Metadata& metadata,
                                             const Settings& settings, Warnings& warnings) {
  const Yaml entries = read_yaml(package / "submissions/submissions.yaml");
  for (const Yaml& entry : entries.map()) {
    if (const Yaml* message = entry.find("message"))
      warnings.insert(message->place + ": 'message' is not checked.");
  }
  const auto rules = std::make_shared<const SubmissionRules>(metadata.rules);
  std::map<std::string, std::string> unused = settings.verdicts;
  std::vector<JurySubmission> submissions;
  for (const fs::path& folder : metadata.entries_in(package / "submissions", warnings)) {
    const std::string kind = folder.filename();
    for (const fs::path& path : metadata.entries_in(folder, warnings)) {
      JurySubmission& submission = submissions.emplace_back(
          JurySubmission{.name = kind + "/" + path.filename().string(),
                         .path = path,
                         .promises = {promise_of_folder(kind, metadata.legacy)}});
      submission.rules = rules;
      if (const auto score = domjudge_promise(path)) {
        submission.scores.push_back({"", *score - 0.005, *score + 0.005});
        warnings.insert(
            "The submissions state @EXPECTED_SCORE@, so points are given as DOMjudge does.");
      }
      submission.partial = kind == "partially_accepted";
      for (const Yaml& entry : entries.map()) {
        if (matches_glob(entry.key, submission.name)) apply_entry(entry, kind, submission);
      }
      if (auto exact = unused.extract(submission.name)) submission.exact = exact.mapped();
      settle_promises(submission, metadata.legacy);
    }
  }
  if (!unused.empty()) {
    throw UsageError(fmt::format(
        "gauntlet.yaml gives a verdict for submissions/{}, which is not there. Mend the name.",
        printable_line(unused.begin()->first)));
  }
  return submissions;
}

}  // namespace gauntlet
