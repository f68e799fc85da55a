#include "generator/edit/tweak.hpp"

#include <utility>

#include "generator/edit/cut.hpp"

namespace gauntlet {

void change_a_value(Draft& draft, Random& random) {
  if (draft.format().fields.empty()) return;
  const FieldId field = random.between<FieldId>(0, draft.format().fields.size() - 1);
  Column& column = draft.column(field);
  if (column.empty()) return;
  const std::size_t item = random.between<std::size_t>(0, column.size() - 1);
  const Range range = draft.range(field, item);
  if (range.empty()) return;
  std::int64_t& value = column[item];
  switch (is_count(draft.format(), field) ? 0 : random.between(0, 6)) {
    case 0:
    case 1: value = range.nearest(Wide{value} + (random.one_in(2) ? 1 : -1)); break;
    case 2: value = random.one_in(2) ? range.low : range.high; break;
    case 3: value = random.pick(column); break;
    case 4: std::swap(value, column[random.between<std::size_t>(0, column.size() - 1)]); break;
    case 5: value = range.nearest(Wide{range.nearest(0)} + random.between(0, 8)); break;
    default: value = random.between(range.low, range.high);
  }
}

void cut_a_thing(Draft& draft, const std::vector<Dimension>& dimensions, Random& random) {
  if (dimensions.empty()) return;
  const Dimension& dimension = dimensions[random.between<std::size_t>(0, dimensions.size() - 1)];
  const Column& sizes = draft.column(dimension.field);
  if (sizes.empty()) return;
  const std::size_t place = random.between<std::size_t>(0, sizes.size() - 1);
  if (spare_things(draft, dimension, place) == 0) return;
  apply_cut(draft, dimension, {place, random.between<std::int64_t>(0, sizes[place] - 1)});
}

}  // namespace gauntlet
