#include "runner/classroom/feedback.hpp"

#include <algorithm>
#include <sstream>

#include <boost/algorithm/string/predicate.hpp>

namespace gauntlet {
namespace {

/// What is shrunk from a secret test is shown only if it is this small.
constexpr std::size_t largest_shown = 300;
/// A shorter input may be part of any text by chance.
constexpr std::size_t shortest_telling = 12;

std::string spaced_words(const std::string& text) {
  std::istringstream words(text);
  std::string spaced;
  for (std::string word; words >> word;) spaced += spaced.empty() ? word : " " + word;
  return spaced;
}

bool is_sample(const TestCase& test) {
  const std::filesystem::path name = test.name;
  return std::any_of(name.begin(), name.end(), [](const std::filesystem::path& part) {
    return boost::istarts_with(part.string(), "sample");
  });
}

}  // namespace

Secrets::Secrets(const std::vector<TestCase>& cases, bool shown) {
  std::set<std::string> samples;
  for (const TestCase& test : cases) {
    if (shown || test.generated) continue;
    const std::string words = spaced_words(test.input.head(2 * largest_shown));
    if (is_sample(test)) {
      samples.insert(words);
    } else {
      names_.insert(test.name);
      inputs_.insert(words);
    }
  }
  for (const std::string& sample : samples) inputs_.erase(sample);
}

bool Secrets::gives_away(const std::string& text) const {
  const std::string words = spaced_words(text);
  return std::ranges::any_of(inputs_, [&](const std::string& secret) {
    return secret.size() < shortest_telling ? words == secret : boost::contains(words, secret);
  });
}

bool Secrets::may_show(const Counterexample& found) const {
  const bool is_shrunk =
      found.input.size() <= largest_shown && 2 * found.input.size() <= found.original_bytes;
  return (is_shrunk || !is_secret(found.origin)) && !gives_away(found.input);
}

SubmissionResult Secrets::redacted(const SubmissionResult& result) const {
  // Built up, not cut down, so that a new field is hidden until someone decides otherwise.
  SubmissionResult own{.name = result.name,
                       .language = result.language,
                       .verdict = result.verdict,
                       .message = result.message,
                       .limits = result.limits,
                       .total_cases = result.total_cases,
                       .cases = result.cases,
                       .score = result.score,
                       .finished = result.finished,
                       .problem_limits = result.problem_limits,
                       .points = result.points,
                       .max_points = result.max_points,
                       .groups = result.groups,
                       .unmarked_cases = result.unmarked_cases};
  if (result.verdict == Verdict::judge_error)
    own.message = "It could not be judged. Ask your teacher.";
  for (CaseResult& test : own.cases) {
    test.output_hash.clear();
    if (is_secret(test.name) || gives_away(test.detail)) test.detail.clear();
  }
  for (Counterexample found : result.counterexamples) {
    if (!may_show(found)) continue;
    found.saved_as.clear();
    found.note.clear();
    own.counterexamples.push_back(std::move(found));
  }
  for (Cause cause : result.causes) {
    const auto is_its = [&](const Counterexample& found) { return found.cause == cause.id; };
    const auto shown = std::ranges::count_if(own.counterexamples, is_its);
    const bool is_safe =
        names_.empty() || (shown > 0 && !gives_away(cause.message) &&
                           shown == std::ranges::count_if(result.counterexamples, is_its));
    if (!is_safe) cause.message = "It was seen on a secret test, so the details are left out.";
    own.causes.push_back(std::move(cause));
  }
  if (own.counterexamples.empty() && !result.counterexamples.empty()) {
    own.warnings.emplace_back("No counterexample is shown, as it would give away a secret test.");
  }
  return own;
}

}  // namespace gauntlet
