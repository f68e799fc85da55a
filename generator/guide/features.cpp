#include "generator/guide/features.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "generator/guide/steering.hpp"

namespace gauntlet {
namespace {

// NOLINTNEXTLINE(performance-enum-size): these are mixed into 64-bit keys.
enum FeatureKind : std::uint64_t {
  edge_hits = 1,
  closeness,
  equalities,
  agreement,
  answer_word,
  answer_number,
  answer_length,
  input_length,
  answer_magnitude,
  answer_near_limit,
};

constexpr std::uint64_t perfect = UINT64_MAX;

std::uint64_t distance_between(std::int64_t one, std::int64_t other) {
  return static_cast<std::uint64_t>(std::max(one, other)) -
         static_cast<std::uint64_t>(std::min(one, other));
}

/// Small amounts are told apart exactly, and larger ones to within a factor of two.
std::uint64_t roughly(std::uint64_t amount) {
  return amount < 4 ? amount : 1 + std::bit_width(amount);
}

/// Shorter is better, but only by steps, or the corpus would change with every byte.
std::uint64_t brevity(std::size_t input_bytes) { return 100 - roughly(input_bytes); }

Feature nearness(std::uint64_t key, const NumberPair& pair) {
  const std::uint64_t distance = distance_between(pair.left, pair.right);
  return {key, std::max<std::uint64_t>(perfect - distance, 1), distance != 0};
}

void learn_from_number(Lessons& lessons, std::int64_t number, std::uint64_t place,
                       std::size_t input_bytes) {
  const std::uint64_t magnitude = distance_between(number, 0);
  const std::uint64_t negative = number < 0 ? 1 : 0;
  const std::uint64_t size = magnitude < 16 ? magnitude : 16 + roughly(magnitude);
  lessons.features.push_back(
      {feature_key({answer_number, place, negative, size}), brevity(input_bytes)});
  if (magnitude == 0) return;
  lessons.features.push_back({feature_key({answer_magnitude, negative}), magnitude, true});
  for (const std::int64_t limit : overflow_limits) {
    // From far below, the goal of a greater magnitude leads the way.
    if (magnitude < static_cast<std::uint64_t>(limit) >> 12) break;
    const NumberPair pair{number, negative != 0 ? -limit : limit};
    const std::uint64_t key =
        feature_key({answer_near_limit, negative, static_cast<std::uint64_t>(limit)});
    lessons.features.push_back(nearness(key, pair));
    lessons.leads.push_back({key, pair});
  }
}

}  // namespace

void learn_from_run(Lessons& lessons, const Observation& seen, std::uint64_t program,
                    std::size_t input_bytes) {
  for (const auto [edge, count] : seen.edges) {
    lessons.features.push_back(
        {feature_key({edge_hits | program << 8 | roughly(count) << 16 | std::uint64_t{edge} << 32}),
         brevity(input_bytes)});
  }
  for (const ComparedNumbers& compared : seen.numbers) {
    const std::uint64_t site = program << 8 | std::uint64_t{compared.site} << 32;
    const std::uint64_t key = feature_key({closeness | site});
    if (compared.times_equal > 0) {
      lessons.features.push_back({key, perfect});
      // A count of matches in a loop, such as the letters of a password, rises one by one.
      constexpr std::uint32_t most_counted = 32;
      lessons.features.push_back({feature_key({equalities | site}),
                                  std::min(compared.times_equal, most_counted),
                                  compared.ever_unequal && compared.times_equal < most_counted});
    } else {
      lessons.features.push_back(nearness(key, compared.closest));
    }
    if (!compared.ever_unequal) continue;
    const std::uint64_t goal = compared.times_equal > 0 ? feature_key({equalities | site}) : key;
    lessons.leads.push_back({goal, compared.closest});
    lessons.leads.push_back({goal, compared.sample});
  }
  for (const ComparedWords& compared : seen.words) {
    lessons.features.push_back({feature_key({agreement, program, compared.site}),
                                static_cast<std::uint64_t>(compared.agreeing) + 1, true});
    lessons.words.push_back(compared);
  }
}

void learn_from_answer(Lessons& lessons, std::string_view answer, std::size_t input_bytes) {
  constexpr std::uint64_t most_read = 16;
  constexpr std::uint64_t most_told_apart = 2;
  constexpr std::string_view spaces = " \t\r\n";
  lessons.features.push_back(
      {feature_key({answer_length, roughly(answer.size())}), brevity(input_bytes)});
  // Some faults need many values, though few show all that the programs do.
  lessons.features.push_back({feature_key({input_length, roughly(input_bytes)}), 1});
  std::size_t end = 0;
  for (std::uint64_t read = 0; read < most_read; ++read) {
    const std::size_t start = answer.find_first_not_of(spaces, end);
    if (start == std::string_view::npos) return;
    end = answer.find_first_of(spaces, start);
    const std::string_view word = answer.substr(start, end - start);
    const std::uint64_t place = std::min(read, most_told_apart);
    std::int64_t number = 0;
    if (std::from_chars(word.begin(), word.end(), number).ec == std::errc()) {
      learn_from_number(lessons, number, place, input_bytes);
    } else {
      // Words that copy the input are endless, so only a few dozen kinds are told apart.
      const std::uint64_t kind = static_cast<unsigned char>(word.front()) % 16;
      lessons.features.push_back(
          {feature_key({answer_word, place, kind, roughly(word.size())}), brevity(input_bytes)});
    }
  }
}

}  // namespace gauntlet
