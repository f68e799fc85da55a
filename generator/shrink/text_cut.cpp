#include "generator/shrink/text_cut.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "reference/format/expression.hpp"

namespace gauntlet {
namespace {

class CountedCut {
 public:
  CountedCut(TextDraft& draft, const Tally& tally, std::int64_t first, std::int64_t count)
      : draft_(draft), lines_(draft.lines()), tally_(tally), first_(first), count_(count) {}

  void renumber(const std::vector<Tally>& tallies) {
    for (const Tally& other : tallies) {
      if (other.end != tally_.end || other.place.line >= tally_.end) continue;
      // K in "N K" is often at most N.
      if (&other != &tally_ && !other.counts_anything() && tally_.place < other.place &&
          other.value <= tally_.value) {
        draft_.set(other.place, std::min(other.value, tally_.value - count_));
      }
      for (const std::vector<std::size_t>& starts : other.blocks) {
        const bool is_of_lines = starts.back() - starts.front() == starts.size() - 1;
        if (is_of_lines && starts.front() > tally_.place.line) renumber_list(other, starts);
      }
      for (const WordPlace row : other.rows) {
        if (row.line > tally_.place.line) renumber_row(row, &other == &tally_);
      }
    }
  }

  void cut() {
    for (const std::vector<std::size_t>& starts : tally_.blocks) {
      const std::size_t first = start_among(starts.size() - 1);
      if (&starts != cut_by_name_) draft_.drop_lines(starts[first], starts[first + count_]);
    }
    for (const auto [line, word] : tally_.rows) {
      draft_.drop_words({line, word + start_among(lines_[line].size() - word)}, count_);
    }
    for (const WordPlace place : tally_.strings) {
      draft_.drop_letters(place, start_among(lines_[place.line][place.word].size()), count_);
    }
    draft_.set(tally_.place, tally_.value - count_);
  }

 private:
  std::size_t start_among(std::size_t items) const {
    return std::min<std::size_t>(first_, items - count_);
  }

  /// The values of these words, if each could name one of the things. It sets `lost_`.
  std::vector<std::int64_t> labels_at(const std::vector<WordPlace>& places) {
    std::vector<std::int64_t> labels;
    for (const auto [line, word] : places) {
      const auto label =
          word < lines_[line].size() ? whole_number_in(lines_[line][word]) : std::nullopt;
      if (!label || *label < 0 || *label > tally_.value) return {};
      from_zero_ = from_zero_ || *label == 0;
      labels.push_back(*label);
    }
    lost_ = {first_ + (from_zero_ ? 0 : 1), first_ + count_ - (from_zero_ ? 1 : 0)};
    return labels;
  }

  std::int64_t renumbered(std::int64_t label) const {
    return label < lost_.low
               ? label
               : std::max({label - count_, lost_.low - 1, std::int64_t{from_zero_ ? 0 : 1}});
  }

  void renumber_list(const Tally& owner, const std::vector<std::size_t>& starts) {
    std::vector<bool> names_lost(starts.size() - 1);
    for (std::size_t word = 0; word < std::min<std::size_t>(lines_[starts[0]].size(), 3); ++word) {
      std::vector<WordPlace> column;
      for (std::size_t line = starts.front(); line < starts.back(); ++line)
        column.push_back({line, word});
      const std::vector<std::int64_t> labels = labels_at(column);
      for (std::size_t item = 0; item < labels.size(); ++item) {
        names_lost[item] = names_lost[item] || (word < 2 && lost_.contains(labels[item]));
        draft_.set(column[item], renumbered(labels[item]));
      }
    }
    const std::int64_t lost = std::ranges::count(names_lost, true);
    if (&owner == &tally_ ? lost != count_ : lost == owner.value || owner.blocks.size() > 1) return;
    for (std::size_t item = 0; item < names_lost.size(); ++item) {
      if (names_lost[item]) draft_.drop_lines(starts[item], starts[item + 1]);
    }
    if (&owner == &tally_) cut_by_name_ = &starts;
    draft_.set(owner.place, owner.value - lost);
  }

  /// What is left of a permutation closes the gaps among its values.
  void renumber_row(WordPlace row, bool is_cut) {
    std::vector<WordPlace> places;
    for (std::size_t word = row.word; word < lines_[row.line].size(); ++word)
      places.push_back({row.line, word});
    const std::vector<std::int64_t> labels = labels_at(places);
    std::vector<std::int64_t> gone = labels;
    std::ranges::sort(gone);
    const bool is_permutation =
        is_cut && !labels.empty() && std::ranges::adjacent_find(gone) == gone.end();
    if (is_permutation) {
      const auto cut = std::span(labels).subspan(start_among(labels.size()), count_);
      gone.assign(cut.begin(), cut.end());
      std::ranges::sort(gone);
    }
    for (std::size_t item = 0; item < labels.size(); ++item) {
      const std::int64_t label = labels[item];
      draft_.set(places[item], is_permutation
                                   ? label - (std::ranges::lower_bound(gone, label) - gone.begin())
                                   : renumbered(label));
    }
  }

  TextDraft& draft_;
  const TextLines& lines_;
  const Tally& tally_;
  std::int64_t first_;
  std::int64_t count_;
  bool from_zero_ = false;
  Range lost_;
  const std::vector<std::size_t>* cut_by_name_ = nullptr;  ///< A list of edges that lost its share.
};

}  // namespace

TextDraft::TextDraft(TextLines lines) : lines_(std::move(lines)), dropped_(lines_.size()) {}

void TextDraft::set(WordPlace place, std::string word) {
  std::string_view& old = lines_[place.line][place.word];
  if (old != word) old = new_words_.emplace_back(std::move(word));
}

void TextDraft::drop_lines(std::size_t first, std::size_t end) {
  for (std::size_t line = first; line < end; ++line) dropped_[line] = true;
}

void TextDraft::drop_words(WordPlace first, std::size_t count) {
  std::vector<std::string_view>& words = lines_[first.line];
  const auto start = words.begin() + static_cast<std::ptrdiff_t>(first.word);
  words.erase(start, start + static_cast<std::ptrdiff_t>(count));
}

void TextDraft::drop_letters(WordPlace place, std::size_t first, std::size_t count) {
  set(place, std::string(lines_[place.line][place.word]).erase(first, count));
}

std::string TextDraft::text() const {
  std::string text;
  for (std::size_t line = 0; line < lines_.size(); ++line) {
    if (dropped_[line]) continue;
    for (const std::string_view word : lines_[line]) (text += word) += ' ';
    if (!lines_[line].empty()) text.pop_back();
    text += '\n';
  }
  return text;
}

void cut_counted(TextDraft& draft, const std::vector<Tally>& tallies, const Tally& tally,
                 std::int64_t first, std::int64_t count, bool renumbers) {
  CountedCut cut(draft, tally, first, count);
  if (renumbers) cut.renumber(tallies);
  cut.cut();
}

}  // namespace gauntlet
