#include "runner/classroom/merge.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/classroom/review.hpp"
#include "runner/process/errors.hpp"
#include "runner/result/score.hpp"

namespace gauntlet {
namespace {

[[noreturn]] void refuse_merge(const ShardReport& shard, std::string_view reason) {
  throw UsageError(fmt::format("{} {}", printable_line(shard.file), reason));
}

void check_same_job(const ShardReport& first, const ShardReport& other) {
  const auto compare = [&](std::string_view what, const auto& expected, const auto& found) {
    if (expected == found) return;
    refuse_merge(
        other, fmt::format("does not match {}: its {} is {}, not {}. Merge the shards of "
                           "one job.",
                           printable_line(first.file), what, printable_line(fmt::to_string(found)),
                           printable_line(fmt::to_string(expected))));
  };
  compare("command", first.report.command, other.report.command);
  compare("problem", first.report.problem, other.report.problem);
  compare("number of shards", first.report.shard->count, other.report.shard->count);
  compare("seed", first.report.seed, other.report.seed);
  if (first.report.job != other.report.job) {
    refuse_merge(other, fmt::format("does not match {}: the submissions, cases, limits or options "
                                    "differ. Run every shard with the same ones.",
                                    printable_line(first.file)));
  }
}

/// Takes shards in order, with no repeats.
void check_none_missing(const std::vector<ShardReport>& shards) {
  constexpr std::size_t most_listed = 20;
  const int count = shards.front().report.shard->count;
  const std::size_t absent = count - shards.size();
  if (absent == 0) return;
  std::vector<std::string> missing;
  auto next = shards.begin();
  for (int index = 1; missing.size() < std::min(absent, most_listed); ++index) {
    if (next != shards.end() && next->report.shard->index == index) {
      ++next;
    } else {
      missing.push_back(fmt::format("{}/{}", index, count));
    }
  }
  if (absent > most_listed) missing.push_back(fmt::format("and {} more", absent - most_listed));
  throw UsageError(
      fmt::format("missing shard{} {}. Run {} with --shard and --json, then merge all.",
                  absent == 1 ? "" : "s", fmt::join(missing, ", "), absent == 1 ? "it" : "them"));
}

void check_and_sort(std::vector<ShardReport>& shards) {
  if (shards.empty()) throw UsageError("there is nothing to merge. Name the report of each shard.");
  for (const ShardReport& shard : shards) {
    const std::optional<Shard>& part = shard.report.shard;
    if (!part || part->index < 1 || part->index > part->count) {
      refuse_merge(shard, "is not a shard's report. Make it with --shard K/N and --json.");
    }
    check_same_job(shards.front(), shard);
    if (!shards.front().report.is_class && shard.report.submissions.size() != 1) {
      refuse_merge(shard, "should hold one submission. Run its shard again.");
    }
    if (shard.report.interrupted) {
      refuse_merge(
          shard, fmt::format("was interrupted. Run shard {}/{} again.", part->index, part->count));
    }
  }
  const auto index_of = [](const ShardReport& shard) { return shard.report.shard->index; };
  std::stable_sort(shards.begin(), shards.end(),
                   [&](const auto& a, const auto& b) { return index_of(a) < index_of(b); });
  for (std::size_t at = 1; at < shards.size(); ++at) {
    if (index_of(shards[at]) != index_of(shards[at - 1])) continue;
    refuse_merge(shards[at],
                 fmt::format("repeats shard {}/{}, given already by {}. Name each once.",
                             index_of(shards[at]), shards[at].report.shard->count,
                             printable_line(shards[at - 1].file)));
  }
  check_none_missing(shards);
}

/// Undoes `Shard::owns`: takes from each part in turn, until one has no more.
template <typename Item>
std::vector<Item> interleaved(std::vector<std::vector<Item>> parts) {
  std::vector<Item> whole;
  for (std::size_t round = 0;; ++round) {
    for (std::vector<Item>& part : parts) {
      if (round == part.size()) return whole;
      whole.push_back(std::move(part[round]));
    }
  }
}

std::vector<SubmissionResult> merged_class(std::vector<ShardReport>& shards) {
  std::vector<std::vector<SubmissionResult>> parts;
  std::size_t total = 0;
  for (ShardReport& shard : shards) {
    total += shard.report.submissions.size();
    parts.push_back(std::move(shard.report.submissions));
  }
  std::vector<SubmissionResult> whole = interleaved(std::move(parts));
  if (whole.size() != total) {
    throw UsageError("the shards do not add up to one class. Run them again on the same files.");
  }
  return whole;
}

template <typename Item, typename Key>
void add_new(std::vector<Item>& items, const std::vector<Item>& more, Key key_of) {
  for (const Item& item : more) {
    const auto same = [&](const Item& known) { return key_of(known) == key_of(item); };
    if (std::none_of(items.begin(), items.end(), same)) items.push_back(item);
  }
}

/// Orders the shards of one submission by whose finding an unsharded run would have reported.
std::uint64_t place_of_failure(const SubmissionResult& part, const Shard& shard) {
  if (part.verdict == Verdict::judge_error || part.verdict == Verdict::compile_error) return 0;
  for (std::size_t at = 0; at < part.cases.size(); ++at) {
    if (part.cases[at].verdict != Verdict::accepted) return at * shard.count + shard.index;
  }
  const bool found = part.verdict != Verdict::accepted && !part.counterexamples.empty();
  if (found) return part.counterexamples.front().index + 1;
  return part.verdict == Verdict::accepted ? UINT64_MAX : UINT64_MAX - 1;
}

void join_cases(const std::vector<ShardReport>& shards, SubmissionResult& whole) {
  std::vector<std::vector<CaseResult>> parts;
  parts.reserve(shards.size());
  for (const ShardReport& shard : shards) parts.push_back(shard.report.submissions[0].cases);
  whole.cases = interleaved(std::move(parts));
  const auto passed = [](const CaseResult& test) { return test.verdict == Verdict::accepted; };
  const bool all = shards[0].report.keep_going;
  const auto failure = std::find_if_not(whole.cases.begin(), whole.cases.end(), passed);
  if (!all && failure != whole.cases.end()) whole.cases.erase(failure + 1, whole.cases.end());

  whole.runs = whole.cases.size();
  if (all && !whole.cases.empty() && whole.cases.size() == whole.total_cases) {
    add_score(shards[0].report.scoring, whole);
  } else if (!whole.cases.empty()) {
    whole.score.reset();
  }
}

void add_search(SearchSummary& whole, const SearchSummary& part) {
  whole.replayed = std::max(whole.replayed, part.replayed);
  whole.elapsed = std::max(whole.elapsed, part.elapsed);
  whole.largest_input = std::max(whole.largest_input, part.largest_input);
  whole.warm = whole.warm && part.warm;
  whole.out_of_time = whole.out_of_time || part.out_of_time;
  for (const auto& [scenario, runs] : part.scenarios) whole.scenarios[scenario] += runs;
}

SubmissionResult merged_submission(const std::vector<ShardReport>& shards) {
  std::vector<const Report*> ranked;
  ranked.reserve(shards.size());
  for (const ShardReport& shard : shards) ranked.push_back(&shard.report);
  std::stable_sort(ranked.begin(), ranked.end(), [](const Report* a, const Report* b) {
    return place_of_failure(a->submissions[0], *a->shard) <
           place_of_failure(b->submissions[0], *b->shard);
  });

  SubmissionResult whole = ranked.front()->submissions[0];
  const bool collects = whole.search && ranked.front()->keep_going;
  for (std::size_t at = 1; at < ranked.size(); ++at) {
    const SubmissionResult& part = ranked[at]->submissions[0];
    whole.runs += part.runs;
    if (whole.search && part.search) add_search(*whole.search, *part.search);
    add_new(whole.warnings, part.warnings, [](const std::string& warning) { return warning; });
    if (!collects) continue;
    add_new(whole.counterexamples, part.counterexamples,
            [](const Counterexample& example) { return example.input; });
    add_new(whole.causes, part.causes,
            [](const Cause& cause) { return std::pair(cause.id, cause.line); });
  }
  if (collects) {
    std::stable_sort(whole.counterexamples.begin(), whole.counterexamples.end(),
                     [](const auto& a, const auto& b) { return a.index < b.index; });
  }
  if (whole.total_cases > 0) join_cases(shards, whole);
  return whole;
}

}  // namespace

Report merge_shards(std::vector<ShardReport> shards) {
  check_and_sort(shards);
  std::vector<SubmissionResult> submissions;
  if (shards.front().report.is_class) {
    submissions = merged_class(shards);
  } else {
    submissions.push_back(merged_submission(shards));
  }
  // Machines may differ in what they allow, and a report must not claim more than each gave.
  std::set<std::string> sandboxes;
  for (const ShardReport& shard : shards) sandboxes.insert(shard.report.sandbox);

  Report whole = std::move(shards.front().report);
  whole.sandbox = fmt::to_string(fmt::join(sandboxes, "+"));
  whole.shard.reset();
  whole.scoring.reset();
  whole.submissions = std::move(submissions);
  if (whole.is_class) review_class(whole);
  return whole;
}

}  // namespace gauntlet
