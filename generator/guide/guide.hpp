#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generator/guide/features.hpp"
#include "reference/format/document.hpp"

namespace gauntlet {

/// The constants of the programs' sources.
struct Dictionary {
  std::vector<std::int64_t> numbers;
  std::vector<std::string> words;
};

/// A longer input is not worth editing: it is slow to run, and one edit changes little of it.
inline constexpr std::size_t largest_guided_input = 16 << 10;

/// Keeps the inputs that showed something new, and edits them towards what has not been seen.
/// It sees observations, never a process, and its seed and what it hears decide all that it does.
class Guide {
 public:
  Guide(FormatPtr format, Dictionary dictionary, std::uint64_t seed);

  /// Learns from a legal input. `answer` is empty when it is not known, and `runs` has a place for
  /// each program.
  void hear(std::string_view input, std::string_view answer, std::span<const Observation> runs);

  /// Gives a legal input that a person wrote a lasting share of the edits. It has the structure
  /// that the problem is about, which chance seldom makes, whether or not it shows anything new.
  void add_example(std::string_view input);

  /// A new input that fits the format; nothing when this try gave none.
  std::optional<std::string> propose();

  /// The inputs of the corpus.
  std::vector<std::string> inputs() const;

 private:
  struct Kept {
    Document document;
    std::vector<Lead> leads;
    std::vector<ComparedWords> words;
  };

  std::optional<Document> edited(const Kept& kept, std::uint64_t goal);
  std::optional<Document> following_a_lead(const Kept& kept, std::uint64_t goal);
  std::optional<Document> with_a_constant(const Document& document);
  std::int64_t near(std::int64_t number);

  FormatPtr format_;
  Dictionary dictionary_;
  Random random_;
  Corpus<Kept> corpus_;
  std::vector<Kept> examples_;
};

}  // namespace gauntlet
