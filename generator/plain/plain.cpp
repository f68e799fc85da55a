#include "generator/plain/plain.hpp"

#include <algorithm>
#include <memory>
#include <unordered_set>
#include <utility>

#include "generator/plain/builder.hpp"
#include "generator/shrink/roles.hpp"
#include "generator/shrink/shrink.hpp"

namespace gauntlet {
namespace {

/// A scenario, as the style that it has at each size.
struct Family {
  std::string name;
  std::string description;
  Style style;
  Range sizes{0, largest_size};

  Style at(Size size) const {
    Style sized = style;
    sized.size = static_cast<Size>(sizes.nearest(size));
    return sized;
  }
  /// Whether all its inputs are large, so that a search can afford it only now and then.
  bool is_heavy() const { return sizes.low == largest_size; }
};

std::vector<Family> families_of(const Format& format) {
  using enum Pattern;
  constexpr Range full{largest_size, largest_size};
  const auto patterned = [](std::vector<Pattern> patterns, std::optional<bool> small = false) {
    return Style{.patterns = std::move(patterns), .small_values = small};
  };
  std::vector<Family> families = {
      {"smallest", "every count at its lower bound", {}, {0, 0}},
      {"small-values", "values near zero, so that many coincide", patterned({uniform}, true)},
      {"random", "values from anywhere within their bounds", patterned({uniform})},
      {"mixed", "each field in a pattern of its own", {}},
      {"bounds", "values at or beside a bound, or zero", patterned({bounds})},
      {"lowest", "every value at its lower bound", patterned({lowest})},
      {"highest", "every value at its upper bound", patterned({highest})},
  };
  if (format.sequences.size() == 1) return families;

  families.push_back({"repeated", "few different values: all equal, nearly so, or periodic",
                      patterned({few, mostly_one, periodic}, std::nullopt)});
  families.push_back({"sorted", "values in rising order", patterned({ascending}, std::nullopt)});
  families.push_back(
      {"reversed", "values in falling order", patterned({descending}, std::nullopt)});
  families.push_back({"mirrored", "the same from both ends", patterned({mirrored}, std::nullopt)});
  if (std::any_of(format.sequences.begin(), format.sequences.end(), edge_rule)) {
    families.push_back({"path", "edges that form one long path", {.shape = Shape::path}});
    families.push_back({"star", "edges that meet in one vertex", {.shape = Shape::star}});
  }
  const std::vector<Dimension> dimensions = dimensions_of(format);
  if (dimensions.size() > 1) {
    families.push_back({"lopsided",
                        "one count at its upper bound, the others small",
                        {.growth = Growth::one},
                        full});
  }
  if (!dimensions.empty() && format.fields[dimensions.back().field].sequence != 0) {
    families.push_back({"many-small",
                        "as many cases or items as are allowed, each small",
                        {.growth = Growth::outer},
                        full});
    families.push_back({"few-large",
                        "few cases or items, as large as is allowed",
                        {.growth = Growth::inner},
                        full});
  }
  families.push_back({"largest", "every count at its upper bound",
                      patterned({uniform, uniform, highest, ascending, descending}), full});
  return families;
}

/// Keeps to `style` as long as that seems to work, and then tries other patterns and sizes.
Document legal_document(const FormatPtr& format, const Rule& rule, const Style& style,
                        Random& random) {
  constexpr int most_tries = 400;
  constexpr Size cheap_size = 30;
  const int faithful_tries = style.size > 2 * cheap_size ? 4 : 12;
  Violation last;
  for (int tries = 0; tries < most_tries; ++tries) {
    Style tried = tries < faithful_tries ? style : Style{.size = style.size};
    if (tries >= 2 * faithful_tries)
      tried.size = random.between(0, std::min(tries / 2, cheap_size));
    try {
      Document document = build_document(format, tried, random);
      std::optional<Violation> violation = find_violation(document);
      if (!violation && rule) violation = rule(document);
      if (!violation) return document;
      last = *std::move(violation);
    } catch (const IllegalInput& error) {
      last = error.violation();
    }
  }
  throw NoLegalInput(last);
}

struct PlainProblem {
  FormatPtr format;
  Rule rule;
  std::vector<Family> families;

  std::string text(const Style& style, Random& random) const {
    return to_text(legal_document(format, rule, style, random));
  }
};

using PlainProblemPtr = std::shared_ptr<const PlainProblem>;

/// Starts tiny and widens the sizes run by run. Small inputs stay the most common, since they are
/// cheap and most bugs show on them.
class PlainStream {
 public:
  PlainStream(PlainProblemPtr problem, std::uint64_t seed, std::string_view scenario)
      : problem_(std::move(problem)), random_(seed) {
    for (const Family& family : problem_->families) {
      if (!scenario.empty() && family.name != scenario) continue;
      (family.is_heavy() && scenario.empty() ? heavy_ : usual_).push_back(&family);
    }
    if (usual_.empty())
      throw std::invalid_argument("no scenario is named " + std::string(scenario));
  }

  GeneratedInput operator()() {
    constexpr int most_redraws = 8;
    GeneratedInput input = draw();
    for (int draws = 0; draws < most_redraws && !is_new(input.text); ++draws) input = draw();
    return input;
  }

 private:
  static constexpr std::int64_t warm_up = 100;

  GeneratedInput draw() {
    const std::int64_t turn = turns_++;
    const std::int64_t spacing = turn < 4 * warm_up ? 20 : 500;
    if (!heavy_.empty() && turn >= warm_up && turn % spacing == 0) {
      const Family& family = *heavy_[heavy_.size() - 1 - heavy_turns_++ % heavy_.size()];
      return {problem_->text(family.at(largest_size), random_), family.name};
    }
    // Every family has its turn, and then the first few, which vary most, get twice their share.
    const bool favours = turn >= warm_up / 2 && usual_.size() > 3 && random_.one_in(2);
    const Family& family =
        *usual_[favours ? random_.between(1, 3) : usual_turns_++ % usual_.size()];
    const auto most = static_cast<Size>(std::min<std::int64_t>(turn, largest_size));
    const Size ceiling = random_.one_in(50) ? most : random_.one_in(5) ? most / 2 : most / 4;
    const Size size = random_.between(0, std::max(ceiling, std::min(most, 16)));
    return {problem_->text(family.at(size), random_), family.name};
  }

  /// Only short inputs are likely to come twice, and only so many are remembered.
  bool is_new(const std::string& text) {
    if (text.size() > 64 || seen_.size() >= 10'000) return !seen_.contains(text);
    return seen_.insert(text).second;
  }

  PlainProblemPtr problem_;
  Random random_;
  std::vector<const Family*> usual_;
  std::vector<const Family*> heavy_;
  std::int64_t turns_ = 0;
  std::size_t usual_turns_ = 0;
  std::size_t heavy_turns_ = 0;
  std::unordered_set<std::string> seen_;
};

std::vector<GeneratedInput> plain_test_set(const PlainProblem& problem) {
  Random random(0);
  std::vector<GeneratedInput> inputs;
  for (const Family& family : problem.families) {
    const bool is_at_a_bound = family.name == "highest" || family.name == "lowest";
    const std::vector<Size> sizes = family.is_heavy()
                                        ? std::vector<Size>(3)
                                        : std::vector<Size>{8, 16, 30, is_at_a_bound ? 100 : 60};
    for (const Size size : sizes) {
      std::string text = problem.text(family.at(size), random);
      const auto is_twin = [&](const GeneratedInput& input) { return input.text == text; };
      if (std::none_of(inputs.begin(), inputs.end(), is_twin)) {
        inputs.push_back({std::move(text), family.name});
      }
    }
  }
  std::stable_sort(inputs.begin(), inputs.end(), [](const auto& one, const auto& other) {
    return one.text.size() < other.text.size();
  });
  return inputs;
}

/// The shrinker's gate asks the rule, and only about those that are small enough to matter.
std::function<Document()> tiny_documents(const FormatPtr& format, std::uint64_t seed) {
  return [format, random = Random(seed), turn = 0]() mutable {
    const Size size = random.between(0, std::min(4 + turn++ / 8, 24));
    return legal_document(format, {}, {.size = size, .small_values = true}, random);
  };
}

}  // namespace

NoLegalInput::NoLegalInput(const Violation& last)
    : std::runtime_error("no legal input came out of many tries (in the last, " + last.message +
                         "); say more of the rules in input.format, check that they agree, or "
                         "add a generator of your own") {}

Document random_document(const FormatPtr& format, Random& random, Size size) {
  return legal_document(format, {}, {.size = size}, random);
}

Generator plain_generator(const FormatPtr& format, const Rule& rule) {
  const auto problem =
      std::make_shared<const PlainProblem>(PlainProblem{format, rule, families_of(*format)});
  Generator generator;
  for (const Family& family : problem->families) {
    generator.scenarios.push_back(
        {family.name, family.description, [problem, &family](Random& random, Size size) {
           return problem->text(family.at(size), random);
         }});
  }
  generator.explore = [problem](std::uint64_t seed, std::string_view scenario) {
    return PlainStream(problem, seed, scenario);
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
