#include "generator/plain/plain.hpp"

#include <algorithm>
#include <memory>
#include <unordered_set>
#include <utility>

#include "generator/plain/maker.hpp"
#include "generator/plain/scenarios.hpp"
#include "generator/shrink/shrink.hpp"

namespace gauntlet {
namespace {

struct PlainProblem {
  FormatPtr format;
  Rule rule;
  std::vector<StyledScenario> scenarios;

  LegalMaker maker() const { return {format, rule}; }
};

using PlainProblemPtr = std::shared_ptr<const PlainProblem>;

/// Starts tiny and widens the sizes run by run. Small inputs stay the most common, since they are
/// cheap and most bugs show on them.
class PlainStream {
 public:
  PlainStream(PlainProblemPtr problem, std::uint64_t seed, std::string_view only)
      : problem_(std::move(problem)), maker_(problem_->maker()), random_(seed) {
    for (const StyledScenario& scenario : problem_->scenarios) {
      if (!only.empty() && scenario.name != only) continue;
      (scenario.is_heavy() && only.empty() ? heavy_ : usual_).push_back(&scenario);
    }
    if (usual_.empty()) throw std::invalid_argument("no scenario is named " + std::string(only));
  }

  std::optional<GeneratedInput> operator()(DrawControl& control) {
    constexpr int most_redraws = 8;
    try {
      GeneratedInput input = draw(control);
      for (int draws = 0; draws < most_redraws && !is_new(input.text); ++draws) {
        input = draw(control);
      }
      return input;
    } catch (const LegalMaker::Stopped&) {
      return std::nullopt;
    }
  }

 private:
  static constexpr std::int64_t warm_up = 100;

  GeneratedInput draw(DrawControl& control) {
    const std::int64_t turn = turns_++;
    const std::int64_t spacing = turn < 4 * warm_up ? 20 : 500;
    if (!heavy_.empty() && turn >= warm_up && turn % spacing == 0) {
      const StyledScenario& scenario = *heavy_[heavy_.size() - 1 - heavy_turns_++ % heavy_.size()];
      return maker_.make_input(scenario, largest_size, random_, &control);
    }
    // Every scenario has its turn, and then the first few, which vary most, get twice their share.
    const bool favours = turn >= warm_up / 2 && usual_.size() > 3 && random_.one_in(2);
    const StyledScenario& scenario =
        *usual_[favours ? random_.between(1, 3) : usual_turns_++ % usual_.size()];
    if (turn >= 4 * warm_up && turn % 8 == 1) return of_middle_size(scenario, control);
    const auto most = static_cast<Size>(std::min<std::int64_t>(turn, largest_size));
    const Size ceiling = random_.one_in(50) ? most : random_.one_in(5) ? most / 2 : most / 4;
    const Size size = random_.between(0, std::max(ceiling, std::min(most, 16)));
    return maker_.make_input(scenario, size, random_, &control);
  }

  /// Sizes grow by factors, and so pass over most counts. These go through the modest ones evenly.
  GeneratedInput of_middle_size(const StyledScenario& scenario, DrawControl& control) {
    constexpr std::int64_t modest_counts = 64;
    DrawControl capped = control;
    capped.most_count = std::min(control.most_count, 1 + middle_turns_++ % modest_counts);
    GeneratedInput input = maker_.make_input(scenario, largest_size, random_, &capped);
    control.rejected = capped.rejected;
    return input;
  }

  /// Only short inputs are likely to come twice, and only so many are remembered.
  bool is_new(const std::string& text) {
    if (text.size() > 64 || seen_.size() >= 10'000) return !seen_.contains(text);
    return seen_.insert(text).second;
  }

  PlainProblemPtr problem_;
  LegalMaker maker_;
  Random random_;
  std::vector<const StyledScenario*> usual_;
  std::vector<const StyledScenario*> heavy_;
  std::int64_t turns_ = 0;
  std::int64_t middle_turns_ = 0;
  std::size_t usual_turns_ = 0;
  std::size_t heavy_turns_ = 0;
  std::unordered_set<std::string> seen_;
};

std::vector<GeneratedInput> plain_test_set(const PlainProblem& problem) {
  Random random(0);
  LegalMaker maker = problem.maker();
  std::vector<GeneratedInput> inputs;
  for (const StyledScenario& scenario : problem.scenarios) {
    // Large cases are slow to run, so only the heavy scenarios and the extremes have any.
    const std::vector<Pattern>& patterns = scenario.style.patterns;
    const bool is_extreme =
        patterns == std::vector{Pattern::lowest} || patterns == std::vector{Pattern::highest};
    const std::vector<Size> sizes =
        scenario.is_heavy() ? std::vector<Size>(3, largest_size)
                            : std::vector<Size>{8, 16, 30, is_extreme ? largest_size : 60};
    for (const Size size : sizes) {
      GeneratedInput made = maker.make_input(scenario, size, random);
      const auto is_twin = [&](const GeneratedInput& input) { return input.text == made.text; };
      if (std::none_of(inputs.begin(), inputs.end(), is_twin)) inputs.push_back(std::move(made));
    }
  }
  std::stable_sort(inputs.begin(), inputs.end(), [](const auto& one, const auto& other) {
    return one.text.size() < other.text.size();
  });
  return inputs;
}

/// The shrinker's gate asks the rule, and only about those that are small enough to matter.
std::function<Document()> tiny_documents(const FormatPtr& format, std::uint64_t seed) {
  return
      [maker = LegalMaker(format, {}), scenario = StyledScenario{.style = {.small_values = true}},
       random = Random(seed), turn = 0]() mutable {
        const Size size = random.between(0, std::min(4 + turn++ / 8, 24));
        return maker.make(scenario, size, random).document;
      };
}

}  // namespace

NoLegalInput::NoLegalInput(const Violation& last)
    : std::runtime_error("no legal input came out of many tries (in the last, " + last.message +
                         "); say more of the rules in input.format, check that they agree, or "
                         "add a generator of your own") {}

Generator plain_generator(const FormatPtr& format, const Rule& rule) {
  const auto problem =
      std::make_shared<const PlainProblem>(PlainProblem{format, rule, scenarios_of(*format)});
  Generator generator;
  for (const StyledScenario& scenario : problem->scenarios) {
    generator.scenarios.push_back(
        {scenario.name, scenario.description, [problem, &scenario](Random& random, Size size) {
           return problem->maker().make_input(scenario, size, random).text;
         }});
  }
  generator.explore = [problem](std::uint64_t seed, std::string_view only) {
    return [stream = PlainStream(problem, seed, only), control = DrawControl{}]() mutable {
      return stream(control).value();
    };
  };
  generator.explore_under = [problem](std::uint64_t seed, std::string_view only) {
    return PlainStream(problem, seed, only);
  };
  generator.shrink = [format, rule](std::string_view input, const StillFails& still_fails,
                                    const ShrinkBudget& budget) {
    const ShrinkGuide guide{.rule = rule, .fresh_inputs = [&](std::uint64_t seed) {
                              return tiny_documents(format, seed);
                            }};
    return shrink(read_document(format, input), guide, still_fails, budget);
  };
  generator.test_set = [problem] { return plain_test_set(*problem); };
  return generator;
}

}  // namespace gauntlet
