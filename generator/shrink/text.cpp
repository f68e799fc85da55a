#include "generator/shrink/text.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "generator/shrink/gate.hpp"
#include "generator/shrink/steps.hpp"
#include "generator/shrink/text_cut.hpp"

namespace gauntlet {
namespace {

/// Tries to cut all of a list but one item, then blocks from the end, down to one at a time.
template <typename Size, typename Cut>
void cut_in_blocks(Size size, Cut cut) {
  for (std::int64_t count = size() - 1; count > 0; count = finer_block(count)) {
    for (std::int64_t end = size(); end > 0 && count < size();) {
      const std::int64_t first = std::max(count, std::min<std::int64_t>(end, size())) - count;
      const bool overlaps = !cut(first, count) && count == 2 && size() <= 12 && first > 0;
      end = first + (overlaps ? 1 : 0);
    }
  }
}

/// Whether some line starts with one word twice, as an edge from a vertex to itself does.
bool has_a_loop(std::string_view text) {
  const TextLines lines = split_into_words(text);
  return lines.size() > 1 && std::any_of(lines.begin() + 1, lines.end(), [](const auto& words) {
           return 2 <= words.size() && words.size() <= 3 && words[0] == words[1];
         });
}

class TextShrinker {
 public:
  TextShrinker(Gate& gate, const TextGuide& guide) : gate_(gate), guide_(guide) {
    read_best();
    avoids_loops_ = !guide.knows_every_rule && !has_a_loop(gate.best());
    const bool has_counts = std::ranges::any_of(tallies_, &Tally::counts_anything);
    const auto add = [&](auto pass, auto... choices) {
      gate.add_pass([=, this] { (this->*pass)(choices...); });
    };
    add(&TextShrinker::cut_counted_things, Leaning::table, true);
    if (guide.knows_every_rule) {
      add(&TextShrinker::cut_counted_things, Leaning::table, false);
      add(&TextShrinker::renumber_values);
      add(&TextShrinker::lower_together);
      add(&TextShrinker::lower_each);
      add(&TextShrinker::cut_counted_things, Leaning::graph, true);
      add(&TextShrinker::cut_counted_things, Leaning::graph, false);
      add(&TextShrinker::cut_words);
    }
    if (guide.knows_every_rule || !has_counts) {
      add(&TextShrinker::cut_lines);
      add(&TextShrinker::cut_letters);
    }
  }

 private:
  using Numbers = std::vector<std::pair<WordPlace, std::int64_t>>;

  void read_best() {
    lines_ = split_into_words(gate_.best());
    tallies_ = tallies_in(lines_, leaning_);
  }

  template <typename Edit>
  bool attempt(Edit edit) {
    TextDraft draft(lines_);
    edit(draft);
    // A refusal by the validator counts as a quarter of a run.
    bool was_illegal = false;
    const auto is_legal = [&](const std::string& text) {
      was_illegal =
          (avoids_loops_ && has_a_loop(text)) || (guide_.is_legal && !guide_.is_legal(text));
      return !was_illegal;
    };
    std::string text = draft.text();
    const bool wins_a_tie = text < gate_.best();
    if (gate_.offer({std::move(text), wins_a_tie, std::ssize(gate_.best()) / 4, is_legal})) {
      read_best();
      return true;
    }
    if (was_illegal) gate_.refuse(Gate::values_per_run / 4);
    return false;
  }

  const Tally* tally_at(WordPlace place) const {
    const auto found = std::ranges::lower_bound(tallies_, place, {}, &Tally::place);
    return found != tallies_.end() && found->place == place ? &*found : nullptr;
  }

  void cut_counted_things(Leaning leaning, bool renumbers) {
    if (std::exchange(leaning_, leaning) != leaning) read_best();
    // NOLINTNEXTLINE(modernize-loop-convert): each cut that is kept makes the tallies anew.
    for (std::size_t next = 0; next < tallies_.size(); ++next) {
      const WordPlace place = tallies_[next].place;
      const bool bounds_others =
          guide_.knows_every_rule && renumbers && tallies_[next].value <= 100;
      const auto things = [&]() -> std::int64_t {
        const Tally* tally = tally_at(place);
        return tally != nullptr && (tally->counts_anything() || bounds_others) ? tally->value : 0;
      };
      cut_in_blocks(things, [&](std::int64_t first, std::int64_t count) {
        // A list of one, two or three looks like too many other things to be cut unchecked.
        if (!guide_.knows_every_rule && things() <= 3) return false;
        return attempt([&](TextDraft& draft) {
          cut_counted(draft, tallies_, *tally_at(place), first, count, renumbers);
        });
      });
    }
  }

  void cut_lines() {
    const auto cut = [&](std::size_t first, std::size_t count) {
      return attempt([&](TextDraft& draft) { draft.drop_lines(first, first + count); });
    };
    // The last line may be a sentinel.
    const std::int64_t kept = guide_.knows_every_rule ? 0 : 1;
    cut_in_blocks([&] { return std::ssize(lines_) - kept; }, cut);
    if (!guide_.knows_every_rule) return;
    // Cases that no number counts each run from one header to the next, and the last to a sentinel.
    const auto starts = [&] {
      std::vector<std::size_t> found;
      for (const Tally& tally : tallies_) {
        const bool is_new = found.empty() || found.back() != tally.place.line;
        if (tally.counts_anything() && is_new) found.push_back(tally.place.line);
      }
      if (!found.empty()) found.push_back(lines_.size() - 1);
      return found;
    };
    cut_in_blocks([&] { return std::ssize(starts()) - 1; },
                  [&](std::size_t first, std::size_t count) {
                    const std::vector<std::size_t> at = starts();
                    return cut(at[first], at[first + count] - at[first]);
                  });
    // Few enough lines are tried in every way, also with the first number counting one fewer.
    constexpr std::size_t few_lines = 16;
    for (std::size_t count = lines_.size(); count-- > 1 && lines_.size() <= few_lines;) {
      for (std::size_t first = 0; first + count <= lines_.size(); ++first) {
        if (cut(first, count) || first == 0 || tally_at({}) == nullptr) continue;
        attempt([&](TextDraft& draft) {
          draft.drop_lines(first, first + count);
          draft.set({}, tally_at({})->value - 1);
        });
      }
    }
  }

  void cut_words() {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      cut_in_blocks(
          [&] { return std::ssize(lines_[line]); },
          [&](std::size_t first, std::size_t count) {
            return attempt([&](TextDraft& draft) { draft.drop_words({line, first}, count); });
          });
    }
  }

  void cut_letters() {
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      for (std::size_t word = 0; word < lines_[line].size(); ++word) {
        const std::string_view text = lines_[line][word];
        // A short word may be a command, and one with a point a decimal.
        const bool is_plain =
            text.size() > 12 && text.find_first_not_of("-.0123456789") != std::string_view::npos;
        if (whole_number_in(text) || !(guide_.knows_every_rule || is_plain)) continue;
        cut_in_blocks([&] { return std::ssize(lines_[line][word]); },
                      [&](std::size_t first, std::size_t count) {
                        return attempt([&](TextDraft& draft) {
                          draft.drop_letters({line, word}, first, count);
                        });
                      });
      }
    }
  }

  /// The numbers that count nothing: all of them, and then those of each row and of each column.
  std::vector<Numbers> groups_of_numbers() const {
    constexpr std::size_t widest_record = 4;
    Numbers all;
    std::map<std::pair<std::size_t, std::size_t>, Numbers> by_shape;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const std::size_t width = lines_[line].size();
      for (std::size_t word = 0; word < width; ++word) {
        const std::optional<std::int64_t> value = whole_number_in(lines_[line][word]);
        const Tally* tally = tally_at({line, word});
        if (!value || (tally != nullptr && tally->counts_anything())) continue;
        all.push_back({{line, word}, *value});
        by_shape[{width, width > widest_record ? 0 : word}].push_back(all.back());
      }
    }
    std::vector<Numbers> groups = {std::move(all)};
    for (auto& [shape, numbers] : by_shape) groups.push_back(std::move(numbers));
    return groups;
  }

  /// Gives the lowest magnitudes to those that occur, so that order and equality stay.
  void renumber_values() {
    for (const Numbers& numbers : groups_of_numbers()) {
      std::map<Wide, std::int64_t> ranks;
      for (const auto& [place, value] : numbers) ranks[value < 0 ? -Wide{value} : value];
      for (const std::int64_t least : {0, 1}) {
        std::int64_t next = least;
        for (auto& [magnitude, rank] : ranks) rank = next++;
        const bool worked = attempt([&](TextDraft& draft) {
          for (const auto& [place, value] : numbers)
            draft.set(place, value < 0 ? -ranks[-Wide{value}] : ranks[value]);
        });
        if (worked) break;
      }
    }
  }

  void lower_together() {
    for (const Numbers& numbers : groups_of_numbers()) {
      for (std::size_t count = numbers.size(); count > 1;
           count = finer_block(static_cast<std::int64_t>(count))) {
        for (std::size_t first = 0; first < numbers.size(); first += count) {
          const auto block =
              std::span(numbers).subspan(first, std::min(count, numbers.size() - first));
          for (const std::int64_t least : {0, 1}) {
            if (std::ranges::all_of(
                    block, [&](const auto& number) { return word_at(number.first) == "0"; }))
              break;
            if (attempt([&](TextDraft& draft) {
                  for (const auto& number : block) draft.set(number.first, least);
                }))
              break;
          }
        }
      }
    }
  }

  void lower_each() {
    const std::vector<Numbers> groups = groups_of_numbers();
    for (const auto& number : groups[0]) {
      std::int64_t value = number.second;
      const auto set = [&](Wide to) {
        return attempt([&](TextDraft& draft) { draft.set(number.first, any_value.nearest(to)); });
      };
      if (value < 0 && set(-Wide{value})) value = any_value.nearest(-Wide{value});
      const int sign = value < 0 ? -1 : 1;
      descend(Wide{value} * sign, 0, [&](Wide magnitude) { return set(magnitude * sign); });
    }
  }

  std::string_view word_at(WordPlace place) const { return lines_[place.line][place.word]; }

  Gate& gate_;
  const TextGuide& guide_;
  bool avoids_loops_ = false;
  Leaning leaning_ = Leaning::table;
  TextLines lines_;  ///< Of the gate's best input, as are the tallies.
  std::vector<Tally> tallies_;
};

}  // namespace

Shrunk shrink_text(std::string_view failing, const TextGuide& guide, const StillFails& still_fails,
                   const ShrinkBudget& budget) {
  Gate gate(std::string(failing), still_fails, budget);
  TextShrinker shrinker(gate, guide);
  bool minimal = false;
  try {
    while (!minimal) minimal = gate.run_passes();
  } catch (const Gate::Closed&) {
    // The best input so far stands.
  }
  return {gate.best(), gate.runs(), minimal};
}

}  // namespace gauntlet
