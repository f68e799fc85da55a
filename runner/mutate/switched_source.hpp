#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runner/mutate/change.hpp"
#include "runner/mutate/places.hpp"

namespace gauntlet {

/// The edits that a change makes within one place.
struct PlacedEdits {
  std::size_t place = 0;
  std::vector<TextEdit> edits;
};

/// Gives each edit the smallest usable place that holds it. Empty if one has none.
std::vector<PlacedEdits> place_edits(const SourceChange& change,
                                     std::span<const SwitchPlace> places);

/// The place's text with its edits made, as a statement that stands alone.
std::string as_snippet(const ParsedSource& parsed, const SwitchPlace& place,
                       const PlacedEdits& placed);

/// Which of a place's texts runs. The original is number 0.
struct SwitchSetting {
  std::size_t place = 0;
  int number = 0;
  bool unprobed = false;  ///< Only a build that changes the place tells whether it was reached.
};

/// A source that holds many changes, and makes those that its shared memory selects.
struct SwitchedSource {
  /// What a line of `text` is there for.
  struct Owner {
    std::optional<std::size_t> place;
    std::optional<std::size_t> change;
  };

  std::string text;
  std::vector<std::vector<SwitchSetting>> selections;  ///< By change.
  std::vector<Owner> owners;                           ///< By line, from 0.
};

SwitchedSource switched_source(const ParsedSource& parsed, std::span<const SwitchPlace> places,
                               std::span<const std::vector<PlacedEdits>> changes);

}  // namespace gauntlet
