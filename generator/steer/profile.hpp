#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gauntlet {

/// The name of something that a run can show, hashed while compiling.
struct Topic {
  consteval Topic(const char* name) {
    for (const char letter : std::string_view(name)) refine(letter);
  }
  constexpr void refine(std::int64_t detail) {
    hash = (hash ^ static_cast<std::uint64_t>(detail)) * 0x100000001b3;
  }

  std::uint64_t hash = 0xcbf29ce484222325;
};

struct Feature {
  std::uint64_t topic = 0;
  int amount = 0;
};

/// What one run shows. Details are enums, flags or small numbers, and each mix of them counts as a
/// topic of its own. There must be few mixes: a search remembers them all.
class Profile {
 public:
  /// An event.
  template <typename... Details>
  void note(Topic topic, Details... details) {
    measure(topic, 0, details...);
  }

  /// A quantity, which is not negative. Of several under one topic the greatest is kept.
  template <typename... Details>
  void measure(Topic topic, std::int64_t amount, Details... details) {
    (topic.refine(static_cast<std::int64_t>(details)), ...);
    add({topic.hash, static_cast<int>(amount)});
  }

  const std::vector<Feature>& features() const { return features_; }

 private:
  void add(Feature feature);

  std::vector<Feature> features_;
};

/// What the runs so far have shown between them.
class Coverage {
 public:
  /// The gain from one event, or one magnitude of a quantity, that no run has shown.
  static constexpr int novelty = 1 << 16;

  /// What a run would add: most for what is new or sets a record, less for what is only rare.
  int gain(const Profile& profile) const;
  void add(const Profile& profile);

  /// Whether no run has shown more of this topic.
  bool is_record(Feature feature) const;

 private:
  struct Tally {
    int record = 0;
    std::array<std::uint8_t, 36> runs_by_magnitude{};
  };

  std::unordered_map<std::uint64_t, Tally> tallies_;
};

}  // namespace gauntlet
