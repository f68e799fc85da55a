#include "generator/property/arbitrary.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gauntlet {
namespace {

/// The candidates that the shrinker tries for as long as each one passes.
///
/// RapidCheck asks for shrinks, while the shrinker asks for verdicts. The shrinker is repeatable,
/// so it is run again for a longer list whenever RapidCheck reaches the end of the last one.
class Shrinks {
 public:
  Shrinks(std::shared_ptr<const Generator> generator, std::string input, std::uint64_t seed)
      : generator_(std::move(generator)), input_(std::move(input)), seed_(seed) {}

  rc::Maybe<std::string> operator()() {
    if (given_ == wanted_) list_more();
    if (given_ == candidates_.size()) return rc::Nothing;
    return std::move(candidates_[given_++]);
  }

 private:
  void list_more() {
    constexpr int most_candidates = 2000;
    wanted_ = 4 * wanted_ + 8;
    candidates_.clear();
    const StillFails take_note = [this](const std::string& candidate) {
      candidates_.push_back(candidate);
      return false;
    };
    generator_->shrink(input_, take_note,
                       {most_candidates, seed_, [this] { return candidates_.size() == wanted_; }});
  }

  std::shared_ptr<const Generator> generator_;
  std::string input_;
  std::uint64_t seed_;
  std::vector<std::string> candidates_;
  std::size_t wanted_ = 0;
  std::size_t given_ = 0;
};

void keep_only(std::vector<Scenario>& scenarios, std::string_view name) {
  std::vector<std::string> names(scenarios.size());
  std::ranges::transform(scenarios, names.begin(), &Scenario::name);
  std::erase_if(scenarios, [&](const Scenario& scenario) { return scenario.name != name; });
  if (!scenarios.empty()) return;
  throw std::invalid_argument(
      fmt::format("there is no scenario \"{}\"; choose from {}", name, fmt::join(names, ", ")));
}

}  // namespace

rc::Gen<std::string> arbitrary_text(Generator generator, std::string_view scenario) {
  if (!scenario.empty()) keep_only(generator.scenarios, scenario);
  const auto shared = std::make_shared<const Generator>(std::move(generator));
  return [shared](const rc::Random& source, int size) {
    Random random(rc::Random(source).next());
    const Scenario& chosen = shared->scenarios[random.next() % shared->scenarios.size()];
    std::string input = chosen.make(random, std::clamp(size, 0, largest_size));
    if (!shared->shrink) return rc::shrinkable::just(std::move(input));
    return rc::shrinkable::shrinkRecur(std::move(input),
                                       [shared, seed = random.next()](const std::string& failing) {
                                         return rc::makeSeq<Shrinks>(shared, failing, seed);
                                       });
  };
}

void show_case(std::string_view input, std::string_view answer, std::ostream& out) {
  out << '\n' << input << "expected: " << answer << '\n';
}

}  // namespace gauntlet
