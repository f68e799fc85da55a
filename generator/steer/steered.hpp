#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "generator/generator.hpp"
#include "generator/shrink/shrink.hpp"
#include "generator/steer/explorer.hpp"
#include "generator/steer/test_set.hpp"

namespace gauntlet {

/// The one family called `name`, or all of them for no name.
template <typename Input>
Families<Input> families_named(Families<Input> families, std::string_view name) {
  if (name.empty()) return families;
  const auto found = std::ranges::find(families, name, &Family<Input>::name);
  if (found == families.end()) throw std::invalid_argument("no scenario " + std::string(name));
  return {found, 1};
}

/// The generator of a problem that has families, which must outlive it. It gives `guide` its fresh
/// inputs.
template <typename Input>
Generator steered_generator(Families<Input> families, const FormatPtr& format, ShrinkGuide guide,
                            std::vector<Relation> relations) {
  Generator generator{.relations = std::move(relations)};
  for (const Family<Input>& family : families) {
    generator.scenarios.push_back({std::string(family.name), std::string(family.description),
                                   [&family](Random& random, Size size) {
                                     return to_text(family.make(random, size).input);
                                   }});
  }

  generator.explore = [families](std::uint64_t seed, std::string_view scenario) -> InputStream {
    return [explorer = Explorer(families_named(families, scenario), seed)]() mutable {
      return explorer.next().input;
    };
  };

  guide.fresh_inputs = [families, format](std::uint64_t seed) {
    return [format, explorer = Explorer(families, seed), drawn = 0]() mutable {
      constexpr int draws_a_size = 32;
      constexpr int candidates = 2;
      const Size size = std::min(drawn++ / draws_a_size, largest_size);
      return read_document(format, explorer.next(size, candidates).input.text);
    };
  };
  generator.shrink = [format, guide = std::move(guide)](std::string_view input,
                                                        const StillFails& fails,
                                                        const ShrinkBudget& budget) {
    return shrink(read_document(format, input), guide, fails, budget);
  };

  generator.test_set = [families] {
    constexpr int draws = 8000;
    constexpr int candidates = 2;
    Explorer explorer(families, 0);
    Random sizes(0);
    return choose_test_set([&] { return explorer.next(edgy(sizes, 0, largest_size), candidates); },
                           draws);
  };
  return generator;
}

}  // namespace gauntlet
