#include <algorithm>

#include <fmt/format.h>

#include "runner/process/interrupt.hpp"
#include "runner/search/breaking_set.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/generate.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t usual_runs_against_each = 2000;

/// A package's `submissions` is sorted by verdict, so its subfolders are groups, not students.
std::vector<std::string> with_groups_opened(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  std::vector<std::string> opened;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const auto has = [&](const char* group) {
      return fs::is_directory(fs::path(path) / group, ignored);
    };
    if (!has("accepted") && !has("wrong_answer")) {
      opened.push_back(path);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(opened.size());
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (entry.is_directory() && !fs::is_empty(entry)) opened.push_back(entry.path());
    }
    std::sort(opened.begin() + first, opened.end());
  }
  return opened;
}

}  // namespace

GeneratedAgainst generate_against(const GenerateRequest& request, Listener& listener) {
  const Context context({"generate"}, request, listener);
  context.require_generator();
  SearchOptions options = context.search_options(request.searching);
  if (!options.runs && !request.searching.budget) options.runs = usual_runs_against_each;
  const Roster roster = context.roster(with_groups_opened(request.submissions));

  GeneratedAgainst made{context.problem().name, context.counterexample_folder(), context.seed(),
                        context.new_report().sandbox};
  std::vector<Contestant> contestants;
  for (const Submission& submission : roster.submissions) {
    listener.begin("Building " + submission.name);
    const SubmissionResult result = examine_among_others(
        context, submission, [&](const BuiltSubmission& built, SubmissionResult&) {
          contestants.push_back(built.contestant);
        });
    throw_if_interrupted();
    made.submissions.push_back({result.path, result.name, result.language, result.verdict,
                                result.message, result.verdict == Verdict::accepted});
  }
  // Those that ran come first, each at the place of its contestant.
  std::ranges::stable_partition(made.submissions, &GeneratedAgainst::Target::ran);

  const std::vector<BreakingCase> cases =
      find_breaking_set(context.problem(), contestants, options, [&](auto done, auto all) {
        listener.begin(fmt::format("Searching and cross-checking: step {} of {}", done + 1, all));
      });
  for (const auto& [test, verdicts, flaky] : cases) {
    const std::string stem = numbered_stem(made.cases.size(), cases.size(), test.name);
    const auto path = write_case(made.folder, stem, test.input.text(), test.answer.text());
    made.cases.push_back({{path, test.name, test.input.size().count}});
    for (std::size_t who = 0; who < contestants.size(); ++who) {
      if (verdicts[who] == Verdict::accepted) continue;
      GeneratedAgainst::Target& target = made.submissions[who];
      if (target.verdict == Verdict::accepted) target.verdict = verdicts[who];
      made.cases.back().breaks.push_back({target.path, verdicts[who], flaky[who]});
    }
  }
  for (const GeneratedAgainst::Target& target : made.submissions) {
    if (target.verdict == Verdict::accepted) made.survivors.push_back(target.path);
  }
  return made;
}

}  // namespace gauntlet
