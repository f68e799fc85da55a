#include "runner/search/sample.hpp"

#include <algorithm>

#include "generator/guide/guide.hpp"

namespace gauntlet {

void InputSample::offer(const TestCase& test) {
  constexpr std::uint64_t thinning = 32;
  constexpr Bytes largest_kept = mebibytes(4);
  const Bytes size = test.input.size();
  if (offered_++ >= next_taken_ && size.count <= largest_guided_input) {
    small_.push_back(test.input);
    next_taken_ = offered_ + offered_ / thinning;
  }
  Content& largest = largest_[test.name];
  if (size > largest.size() && size <= largest_kept) largest = test.input;
}

std::vector<Content> InputSample::inputs() const {
  std::vector<Content> inputs = small_;
  for (const auto& [scenario, input] : largest_) {
    if (input.size().count > 0) inputs.push_back(input);
  }
  std::ranges::stable_sort(inputs, {}, &Content::size);
  return inputs;
}

}  // namespace gauntlet
