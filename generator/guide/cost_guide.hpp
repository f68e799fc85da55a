#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generator/guide/corpus.hpp"
#include "generator/guide/observation.hpp"
#include "generator/guide/shape.hpp"

namespace gauntlet {

/// A small input that makes a program work hard, or some part of it.
struct CostlyInput {
  Document document;
  std::optional<InputShape> shape;  ///< Nothing for one that was found by editing values.
  std::uint64_t work = 0;
  std::uint64_t hottest = 0;  ///< The most hits of any edge for which it holds the record.
};

/// The same kind of input with counts up to `most_count`. Nothing if the format does not allow it.
std::optional<Document> resized(const CostlyInput& input, std::int64_t most_count);

/// Searches inputs of one small size for those that hit some edge most often. Every edge has its
/// own record, so a quadratic loop is noticed while reading the input still costs more.
class CostGuide {
 public:
  CostGuide(FormatPtr format, std::uint64_t seed);

  /// The greatest count of the inputs that it proposes.
  std::int64_t most_count() const { return most_count_; }

  /// An input that `is_legal` accepts; nothing when many tries gave none.
  std::optional<std::string> propose(const std::function<bool(const std::string&)>& is_legal);
  /// What the oldest proposal that it has not heard of did.
  void hear(const Observation& seen);

  /// The most promising so far, by total work and by hottest edge in turns.
  std::vector<CostlyInput> finalists(std::size_t most) const;

 private:
  std::optional<CostlyInput> candidate();

  FormatPtr format_;
  Random random_;
  std::int64_t most_count_;
  Corpus<CostlyInput> corpus_;
  std::deque<CostlyInput> unheard_;
};

}  // namespace gauntlet
