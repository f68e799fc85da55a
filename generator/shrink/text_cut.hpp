#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "generator/shrink/outline.hpp"

namespace gauntlet {

/// A text under edit. Its lines keep their numbers until it is written out.
class TextDraft {
 public:
  explicit TextDraft(TextLines lines);

  void set(WordPlace place, std::string word);
  void set(WordPlace place, std::int64_t number) { set(place, std::to_string(number)); }
  void drop_lines(std::size_t first, std::size_t end);
  void drop_words(WordPlace first, std::size_t count);
  void drop_letters(WordPlace place, std::size_t first, std::size_t count);

  const TextLines& lines() const { return lines_; }
  std::string text() const;

 private:
  TextLines lines_;
  std::vector<bool> dropped_;
  std::deque<std::string> new_words_;
};

/// Removes `count` things from `first` on, counted from 0, and lowers their tally, which is one of
/// `tallies`. With `renumbers`, numbers up to the count are taken to name its things: they close
/// ranks, and a line that names a lost one goes too.
void cut_counted(TextDraft& draft, const std::vector<Tally>& tallies, const Tally& tally,
                 std::int64_t first, std::int64_t count, bool renumbers);

}  // namespace gauntlet
