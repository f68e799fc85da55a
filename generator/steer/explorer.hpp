#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "generator/generator.hpp"
#include "generator/steer/pace.hpp"
#include "generator/steer/profile.hpp"
#include "generator/steer/recipe.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet {

struct ProfiledInput {
  GeneratedInput input;
  Profile profile;
};

/// The inputs of a search. The recipes take turns. In each turn a few candidates, new ones and
/// mutations of those that added most before, are simulated, and the one that adds most is given.
template <typename Input>
class Explorer {
 public:
  Explorer(Recipes<Input> recipes, std::uint64_t seed)
      : recipes_(recipes), parents_(recipes.size()), random_(seed) {}

  ProfiledInput next() {
    const Size size = size_for(given_, random_);
    return next(size, candidates_for(given_, size));
  }

  /// As `next()`, at a pace of the caller's.
  ProfiledInput next(Size size, int candidates) {
    ++given_;
    // A small recipe runs out of inputs, so a repeat has to pass in the end.
    constexpr int most_repeats = 6;
    for (int repeats = 0;; ++repeats) {
      take_turn(size);
      Candidate best = best_of(candidates, size);
      std::string text = to_text(best.specimen.input);
      if (!recent_.insert(text) && repeats < most_repeats) continue;
      coverage_.add(best.specimen.facts.profile);
      keep_if_better({std::move(best.specimen.input), best.size, best.gain});
      return {{std::move(text), std::string(recipes_[turn_].name), best.specimen.facts.answer()},
              std::move(best.specimen.facts.profile)};
    }
  }

 private:
  struct Candidate {
    Specimen<Input> specimen;
    Size size = 0;
    int gain = 0;
  };

  struct Parent {
    Input input;
    Size size = 0;
    int promise = 0;  ///< What it added, fading with each mutation tried.
  };

  /// Moves on to the next recipe that has inputs so small, if any has. Small, large and the largest
  /// inputs each go round by themselves, so that every recipe gets its share of the rarer ones.
  void take_turn(Size size) {
    std::uint64_t& taken = turns_taken_[2 * size / largest_size];
    for (std::size_t tried = 0; tried < recipes_.size(); ++tried) {
      turn_ = taken++ % recipes_.size();
      if (recipes_[turn_].least <= size) return;
    }
  }

  Candidate best_of(int candidates, Size size) {
    Candidate best = candidate(size);
    while (--candidates > 0) {
      Candidate rival = candidate(size);
      if (rival.gain > best.gain) best = std::move(rival);
    }
    return best;
  }

  Candidate candidate(Size size) {
    std::optional<Candidate> made = random_.one_in(3) ? mutant(size) : std::nullopt;
    if (!made) made = Candidate{recipes_[turn_].make(random_, size), size};
    made->gain = coverage_.gain(made->specimen.facts.profile);
    return std::move(*made);
  }

  /// A mutation of a parent that is no larger than `size`, if it still shows the event.
  std::optional<Candidate> mutant(Size size) {
    if (parents_[turn_].empty()) return std::nullopt;
    Parent& parent = *somewhere_in(parents_[turn_], random_);
    if (parent.size > size) return std::nullopt;
    parent.promise -= parent.promise / 4;
    Specimen<Input> specimen(mutated(parent.input, random_));
    if (!recipes_[turn_].shows(specimen)) return std::nullopt;
    return Candidate{std::move(specimen), parent.size};
  }

  void keep_if_better(Parent parent) {
    constexpr std::size_t most_parents = 8;
    std::vector<Parent>& kept = parents_[turn_];
    if (kept.size() < most_parents) return kept.push_back(std::move(parent));
    Parent& weakest = *std::ranges::min_element(kept, {}, &Parent::promise);
    if (parent.promise >= weakest.promise) weakest = std::move(parent);
  }

  Recipes<Input> recipes_;
  std::vector<std::vector<Parent>> parents_;  ///< By recipe.
  Random random_;
  Coverage coverage_;
  RecentInputs recent_;
  std::uint64_t given_ = 0;
  std::array<std::uint64_t, 3> turns_taken_{};
  std::size_t turn_ = 0;
};

}  // namespace gauntlet
