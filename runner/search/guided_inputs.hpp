#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "generator/steer/pace.hpp"
#include "runner/search/fresh_inputs.hpp"
#include "runner/search/observing_prober.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

/// Whether an input that fits the problem's format and passes its validator can be taken for legal.
/// Not so beside an own generator and no validator: the generator may keep rules of its own.
bool can_edit_inputs(const Problem& problem);

/// Starts blind, since most faults are easy. Then it edits the inputs whose answers were new, and
/// at last has both programs observed and edits those that made them do something new.
class GuidedInputs : public InputSource {
 public:
  /// `observed` is filled in before the first trial that asks for it. The arguments must outlive
  /// it.
  GuidedInputs(const Problem& problem, const Contestant& contestant, const SearchOptions& options,
               FreshInputs& fresh, ObservedPair& observed);

  std::optional<Trial> next() override;
  std::size_t batch() const override { return inputs_in_a_batch; }
  void hear(const Trial& trial) override;

  std::vector<std::string> corpus() const { return guide_.inputs(); }
  std::uint64_t rejected() const { return rejected_; }
  /// Whether the seed alone has decided its inputs.
  bool repeatable() const { return repeatable_; }

 private:
  static constexpr std::size_t inputs_in_a_batch = 32;

  void start_observing(const Content& small_input);
  void add_examples();
  void queue_earlier_inputs();
  void queue_costly_inputs();
  std::optional<Trial> edited();
  Trial observed(Trial trial) const;

  const Problem& problem_;
  const Contestant& contestant_;
  const SearchOptions& options_;
  FreshInputs& fresh_;
  ObservedPair& observed_;
  Guide guide_;
  std::uint64_t turn_ = 0;
  Content first_input_;
  std::vector<std::string> examples_;
  std::deque<Trial> queued_;
  RecentInputs proposed_;
  std::uint64_t rejected_ = 0;
  bool repeatable_ = true;
};

}  // namespace gauntlet
