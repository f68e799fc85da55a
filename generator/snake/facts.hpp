#pragma once

#include <string>

#include "generator/steer/profile.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {

/// `tail` is the very cell that the tail was about to leave, and `body` any other part.
enum class Ending : std::uint8_t { wall, body, tail };

/// What the game of an input shows.
struct Facts {
  Ending ending = Ending::wall;
  int seconds = 0;
  int length = 1;
  int turns_made = 0;
  int net_rotation = 0;  ///< In quarter turns clockwise.
  Cell furthest;         ///< The greatest row and the greatest column entered.
  bool near_miss = false;
  bool revisits_apple = false;
  Profile profile;

  std::string answer() const { return std::to_string(seconds) + '\n'; }
};

Facts facts_of(const Input& input);

/// Whether the answer would change if eaten apples stayed on the board.
bool eating_twice_matters(const Input& input, const Facts& facts);

}  // namespace gauntlet::snake
