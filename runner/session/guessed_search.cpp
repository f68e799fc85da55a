#include "runner/session/guessed_search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/plain/plain.hpp"
#include "reference/text/text.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/session/derailing.hpp"
#include "runner/session/expected_inputs.hpp"
#include "runner/session/sample_check.hpp"

namespace gauntlet {
namespace {

/// Each reading gets this many runs, and then each gets more. The turns are counted in runs, so
/// that a seed decides the result.
constexpr std::uint64_t first_turn_runs = 150;
constexpr std::uint64_t cautious_runs = 60;
constexpr std::uint64_t turn_growth = 6;
constexpr std::uint64_t second_turn_runs = first_turn_runs * turn_growth;
/// After a find under a wide reading, each narrower one gets this many more.
constexpr std::uint64_t second_look_runs = 1500;

void add_effort(SearchResult& total, const SearchResult& turn) {
  SearchSummary& summary = total.summary;
  summary.warm = turn.summary.warm && (summary.warm || total.runs == 0);
  total.runs += turn.runs;
  summary.repeatable &= turn.summary.repeatable;
  summary.replayed += turn.summary.replayed;
  summary.elapsed += turn.summary.elapsed;
  summary.made += turn.summary.made;
  summary.dropped += turn.summary.dropped;
  summary.rejected += turn.summary.rejected;
  summary.repeated += turn.summary.repeated;
  summary.unanswered += turn.summary.unanswered;
  for (const auto& [name, runs] : turn.summary.scenarios) summary.scenarios[name] += runs;
  summary.largest_input = std::max(summary.largest_input, turn.summary.largest_input);
  summary.corpus = std::max(summary.corpus, turn.summary.corpus);
  summary.observed |= turn.summary.observed;
  summary.out_of_time = turn.summary.out_of_time;
}

class ReadingSearch {
 public:
  ReadingSearch(Context& context, const Guess& guess, const Hints& hints,
                const SearchOptions& options, const SearchOnce& search_once)
      : context_(context),
        guess_(guess.format),
        samples_(hints.samples),
        options_(options),
        search_once_(search_once),
        derails_(derailing_of(base_, context.toolchain(), hints.samples)) {}

  SearchResult run() {
    for (std::size_t step = 0; step < guess_.readings.size(); ++step) steps_.push_back(step);
    if (base_.generator.explore) steps_.resize(1);
    // What is found first is then the likeliest to be legal, where no one can be asked.
    if (!is_vouched_for() && guess_.cautious != guess_.readings.front() && !is_spent())
      take_turn(0, cautious_runs, guess_.cautious);
    for (std::uint64_t runs = first_turn_runs; !is_over();
         runs = std::min(runs * turn_growth, UINT64_MAX / 100)) {
      if (runs == second_turn_runs) add_validated_reading();
      // A lone reading needs no turns, once it is known that no other will join it.
      const bool may_be_joined = (guess_.as_validated && runs == first_turn_runs) ||
                                 (may_stretch() && runs <= second_turn_runs);
      for (const std::size_t step : std::vector(steps_)) {
        if (!is_over())
          take_turn(step, steps_.size() > 1 || may_be_joined ? std::optional(runs) : std::nullopt,
                    guess_.readings[step]);
      }
      if (runs == second_turn_runs && may_stretch() && !is_over()) add_expected_readings();
    }
    if (!options_.keep_going && !total_.counterexamples.empty() && found_at_ > 0 &&
        !base_.run_validators) {
      look_again();
    }
    context_.replace_problem(under_reading(base_, guess_, reading()));
    if (has_told_ || !total_.counterexamples.empty()) total_.shortfall.reset();
    return total_;
  }

  /// The narrowest that holds what was found.
  std::string reading() const {
    if (total_.counterexamples.empty()) return guess_.readings.front();
    const std::string& input = total_.counterexamples.front().input;
    const bool fits = !validate_input(parse_format(guess_.readings.front()), {}, input).violation;
    return fits ? guess_.readings.front() : guess_.reading_around(input);
  }

  const std::string& widest() const { return guess_.readings[widest_]; }

 private:
  bool is_vouched_for() const { return base_.run_validators || base_.generator.explore; }

  bool may_stretch() const { return options_.guided && !is_vouched_for(); }

  /// It takes a while to find, and most searches are over before they need it.
  void add_validated_reading() {
    if (!guess_.as_validated) return;
    const Preparation preparation;
    steps_.insert(steps_.begin(), guess_.readings.size());
    guess_.readings.push_back(guess_.as_validated());
  }

  /// Goes beyond the widest reading where the trusted program has code for what lies there.
  void add_expected_readings() {
    const auto began = working_time();
    const std::vector<ExpectedStretch> expected =
        expected_stretches(base_, context_.toolchain(), guess_, samples_);
    total_.summary.elapsed += duration_cast<std::chrono::microseconds>(working_time() - began);
    for (const auto& [reading, line] : expected) {
      expecting_lines_[guess_.readings.size()] = line;
      steps_.push_back(guess_.readings.size());
      guess_.readings.push_back(reading);
      if (!is_over()) take_turn(steps_.back(), second_turn_runs, reading);
    }
  }

  bool is_spent() const {
    return interrupted() || total_.summary.out_of_time ||
           (options_.runs && issued_ >= *options_.runs) ||
           (options_.budget && total_.summary.elapsed >= *options_.budget);
  }

  bool is_over() const {
    return is_spent() || steps_.empty() ||
           (!options_.keep_going && !total_.counterexamples.empty());
  }

  void take_turn(std::size_t step, std::optional<std::uint64_t> runs, const std::string& reading) {
    SearchOptions turn = options_;
    turn.seed += turns_;
    if (turns_++ > 0) turn.saved.clear();
    turn.runs =
        options_.runs ? std::min(runs.value_or(UINT64_MAX), *options_.runs - issued_) : runs;
    if (turn.budget)
      *turn.budget -= duration_cast<std::chrono::milliseconds>(total_.summary.elapsed);
    turn.carried = corpora_[step];
    turn.drop_unanswered = !is_vouched_for();
    // Sizes that no statement gave may be past the true bounds, where no time limit applies.
    turn.run_alone = !turn.drop_unanswered || (step == 0 && guess_.is_stated);
    if (turn.drop_unanswered && step > 0) turn.is_illegal = derails_;
    if (options_.on_progress) {
      turn.on_progress = [&](std::uint64_t done, SearchSummary summary) {
        summary.elapsed += total_.summary.elapsed;
        options_.on_progress(total_.runs + done, summary);
      };
    }
    context_.replace_problem(under_reading(base_, guess_, reading));
    if (!turn.scenario.empty())
      item_named("--scenario", turn.scenario, context_.problem().generator.scenarios);
    context_.listener().note("Searching under this reading:\n" + reading);
    SearchResult found;
    try {
      found = search_once_(turn);
    } catch (const NoLegalInput& error) {
      found.shortfall = error.what();
    }
    const bool is_done = found.mostly_dropped || found.runs == 0 || !runs;
    if (is_done && reading == guess_.readings[step]) std::erase(steps_, step);
    if (!found.shortfall) widest_ = std::max(widest_, step);
    has_told_ |= !found.shortfall;
    if (!total_.shortfall) total_.shortfall = found.shortfall;
    keep(found, step);
    if (found.summary.observed) corpora_[step] = found.corpus;
    // Only the narrowest reading's inputs are sure enough to be legal for a closer look.
    if (step == 0 && found.sample.size() >= total_.sample.size()) {
      total_.corpus = std::move(found.corpus);
      total_.sample = std::move(found.sample);
    }
    issued_ += turn.runs.value_or(0);
    add_effort(total_, found);
  }

  void keep(SearchResult& found, std::size_t step) {
    for (Counterexample& one : found.counterexamples) {
      one.index += issued_;
      if (std::ranges::count(total_.counterexamples, one.input, &Counterexample::input) > 0)
        continue;
      if (expecting_lines_.contains(step)) {
        one.note += fmt::format(
            "{}The search went this far because the trusted program has code for such inputs, on "
            "line {}. If that code only refuses them, this input is illegal.",
            one.note.empty() ? "" : "\n", expecting_lines_[step]);
      }
      total_.counterexamples.push_back(std::move(one));
      found_at_ = step;
    }
    // Later turns would say much the same, of inputs that are less sure to be legal.
    if (turns_ == 1 || !found.counterexamples.empty()) total_.warnings = std::move(found.warnings);
  }

  /// A find under a wide reading gives way to one under a narrower.
  void look_again() {
    std::vector<Counterexample> wide = std::exchange(total_.counterexamples, {});
    const std::size_t step_found = found_at_;
    const std::uint64_t runs = total_.runs;
    const SearchSummary summary = total_.summary;
    for (std::size_t step = 0; step < step_found && total_.counterexamples.empty() && !is_spent();
         ++step) {
      if (std::ranges::count(steps_, step) > 0)
        take_turn(step, second_look_runs, guess_.readings[step]);
    }
    if (!total_.counterexamples.empty()) return;
    total_.counterexamples = std::move(wide);
    total_.runs = runs;
    total_.summary = summary;
  }

  Context& context_;
  const Problem base_ = context_.problem();
  FormatGuess guess_;
  const std::vector<LooseSample>& samples_;
  const SearchOptions& options_;
  const SearchOnce& search_once_;
  const IsIllegal derails_;
  std::vector<std::size_t> steps_;  ///< The readings that are still worth searching.
  std::map<std::size_t, std::vector<std::string>>
      corpora_;                                 ///< Of each reading, for its next turn.
  std::map<std::size_t, int> expecting_lines_;  ///< Of each reading that is a stretch.
  std::uint64_t turns_ = 0;
  std::uint64_t issued_ = 0;
  std::size_t widest_ = 0;
  std::size_t found_at_ = 0;
  bool has_told_ = false;  ///< Whether any turn tried enough to mean something.
  SearchResult total_;
};

/// Nothing if the problem's generator is left to make inputs that no format is known for.
std::optional<Guess> guess_or_refuse(const Context& context, const Hints& hints,
                                     const Program& submission) {
  context.listener().begin("Guessing the input format");
  try {
    return guess_for(context.problem(), hints, &context.toolchain().sandbox(), &submission);
  } catch (const CannotGuess& error) {
    if (context.problem().generator.explore && hints.statement.empty()) return std::nullopt;
    if (context.command() == "stress") throw UsageError(error.what());
    throw UsageError(fmt::format(
        "`{}` needs to make inputs, but {} does not say how, and no format could be guessed from "
        "its tests. Add an input.format or a generator; `gauntlet init DIR` writes an example.",
        context.command(), printable_line(context.problem().name)));
  }
}

void name_guesses(const Guess& guess, const Hints& hints, bool generates, Counterexample& found) {
  const bool is_sample = std::ranges::count(hints.samples, found.input, &LooseSample::input) > 0;
  if (is_sample || (generates && found.input.size() == found.original_bytes)) return;
  std::vector<std::string> departures = guess.format.departures(found.input);
  for (const std::string& promise : guess.format.promises) {
    departures.push_back(fmt::format("nothing has checked \"{}\"", promise));
  }
  if (!found.note.empty()) found.note += '\n';
  found.note += "This input leans on the guessed format, so check that the statement allows it";
  found.note +=
      departures.empty() ? "." : fmt::format(":\n  - {}", fmt::join(departures, "\n  - "));
}

SearchResult search_by_guess(Context& context, const Hints& hints, const Program& submission,
                             SearchOptions options, const SearchOnce& search_once,
                             std::optional<FormatUsed>& format) {
  const bool generates = static_cast<bool>(context.problem().generator.explore);
  const std::optional<Guess> guess = guess_or_refuse(context, hints, submission);
  context.listener().begin("Searching");
  if (!guess) return search_once(options);
  format = guess->used(guess->format.readings.front());
  drop_ruled_out(options.saved, context.problem(), guess->format);
  ReadingSearch search(context, *guess, hints, options, search_once);
  SearchResult result = search.run();
  format->text = search.reading();
  if (result.counterexamples.empty() && search.widest() != format->text)
    format->widest = search.widest();
  for (Counterexample& found : result.counterexamples) {
    if (!context.problem().run_validators) name_guesses(*guess, hints, generates, found);
  }
  return result;
}

}  // namespace

SearchResult search_with_guess(Context& context, const BuiltSubmission& built, const Hints* hints,
                               SearchOptions options, const SearchOnce& search_once,
                               std::optional<FormatUsed>& format) {
  const std::vector<TestCase> samples =
      hints ? checked_samples(built, hints->samples) : std::vector<TestCase>{};
  options.saved.insert(options.saved.begin(), samples.begin(), samples.end());
  SearchResult result = built.problem.format
                            ? search_once(options)
                            : search_by_guess(context, hints ? *hints : hints_in(built.problem),
                                              built.program, options, search_once, format);
  const std::uint64_t samples_run =
      std::min<std::uint64_t>(samples.size(), result.summary.replayed);
  result.summary.replayed -= samples_run;
  for (Counterexample& found : result.counterexamples) {
    found.is_sample = std::ranges::count(samples, found.origin, &TestCase::name) > 0;
  }
  if (result.runs == 0) result.runs = samples_run;
  return result;
}

}  // namespace gauntlet
