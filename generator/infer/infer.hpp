#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// What a trusted program did with one input.
struct Reaction {
  std::optional<std::string> output;  ///< Nothing if it crashed or hung.
  std::chrono::microseconds time{};
  std::size_t unread = 0;  ///< The bytes that it left, if the input was cut.
};

/// All that is known of a problem's input.
struct FormatEvidence {
  std::vector<std::string> samples;  ///< Legal inputs, as tidy text.
  std::string statement;             ///< Pasted text, LaTeX or a saved page. May be empty.
  /// Runs a program that is known to be right. May be empty.
  std::function<Reaction(std::string_view input)> trusted;
  /// Likewise, where no one read of the program's goes across any of `cuts`. May be empty.
  std::function<Reaction(std::string_view input, const std::vector<std::size_t>& cuts)>
      trusted_in_pieces;
  /// Asks a validator, for as long as the guess is in use. May be empty.
  std::function<bool(std::string_view input)> is_legal;
  std::vector<std::int64_t> capacities;  ///< The sizes of the arrays that the programs declare.
  std::int64_t largest_case = 0;   ///< The largest number that either program tests a value for.
  bool has_wide_integers = false;  ///< Whether the trusted program takes care to use 64 bits.
};

/// An `input.format`, as far as it can be guessed. Its functions may be called from any thread.
struct FormatGuess {
  /// Formats that all read every sample, from the narrowest on. Never empty.
  std::vector<std::string> readings;
  /// The first of them, with all else that the samples have in common, though it may be chance.
  std::string cautious;
  std::string loosest;  ///< Wider than any of them can safely be without a validator.
  /// The last reading with one kind of guess left out: lower bounds, alphabets, rules, upper
  /// bounds.
  std::function<std::vector<std::string>()> stretches;
  /// A reading with the bounds that the validator allows, which takes a while to find out. Empty
  /// where there is none to ask.
  std::function<std::string()> as_validated;
  /// The narrowest format that reads the samples and also this input, which has their layout.
  std::function<std::string(std::string_view input)> reading_around;
  /// The ways in which an input is unlike every sample: "N is below 3, the least in any sample".
  std::function<std::vector<std::string>(std::string_view input)> departures;
  std::vector<std::string> promises;  ///< The statement's sentences that no reading keeps.
  std::vector<std::string> notes;     ///< What the user should know about the guess.
  bool is_stated = false;             ///< Whether the statement gave any bound.
};

/// Says what was understood, and what to give next.
class CannotGuess : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The same evidence gives the same guess, unless the trusted program takes over a second in all.
/// Throws CannotGuess.
FormatGuess guess_format(FormatEvidence evidence);

}  // namespace gauntlet
