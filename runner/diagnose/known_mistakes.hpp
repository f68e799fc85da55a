#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

/// Finds which of a problem's known mistakes a program makes, by running it against each.
class MistakeMatcher {
 public:
  /// `problem` must outlive the matcher.
  MistakeMatcher(const Problem& problem, Contestant contestant, std::uint64_t seed);

  /// The one mistake that predicts `failure` and every answer that the program gives on further
  /// inputs, enough of which show that mistake. Null when none does, or more than one.
  const Mistake* identify(const Judgement& failure);

 private:
  struct Record {
    bool probed = false;
    bool refuted = false;
    int confirmations = 0;  ///< Further inputs on which both were wrong in the same way.
  };

  void probe(std::vector<const Variation*> candidates, const std::string& known_input);

  const Problem& problem_;
  Contestant contestant_;
  std::uint64_t seed_;
  std::map<const Variation*, Record> records_;
};

}  // namespace gauntlet
