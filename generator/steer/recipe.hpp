#pragma once

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "generator/random.hpp"

namespace gauntlet {

/// An input, and what its run on the reference shows.
///
/// To be steered, a problem declares three functions beside its `Input`: `facts_of(input)`, whose
/// result has a `Profile profile` and an `answer()`; `mutated(input, random)`, a legal input that
/// differs a little; and `to_text(input)`.
template <typename Input>
struct Specimen {
  explicit Specimen(Input legal) : input(std::move(legal)), facts(facts_of(input)) {}

  Input input;
  decltype(facts_of(input)) facts;
};

/// How a scenario is made: a way to make inputs that often show an event, and the test of whether
/// one does.
template <typename Input>
struct Recipe {
  std::string_view name;
  std::string_view description;
  Input (*propose)(Random&, Size);
  bool (*shows)(const Specimen<Input>&);
  /// Above 0 if even its least inputs are large. A search that wants less passes it over.
  Size least = 0;

  /// An input that shows the event. The size grows for as long as it seems too small for that.
  Specimen<Input> make(Random& random, Size size) const {
    constexpr int tries_a_size = 2;
    for (int tries = 0;; ++tries) {
      const Size raised = std::min(std::max(size, least) + tries / tries_a_size, largest_size);
      Specimen<Input> specimen(propose(random, raised));
      if (shows(specimen)) return specimen;
    }
  }
};

template <typename Input>
using Recipes = std::span<const Recipe<Input>>;

/// The one recipe called `name`, or all of them for no name.
template <typename Input>
Recipes<Input> recipes_named(Recipes<Input> recipes, std::string_view name) {
  if (name.empty()) return recipes;
  const auto found = std::ranges::find(recipes, name, &Recipe<Input>::name);
  if (found == recipes.end()) throw std::invalid_argument("no scenario " + std::string(name));
  return {found, 1};
}

}  // namespace gauntlet
