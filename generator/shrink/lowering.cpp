#include <algorithm>
#include <map>

#include "generator/shrink/workbench.hpp"

namespace gauntlet {
namespace {

Wide magnitude_of(Wide value) { return value < 0 ? -value : value; }

std::int64_t with_sign_of(std::int64_t value, Wide magnitude) {
  return any_value.nearest(value < 0 ? -magnitude : magnitude);
}

/// A level is a magnitude that some value has. Signs stay, so what added up to zero still does.
class Slide {
 public:
  Slide(Workbench& bench, const std::vector<FieldId>& fields) : bench_(bench), fields_(fields) {
    for (const FieldId field : fields) {
      floor_ =
          std::min(floor_, magnitude_of(bench.best().format().fields[field].extent.nearest(0)));
    }
  }

  void run() {
    renumber(sorted_levels());
    renumber(levels());
    // Each gap between two levels is closed by moving all that lies above it.
    std::vector<Wide> sorted = sorted_levels();
    for (std::size_t rank = 0; rank < sorted.size(); ++rank) {
      Wide level = sorted[rank];
      descend(level, rank == 0 ? floor_ : sorted[rank - 1] + 1, [&](Wide lower) {
        if (!change([&](Wide old) { return old < level ? old : old - level + lower; }))
          return false;
        level = lower;
        return true;
      });
      if (level != sorted[rank]) sorted = sorted_levels();
    }
  }

 private:
  /// The magnitude of every value, in the order of the columns.
  std::vector<Wide> levels() const {
    std::vector<Wide> all;
    for (const FieldId field : fields_) {
      const Range free = unmarked_range(bench_.best().format(), field);
      for (const std::int64_t value : bench_.best().column(field)) {
        if (free.contains(value)) all.push_back(magnitude_of(value));
      }
    }
    return all;
  }

  std::vector<Wide> sorted_levels() const {
    std::vector<Wide> all = levels();
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
  }

  /// Gives the lowest numbers to the levels, in the order in which they first appear here.
  void renumber(const std::vector<Wide>& order) {
    std::map<Wide, Wide> numbers;
    for (const Wide level : order) numbers.emplace(level, floor_ + numbers.size());
    change([&](Wide level) { return numbers.at(level); });
  }

  template <typename Change>
  bool change(Change changed) {
    return bench_.attempt([&](Draft& draft) {
      for (const FieldId field : fields_) {
        const Range free = unmarked_range(draft.format(), field);
        for (std::int64_t& value : draft.column(field)) {
          if (free.contains(value)) value = with_sign_of(value, changed(magnitude_of(value)));
        }
      }
    });
  }

  Workbench& bench_;
  const std::vector<FieldId>& fields_;
  Wide floor_ = magnitude_of(INT64_MIN);
};

}  // namespace

void lower_values(Workbench& bench, FieldId field) {
  const Range free = unmarked_range(bench.best().format(), field);
  const std::int64_t simplest = bench.best().format().fields[field].extent.nearest(0);
  const auto values = [&]() -> const Column& { return bench.best().column(field); };
  const auto can_fall = [&](std::int64_t value) {
    return value != simplest && free.contains(value);
  };
  for (std::int64_t count = std::ssize(values()); count > 1; count = finer_block(count)) {
    for (std::int64_t first = 0; first < std::ssize(values()); first += count) {
      const std::int64_t end = std::min(first + count, std::ssize(values()));
      if (std::none_of(values().begin() + first, values().begin() + end, can_fall)) continue;
      bench.attempt([&](Draft& draft) {
        Column& column = draft.column(field);
        std::replace_if(column.begin() + first, column.begin() + end, can_fall, simplest);
      });
    }
  }
  for (std::size_t item = 0; item < values().size(); ++item) {
    if (!can_fall(values()[item])) continue;
    const auto set = [&](std::int64_t value) {
      return item < values().size() &&
             bench.attempt([&](Draft& draft) { draft.column(field)[item] = value; });
    };
    const Range range = bench.best().range(field, item);
    std::int64_t value = values()[item];
    if (value < 0 && range.high > 0 && set(range.nearest(-Wide{value}))) {
      value = range.nearest(-Wide{value});
    }
    descend(magnitude_of(value), magnitude_of(range.nearest(0)),
            [&](Wide magnitude) { return set(with_sign_of(value, magnitude)); });
  }
}

void slide_values(Workbench& bench, const std::vector<FieldId>& fields) {
  // A minus sign is often there only to be less than something.
  std::int64_t least = 0;
  for (const FieldId field : fields) {
    for (const std::int64_t value : bench.best().column(field)) least = std::min(least, value);
  }
  bench.attempt([&](Draft& draft) {
    for (const FieldId field : fields) {
      for (std::int64_t& value : draft.column(field))
        value = any_value.nearest(Wide{value} - least);
    }
  });
  Slide(bench, fields).run();
}

}  // namespace gauntlet
