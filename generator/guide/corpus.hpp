#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "generator/random.hpp"

namespace gauntlet {

/// One way in which an input can be the best so far.
struct Feature {
  std::uint64_t key = 0;
  std::uint64_t score = 0;  ///< Above 0. The highest wins.
  bool is_goal = false;     ///< A higher score is worth working for.
};

inline std::uint64_t feature_key(std::initializer_list<std::uint64_t> parts) {
  std::uint64_t key = 0;
  for (const std::uint64_t part : parts) key = Random(key ^ part).next();
  return key;
}

/// The items that hold the highest score for some feature, in a fixed amount of memory. The same
/// map serves coverage, closeness and cost.
template <typename Item>
class Corpus {
 public:
  struct Choice {
    const Item& item;
    std::uint64_t goal = 0;  ///< The key that it was chosen for, or 0.
  };

  bool empty() const { return entries_.empty(); }

  bool is_improved_by(std::span<const Feature> features) const {
    return std::ranges::any_of(features, [&](const Feature& feature) {
      return feature.score > records_[feature.key % slots].score;
    });
  }

  /// `cost` says how dear its edits will be to run, from 1.
  void add(Item item, std::span<const Feature> features, std::uint64_t cost) {
    const auto entry = std::make_shared<Entry>(Entry{std::move(item), cost});
    for (const Feature& feature : features) {
      Record& record = records_[feature.key % slots];
      if (feature.score <= record.score) continue;
      if (const auto former = record.holder.lock()) --former->records;
      record = {feature.score, entry};
      ++entry->records;
      std::erase_if(goals_,
                    [&](const Goal& goal) { return goal.key % slots == feature.key % slots; });
      if (feature.is_goal) goals_.push_back({feature.key, entry});
    }
    entries_.push_back(entry);
    std::erase_if(entries_, [](const auto& kept) { return kept->records == 0; });
    if (entries_.size() > most_entries) {
      entries_.erase(
          std::ranges::max_element(entries_, {}, [](const auto& kept) { return kept->spent; }));
    }
    std::erase_if(goals_, [](const Goal& goal) { return goal.holder.expired(); });
  }

  /// An item to edit, mostly one on which little has been spent. Half the time it is the best so
  /// far for a goal. It lasts until the next `add`.
  Choice choose(Random& random) {
    if (!goals_.empty() && random.one_in(2)) {
      Goal& goal = least_spent_on(goals_, random, [](const Goal& one) { return one.spent; });
      Entry& entry = *goal.holder.lock();
      goal.spent += entry.cost;
      return {entry.item, goal.key};
    }
    Entry& entry = *least_spent_on(entries_, random, [](const auto& one) { return one->spent; });
    entry.spent += entry.cost;
    return {entry.item};
  }

  /// Oldest first.
  std::vector<const Item*> items() const {
    std::vector<const Item*> items;
    items.reserve(entries_.size());
    for (const auto& entry : entries_) items.push_back(&entry->item);
    return items;
  }

 private:
  static constexpr std::size_t slots = 1 << 16;
  static constexpr std::size_t most_entries = 512;

  struct Entry {
    Item item;
    std::uint64_t cost = 1;
    std::uint64_t spent = 0;
    int records = 0;
  };

  struct Record {
    std::uint64_t score = 0;
    std::weak_ptr<Entry> holder;
  };

  struct Goal {
    std::uint64_t key = 0;
    std::weak_ptr<Entry> holder;
    std::uint64_t spent = 0;  ///< Since its score last rose.
  };

  /// The best of a few by chance, so that none is starved.
  template <typename Thing>
  static Thing& least_spent_on(std::vector<Thing>& things, Random& random, const auto& spent) {
    Thing* best = &things[random.next() % things.size()];
    for (int rivals = 0; rivals < 3; ++rivals) {
      Thing& rival = things[random.next() % things.size()];
      if (spent(rival) < spent(*best)) best = &rival;
    }
    return *best;
  }

  std::vector<Record> records_ = std::vector<Record>(slots);
  std::vector<std::shared_ptr<Entry>> entries_;
  std::vector<Goal> goals_;
};

}  // namespace gauntlet
