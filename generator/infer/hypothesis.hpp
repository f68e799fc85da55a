#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "generator/infer/infer.hpp"
#include "generator/infer/traits.hpp"

namespace gauntlet::infer {

/// The samples, as text and as lines.
struct Samples {
  std::vector<std::string> texts;
  std::vector<Sample> lines;
};

/// One layout, with all that the evidence says about its fields.
class Hypothesis {
 public:
  /// Null if the layout does not read all samples, or no format can say what it reads.
  static std::shared_ptr<Hypothesis> of(const Node& layout, std::shared_ptr<const Samples> samples,
                                        const Clues& clues);

  const Node& layout() const { return layout_; }
  Findings& findings() { return findings_; }
  const Findings& findings() const { return findings_; }

  const Table& table() const { return *table_; }

  /// `bounds` replace the constant ones of their nodes.
  std::string reading(Width width, const std::vector<Trait>& bounds = {}) const;
  /// The positions of the traits that an input breaks. Nothing if it has another layout.
  std::optional<std::vector<std::size_t>> broken_by(std::string_view input) const;
  /// As in FormatGuess.
  std::vector<std::string> stretches(Width width) const;
  std::string reading_around(std::string_view input) const;
  std::vector<std::string> departures(std::string_view input) const;

  /// Lets the cautious reading keep each hunch that adds to it, and leaves it enough inputs.
  void follow_hunches();

  /// Up to `count` small inputs of a reading: the same ones each time.
  std::vector<std::string> inputs(Width width, int count,
                                  const std::vector<Trait>& bounds = {}) const;
  /// Whether a reading is a sound format that reads the samples, and has inputs of its own.
  bool works(Width width) const;

 private:
  template <typename Test>
  std::string reading_with(const Test& keeps, const std::vector<Trait>& more = {}) const;
  /// As `broken_by`, and also the rules that the format itself finds broken, as in an empty list.
  std::vector<std::size_t> all_broken_by(std::string_view input) const;
  bool drop_unworkable_traits();
  /// Returns some inputs of the cautious reading.
  std::set<std::string> make_room();
  double chance_of(const Trait& trait, std::span<const Sample> inputs) const;

  std::shared_ptr<const Samples> samples_;
  Node layout_;
  std::optional<Table> table_;
  Findings findings_;
};

/// The widest of `widths` that a validator mostly passes, with each bound raised as far as it does.
std::string reading_by_validator(const Hypothesis& hypothesis, std::span<const Width> widths,
                                 const std::function<bool(std::string_view)>& is_legal);

/// Asks the trusted program and the validator about made-up inputs, for a bounded time.
class Witness {
 public:
  explicit Witness(const FormatEvidence& evidence);

  /// The bits by which the program's way of reading speaks against a layout. It asks no further
  /// once they are sure to be `enough`.
  double doubt(const Hypothesis& hypothesis, double enough = HUGE_VAL);
  /// Changes the small numbers of a sample one by one, to see which decide how much is read. Empty
  /// if its reading cannot be followed. The program gets more time for layouts.
  WordRoles roles_in(const Samples& samples);
  /// From now on, input that the program leaves unread counts as an objection.
  void be_strict() { is_strict_ = true; }
  /// Whether the program has had all the time that there is for choosing a layout.
  bool is_tired() const;
  /// Keeps each trait for good without which inputs go wrong.
  void calibrate(Hypothesis& hypothesis, Width width);

 private:
  /// How the program's reading fits an input.
  enum class Fit : std::uint8_t { exact, wants_less, wants_more, fails };

  std::optional<std::string> answer(const std::string& input);
  /// Hands over the input and more in pieces. The answer, and how many of them were left.
  std::optional<std::pair<std::string, int>> answer_in_pieces(const std::string& input);
  void learn_how_it_ends(std::span<const std::string> samples);
  /// `closely` also looks for a program that wants less, where that takes another run.
  Fit fit_of(const std::string& input, bool closely);
  /// Whether the program fails on the input, or reads on past its end.
  bool objects_to(const std::string& input);

  const FormatEvidence& evidence_;
  std::chrono::microseconds spent_{};
  std::optional<int> pieces_left_;  ///< By every sample, if the program's reading can be followed.
  bool is_strict_ = false;
  bool reads_to_the_end_ = false;  ///< Then what follows an input says nothing about it.
};

}  // namespace gauntlet::infer
