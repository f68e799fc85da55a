#include "generator/guide/shape.hpp"

#include <utility>

#include "generator/edit/draft.hpp"
#include "generator/edit/roles.hpp"
#include "generator/plain/builder.hpp"

namespace gauntlet {
namespace {

template <typename Kind>
Kind any_up_to(Kind last, Random& random) {
  return static_cast<Kind>(random.between(0, static_cast<int>(last)));
}

Style random_style(Random& random) {
  Style style{.size = largest_size};
  if (random.one_in(4)) style.growth = any_up_to(Growth::inner, random);
  style.patterns = {random.one_in(3) ? Pattern::uniform : any_up_to(Pattern::mirrored, random)};
  style.small_values = random.one_in(4);
  style.shape = any_up_to(Shape::deep, random);
  style.spends_early = random.one_in(2);
  return style;
}

std::array<Curve, 2> random_curves(Random& random) {
  const Curve first = any_up_to(Curve::last, random);
  return {first, random.one_in(4) ? any_up_to(Curve::last, random) : first};
}

Wide value_on(Curve curve, Range range, std::size_t place, std::size_t length) {
  switch (curve) {
    case Curve::drawn:
    case Curve::lowest: return range.low;
    case Curve::highest: return range.high;
    case Curve::middle: return range.low + range.size() / 2;
    case Curve::rising: return range.low + place % range.size();
    case Curve::one_ahead: return range.low + (place + 1) % range.size();
    case Curve::falling: return range.high - place % range.size();
    case Curve::one_behind: return range.high - (place + 1) % range.size();
    case Curve::halved: return range.low + place / 2 % range.size();
    case Curve::alternating: return place % 2 == 0 ? range.low : range.high;
    case Curve::last_differs: return Wide{range.low} + (place + 1 == length ? 1 : 0);
  }
  return range.low;
}

void follow(Draft& draft, FieldId field, const std::array<Curve, 2>& curves) {
  const SequenceId sequence = draft.format().fields[field].sequence;
  const Range unmarked = unmarked_range(draft.format(), field);
  for (std::size_t run = 0; run < draft.layout().runs(sequence); ++run) {
    const Items items = draft.layout().run(sequence, run);
    for (std::size_t place = 0; place < items.size(); ++place) {
      const Curve curve = curves[2 * place < items.size() ? 0 : 1];
      std::int64_t& value = draft.column(field)[items.begin + place];
      if (curve == Curve::drawn || !unmarked.contains(value)) continue;
      const Range range =
          unmarked_range(draft.format(), field, draft.range(field, items.begin + place));
      if (!range.empty()) value = range.nearest(value_on(curve, range, place, items.size()));
    }
  }
}

std::vector<bool> sizes_among_fields(const Format& format) {
  std::vector<bool> is_size(format.fields.size());
  for (const Dimension& dimension : dimensions_of(format)) {
    is_size[dimension.field] = is_a_size(format, dimension);
  }
  return is_size;
}

Document built(const InputShape& shape, const FormatPtr& format, std::int64_t most_count) {
  try {
    Random random(shape.seed);
    return build_document(format, shape.style, random, {most_count});
  } catch (const OutOfRoom&) {
    Random random(shape.seed);
    return build_document(format, shape.style, random,
                          {std::min(most_count, roomy_count(*format))});
  }
}

}  // namespace

InputShape random_shape(const Format& format, Random& random) {
  InputShape shape{.style = random_style(random)};
  shape.seed = random.next();
  shape.curves.resize(format.fields.size());
  if (random.one_in(3)) return shape;
  const std::vector<bool> is_size = sizes_among_fields(format);
  for (FieldId id = 0; id < format.fields.size(); ++id) {
    if (random.one_in(3) == is_size[id]) shape.curves[id] = random_curves(random);
  }
  return shape;
}

InputShape mutated(InputShape shape, Random& random) {
  do {
    std::array<Curve, 2>& curves = shape.curves[random.next() % shape.curves.size()];
    switch (random.between(0, 5)) {
      case 0: shape.style = random_style(random); break;
      case 1: shape.seed = random.next(); break;
      case 2: curves[0] = any_up_to(Curve::last, random); break;
      case 3: curves[1] = any_up_to(Curve::last, random); break;
      default: curves = random_curves(random);
    }
  } while (random.one_in(2));
  return shape;
}

std::optional<Document> document_of(const InputShape& shape, const FormatPtr& format,
                                    std::int64_t most_count) try {
  const std::vector<bool> is_size = sizes_among_fields(*format);
  Draft counted(built(shape, format, most_count));
  for (FieldId id = 0; id < is_size.size(); ++id) {
    if (!is_size[id]) continue;
    for (std::int64_t& count : counted.column(id)) {
      if (shape.curves[id][0] == Curve::middle) count /= 2;
      if (shape.curves[id][0] == Curve::lowest) count = format->fields[id].extent.low;
    }
  }
  std::optional<Document> document = counted.fitted();
  if (!document) return std::nullopt;
  Draft draft(*std::move(document));
  for (FieldId id = 0; id < is_size.size(); ++id) {
    if (!is_size[id]) follow(draft, id, shape.curves[id]);
  }
  document = draft.fitted();
  if (!document || find_violation(*document)) return std::nullopt;
  return document;
} catch (const IllegalInput&) {
  return std::nullopt;
}

}  // namespace gauntlet
