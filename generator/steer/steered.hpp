#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "generator/generator.hpp"
#include "generator/shrink/shrink.hpp"
#include "generator/steer/explorer.hpp"
#include "generator/steer/test_set.hpp"

namespace gauntlet {

/// Shrinks as `guide` says, and also tries new inputs from `recipes` that are shorter.
template <typename Input>
Shrunk shrink_with_fresh_inputs(Recipes<Input> recipes, const Document& failing, ShrinkGuide guide,
                                const StillFails& fails, const ShrinkBudget& budget) {
  const FormatPtr& format = failing.format();
  std::size_t best_bytes = to_text(failing).size();

  // Most failures on a long input also show on a tiny one, which saves hundreds of cuts.
  const auto start_afresh = [&](const Document&, const Offer& offer) {
    constexpr std::size_t long_input = 150;
    constexpr int tries = 20;
    Explorer explorer(recipes, budget.seed);
    for (int i = 0; i < tries && best_bytes > long_input; ++i) {
      offer(read_document(format, explorer.next(i / 2, 2).input.text));
    }
  };
  guide.passes.insert(guide.passes.begin(), {"start afresh", start_afresh});

  guide.fresh_inputs = [&](std::uint64_t seed) {
    return [&, explorer = Explorer(recipes, seed), size = 0]() mutable {
      // The size hovers where half the inputs are shorter than the best, and so worth a run.
      const std::string text = explorer.next(size, 1).input.text;
      size = std::clamp(size + (text.size() < best_bytes ? 1 : -1), 0, largest_size);
      return read_document(format, text);
    };
  };

  const StillFails fails_and_is_noted = [&](const std::string& candidate) {
    if (!fails(candidate)) return false;
    best_bytes = candidate.size();
    return true;
  };
  return shrink(failing, guide, fails_and_is_noted, budget);
}

/// The generator of a problem that has recipes, which must outlive it.
template <typename Input>
Generator steered_generator(Recipes<Input> recipes, const FormatPtr& format, ShrinkGuide guide,
                            std::vector<Relation> relations) {
  Generator generator{.relations = std::move(relations)};
  for (const Recipe<Input>& recipe : recipes) {
    generator.scenarios.push_back({std::string(recipe.name), std::string(recipe.description),
                                   [&recipe](Random& random, Size size) {
                                     return to_text(recipe.make(random, size).input);
                                   }});
  }

  generator.explore = [recipes](std::uint64_t seed, std::string_view scenario) -> InputStream {
    return [explorer = Explorer(recipes_named(recipes, scenario), seed)]() mutable {
      return explorer.next().input;
    };
  };

  generator.shrink = [recipes, format, guide = std::move(guide)](std::string_view input,
                                                                 const StillFails& fails,
                                                                 const ShrinkBudget& budget) {
    return shrink_with_fresh_inputs(recipes, read_document(format, input), guide, fails, budget);
  };

  generator.test_set = [recipes] {
    constexpr int draws = 8000;
    constexpr int candidates = 2;
    Explorer explorer(recipes, 0);
    Random sizes(0);
    return choose_test_set([&] { return explorer.next(edgy(sizes, 0, largest_size), candidates); },
                           draws);
  };
  return generator;
}

}  // namespace gauntlet
