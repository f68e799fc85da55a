#include "runner/mutate/audit.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "generator/cover.hpp"
#include "generator/plain/plain.hpp"
#include "reference/text/phrases.hpp"
#include "runner/mutate/input_traits.hpp"
#include "runner/mutate/planted.hpp"
#include "runner/search/fresh_inputs.hpp"
#include "runner/search/oracle.hpp"
#include "runner/search/saved.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t first_batch = 16;
constexpr std::size_t largest_batch = 256;
/// The search ends when it has gone this many inputs, and three times its own length, without a
/// find.
constexpr std::uint64_t least_inputs_in_vain = 2'000;
constexpr Bytes largest_new_case = mebibytes(1);
/// A larger case is not run against every missed mistake.
constexpr Bytes largest_compared = kibibytes(32);
/// The first input to show a mistake is tiny, and shows few others. Fuller ones compete with it.
constexpr Bytes largest_rival = {400};
constexpr std::size_t rivals_in_a_batch = 12;
constexpr std::size_t most_rivals = 96;
constexpr Bytes most_shown = kibibytes(4);

/// A case that may be worth adding.
struct Proposal {
  TestCase test;
  std::vector<bool> covers;  ///< Each missed mistake, then each unreached bound.
};

/// Each input meets every survivor, so only one stretch of draws in five may be of full size.
Generator mostly_modest(Generator generator) {
  static constexpr std::int64_t modest_count = 3000;
  constexpr int stretch = 20;
  if (!generator.explore_under) return generator;
  generator.explore_under = [whole = generator.explore_under](std::uint64_t seed,
                                                              std::string_view scenario) {
    return [inputs = whole(seed, scenario), draws = 0](DrawControl control) mutable {
      if (draws++ / stretch % 5 != 0)
        control.most_count = std::min(control.most_count, modest_count);
      return inputs(control);
    };
  };
  return generator;
}

class Auditor {
 public:
  Auditor(std::span<const BuiltSubmission> solutions, std::span<const TestCase> tests,
          const AuditOptions& options)
      : built_(solutions), problem_(solutions.front().problem), tests_(tests), options_(options) {}

  AuditResult run() {
    find_unreached_bounds();
    for (const BuiltSubmission& built : built_) {
      const Instant turn = share(0.6 * static_cast<double>(solutions_.size() + 1) /
                                 static_cast<double>(built_.size()));
      options_.on_step("Planting mistakes in " + name_of(built));
      solutions_.emplace_back(built, options_.jobs, turn);
      options_.on_step(fmt::format("Running the tests on {}",
                                   counted(solutions_.back().planted().size(), "mistake")));
      solutions_.back().run_tests(tests_, turn);
    }
    try {
      search_survivors(share(0.8));
    } catch (const NoLegalInput& error) {
      result_.warnings.push_back(fmt::format("The search ended early: {}.", error.what()));
    }
    options_.on_step("Confirming what was missed");
    for (std::size_t at = 0; at < solutions_.size(); ++at) {
      const auto left =
          std::max<std::chrono::milliseconds>(time_until(share(0.95)), options_.budget / 10);
      solutions_[at].confirm(tests_,
                             std::chrono::steady_clock::now() +
                                 std::min(left, options_.budget / 4) / (solutions_.size() - at));
      missed_.push_back(solutions_[at].numbers_of(Planted::State::missed));
    }
    options_.on_step("Choosing new cases");
    const std::vector<Proposal> chosen = choose_cases();
    write_up(chosen);
    return std::move(result_);
  }

 private:
  /// When that part of the budget is spent.
  Instant share(double part) const {
    return started_ + std::chrono::duration_cast<std::chrono::milliseconds>(options_.budget * part);
  }

  static std::string name_of(const BuiltSubmission& built) {
    return built.program.source.filename();
  }

  void find_unreached_bounds() {
    const std::vector<std::string> bounds =
        bounds_of(options_.format_is_guessed ? nullptr : problem_.format);
    std::vector<bool> reached(bounds.size());
    for (const TestCase& test : bounds.empty() ? tests_.first(0) : tests_) {
      const std::vector<bool> by_it = bounds_reached(problem_.format, test.input.text());
      std::transform(by_it.begin(), by_it.end(), reached.begin(), reached.begin(),
                     std::logical_or());
    }
    for (std::size_t bound = 0; bound < bounds.size(); ++bound) {
      if (reached[bound]) continue;
      unreached_.push_back(bound);
      result_.summary.unreached_bounds.push_back(bounds[bound]);
    }
    reaching_.resize(unreached_.size());
  }

  std::vector<bool> new_bounds_in(const TestCase& test) const {
    if (unreached_.empty()) return {};
    const std::vector<bool> reached = bounds_reached(problem_.format, test.input.text());
    std::vector<bool> news;
    news.reserve(unreached_.size());
    for (const std::size_t bound : unreached_) news.push_back(reached[bound]);
    return news;
  }

  /// Keeps, for each bound, the case that reaches most others too, and of those the shortest.
  void note_bounds(const TestCase& test) {
    const std::vector<bool> news = new_bounds_in(test);
    const auto worth =
        std::pair(std::count(news.begin(), news.end(), true), ~test.input.size().count);
    for (std::size_t bound = 0; bound < news.size(); ++bound) {
      if (news[bound] && worth > reaching_[bound].first) reaching_[bound] = {worth, test};
    }
  }

  void search_survivors(Instant deadline) {
    if (!problem_.generator.explore || !problem_.reference.solve) {
      result_.warnings.emplace_back(
          "No input was searched for, so no mistake could be shown to be missed. Give the problem "
          "a reference, and an input.format or a generator.");
      return;
    }
    const Generator generator = mostly_modest(problem_.generator);
    FreshInputs inputs(generator, options_.seed, "", reach_);
    std::uint64_t& tried = result_.summary.inputs_tried;
    std::uint64_t last_find = 0;
    for (std::size_t size = first_batch; time_until(deadline).count() > 0;
         size = std::min(2 * size, largest_batch)) {
      const std::vector<TestCase> batch = answered_batch(inputs, size, deadline);
      tried += size;
      note_rivals(batch);
      options_.on_step(
          fmt::format("Searching for what the tests miss: {}", counted(tried, "input")));
      bool has_work = std::any_of(reaching_.begin(), reaching_.end(),
                                  [](const auto& best) { return best.first.first == 0; });
      for (PlantedSolution& solution : solutions_) {
        if (solution.has_survivors() && solution.run_others(batch, deadline) > 0) last_find = tried;
        has_work = has_work || solution.has_survivors();
      }
      if (!has_work || tried > 4 * last_find + least_inputs_in_vain) return;
    }
  }

  void note_rivals(std::vector<TestCase> batch) {
    const auto size_of = [](const TestCase& test) { return test.input.size(); };
    std::erase_if(batch, [&](const TestCase& test) { return size_of(test) > largest_rival; });
    std::ranges::stable_sort(batch, std::greater{}, size_of);
    // From the longer half, evenly, since the very longest are often alike.
    const std::size_t stride = std::max<std::size_t>(batch.size() / (2 * rivals_in_a_batch), 1);
    for (std::size_t at = 0; at < batch.size() / 2 && rivals_.size() < most_rivals; at += stride)
      rivals_.push_back(batch[at]);
  }

  std::vector<TestCase> answered_batch(InputSource& inputs, std::size_t size, Instant deadline) {
    std::vector<TestCase> batch;
    const auto answer = [](Trial& trial, const Oracle& oracle) {
      if (trial.test.input.size() <= largest_new_case) oracle({&trial, 1}, Certainty::sure);
    };
    const auto keep = [&](const Trial& trial) {
      if (trial.answering == Answering::sure) note_bounds(batch.emplace_back(trial.test));
      return Progression::go_on;
    };
    run_search({inputs, [&] { return evaluator_from(answer); },
                std::bind_front(&Reach::answer, &reach_), keep},
               {size, time_until(deadline) / 2, options_.jobs});
    return batch;
  }

  Proposal proposal_from(const TestCase& test) const {
    Proposal proposal{test};
    const std::string input = test.input.text();
    for (std::size_t at = 0; at < solutions_.size(); ++at) {
      const std::vector<bool> fails = test.input.size() <= largest_compared
                                          ? solutions_[at].failing(test, missed_[at])
                                          : std::vector<bool>(missed_[at].size());
      for (std::size_t one = 0; one < fails.size(); ++one) {
        const Content& own = solutions_[at].planted()[missed_[at][one]].shown_by.input;
        proposal.covers.push_back(fails[one] ||
                                  (own.size() == test.input.size() && own.text() == input));
      }
    }
    for (const bool reached : new_bounds_in(test)) proposal.covers.push_back(reached);
    return proposal;
  }

  /// Goes from the longest case down, since that often does the work of many short ones.
  std::vector<Proposal> choose_cases() const {
    std::multimap<Bytes, std::pair<std::size_t, const TestCase*>, std::greater<>> needs;
    std::size_t column = 0;
    for (std::size_t at = 0; at < solutions_.size(); ++at) {
      for (const std::size_t number : missed_[at]) {
        const TestCase& test = solutions_[at].planted()[number].shown_by;
        needs.emplace(test.input.size(), std::pair(column++, &test));
      }
    }
    for (const auto& [worth, test] : reaching_) {
      if (worth.first > 0) needs.emplace(test.input.size(), std::pair(column, &test));
      ++column;
    }
    std::vector<Proposal> proposals;
    std::vector<CoverCandidate> candidates;
    const Instant deadline = std::chrono::steady_clock::now() + options_.budget / 10;
    for (auto rival = rivals_.rbegin();
         rival != rivals_.rend() && !needs.empty() && time_until(deadline).count() > 0; ++rival) {
      proposals.push_back(proposal_from(*rival));
      candidates.push_back({rival->input.size().count, proposals.back().covers});
    }
    for (const auto& [size, need] : needs) {
      const auto meets = [wanted = need.first](const Proposal& one) { return one.covers[wanted]; };
      if (std::any_of(proposals.begin(), proposals.end(), meets)) continue;
      proposals.push_back(proposal_from(*need.second));
      candidates.push_back({size.count, proposals.back().covers});
    }
    std::vector<Proposal> chosen;
    for (const std::size_t at : choose_cover(candidates)) {
      chosen.push_back(std::move(proposals[at]));
      chosen.back().test.name = numbered_stem(chosen.size() - 1, candidates.size(), "audit");
    }
    return chosen;
  }

  void write_up(const std::vector<Proposal>& chosen) {
    std::size_t missed = 0;
    std::size_t untested = 0;
    for (std::size_t at = 0; at < solutions_.size(); ++at) {
      for (const Planted& one : solutions_[at].planted()) {
        if (one.state == Planted::State::malformed) continue;
        PlantedMistake& mistake = result_.mistakes.emplace_back(PlantedMistake{
            name_of(built_[at]), one.mutant.change.line,
            describe(solutions_[at].mutator().parsed().source, one.mutant.change), "undecided"});
        untested += one.state == Planted::State::untested ? 1 : 0;
        if (one.state == Planted::State::caught) {
          mistake.status = "caught";
          mistake.shown_by = one.shown_by.name;
        } else if (one.state == Planted::State::missed) {
          const auto shows = [&](const Proposal& proposal) { return proposal.covers[missed]; };
          mistake.status = "missed";
          mistake.shown_by = std::find_if(chosen.begin(), chosen.end(), shows)->test.name;
          mistake.rebuilt = one.rebuilt;
          ++missed;
        }
      }
    }
    for (const auto& [test, covers] : chosen) {
      NewCase& added = result_.summary.new_cases.emplace_back(
          NewCase{test.name, test.input.head(most_shown.count), test.answer.head(most_shown.count),
                  test.input.size().count});
      for (std::size_t column = 0; column < covers.size(); ++column) {
        if (covers[column] && column < missed) ++added.catches;
        if (covers[column] && column >= missed)
          added.reaches.push_back(result_.summary.unreached_bounds[column - missed]);
      }
      result_.cases.push_back(test);
    }
    result_.summary.tests = tests_.size();
    if (result_.summary.inputs_tried == 0 && result_.warnings.empty()) {
      result_.warnings.emplace_back(
          "Time ran out before any new input was tried. Give a larger --budget.");
    }
    if (untested > 0 || result_.mistakes.empty()) {
      result_.warnings.push_back(
          fmt::format("Time ran out before {} had met every test. Give a larger --budget.",
                      untested > 0 ? counted(untested, "mistake") : "any mistake"));
    }
  }

  std::span<const BuiltSubmission> built_;
  const Problem& problem_;
  std::span<const TestCase> tests_;
  const AuditOptions& options_;
  const Instant started_ = std::chrono::steady_clock::now();
  Reach reach_{reference_oracle(problem_), options_.budget / 8, true};
  std::deque<PlantedSolution> solutions_;
  std::vector<TestCase> rivals_;
  std::vector<std::vector<std::size_t>> missed_;  ///< By solution, the numbers of its mistakes.
  std::vector<std::size_t> unreached_;            ///< Among the format's bounds.
  /// For each of those, the best case that reaches it, after how good that is.
  std::vector<std::pair<std::pair<std::ptrdiff_t, std::uint64_t>, TestCase>> reaching_;
  AuditResult result_;
};

}  // namespace

AuditResult audit_tests(std::span<const BuiltSubmission> solutions, std::span<const TestCase> tests,
                        const AuditOptions& options) {
  return Auditor(solutions, tests, options).run();
}

}  // namespace gauntlet
