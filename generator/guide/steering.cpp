#include "generator/guide/steering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "generator/edit/edit.hpp"
#include "generator/edit/order.hpp"
#include "generator/edit/roles.hpp"

namespace gauntlet {
namespace {

/// One value of a document.
struct Spot {
  FieldId field = 0;
  std::size_t item = 0;
};

std::optional<Spot> some_spot(const Document& document, Field::Kind kind, Random& random) {
  std::vector<FieldId> fields;
  for (FieldId id = 0; id < document.format()->fields.size(); ++id) {
    if (document.format()->fields[id].kind != kind || document.column(id).empty()) continue;
    // A long array deserves more turns than a count, but not one for each of its items.
    fields.insert(fields.end(), std::min<std::size_t>(document.column(id).size(), 3), id);
  }
  if (fields.empty()) return std::nullopt;
  const FieldId field = random.pick(fields);
  return Spot{field, random.between<std::size_t>(0, document.column(field).size() - 1)};
}

std::optional<Document> with_value(const Document& document, const Spot& spot, Wide value,
                                   Random& random) {
  const Field& field = document.format()->fields[spot.field];
  Draft draft(document);
  const std::int64_t possible = field.extent.nearest(value);
  // Other fields may have to make way, as N must for `K: 1..N`.
  if (field.places == 0 && (is_count(draft.format(), spot.field) ||
                            !draft.range(spot.field, spot.item).contains(possible))) {
    return with_number(document, possible, document.column(spot.field)[spot.item], random);
  }
  draft.column(spot.field)[spot.item] = possible;
  return legal_change(draft.fitted(), document);
}

/// Adds `change` to the sum of a field, from one item on, as far as the bounds allow.
std::optional<Document> with_sum_changed(const Document& document, const Spot& first, Wide change) {
  Draft draft(document);
  Column& values = draft.column(first.field);
  for (std::size_t step = 0; step < values.size() && change != 0; ++step) {
    const std::size_t item = (first.item + step) % values.size();
    const std::int64_t moved = draft.range(first.field, item).nearest(values[item] + change);
    change -= Wide{moved} - values[item];
    values[item] = moved;
  }
  return legal_change(draft.fitted(), document);
}

std::optional<Document> with_letter(const Document& document, std::int64_t seen,
                                    std::int64_t wanted, Random& random) {
  std::optional<Spot> spot = some_spot(document, Field::Kind::character, random);
  if (!spot) return std::nullopt;
  const std::string& alphabet = document.format()->fields[spot->field].alphabet;
  const auto code_of = [&](std::size_t item) {
    return alphabet[document.column(spot->field)[item]];
  };
  const std::size_t size = document.column(spot->field).size();
  for (std::size_t step = 0; step < size && code_of(spot->item) != seen; ++step) {
    spot->item = (spot->item + 1) % size;
  }
  // The program may have compared `c - 'a'` or `c - '0'`, which moves by as much as the letter.
  const Wide code = Wide{code_of(spot->item)} + wanted - seen;
  if (code < 0 || code > INT8_MAX) return std::nullopt;
  const std::size_t letter = alphabet.find(static_cast<char>(code));
  if (letter == std::string::npos) return std::nullopt;
  Draft draft(document);
  draft.column(spot->field)[spot->item] = static_cast<std::int64_t>(letter);
  return legal_change(draft.fitted(), document);
}

bool holds_value(const Document& document, std::int64_t value) {
  for (FieldId id = 0; id < document.format()->fields.size(); ++id) {
    const Field::Kind kind = document.format()->fields[id].kind;
    const bool is_number = kind == Field::Kind::number || kind == Field::Kind::length;
    if (is_number && std::ranges::count(document.column(id), value) > 0) return true;
  }
  return false;
}

Wide rounded(long double value) {
  constexpr long double far_out = 1e30L;
  return static_cast<Wide>(std::round(std::clamp(value, -far_out, far_out)));
}

}  // namespace

std::optional<Document> steered(const Document& document, std::int64_t seen, std::int64_t wanted,
                                Random& random) {
  if (holds_value(document, seen) && !random.one_in(4)) {
    return with_number(document, wanted, seen, random);
  }
  const std::optional<Spot> spot = some_spot(document, Field::Kind::number, random);
  if (!spot || random.one_in(2)) {
    if (auto lettered = with_letter(document, seen, wanted, random)) return lettered;
  }
  if (!spot) return std::nullopt;
  const std::int64_t value = document.column(spot->field)[spot->item];
  const Wide change = Wide{wanted} - seen;
  const long double ratio = seen == 0 ? 1 : static_cast<long double>(wanted) / seen;
  switch (random.between(0, 8)) {
    case 0:
    case 1: return with_sum_changed(document, *spot, change);
    case 2: return with_sum_changed(document, *spot, -change);
    case 3:
    case 4: return with_value(document, *spot, rounded(value * ratio), random);
    case 5: return with_value(document, *spot, value ^ seen ^ wanted, random);
    case 6: return with_value(document, *spot, rounded(value * std::sqrt(std::abs(ratio))), random);
    default: {
      // The value enters with some factor. A guess within two of it at least halves the distance.
      const Wide step = change / (Wide{1} << random.between(0, 20));
      const Wide least = step != 0 ? step : change > 0 ? 1 : -1;
      return with_value(document, *spot, value + (random.one_in(4) ? -least : least), random);
    }
  }
}

std::optional<Document> steered_to_overflow(const Document& document, Random& random) {
  const std::optional<Spot> spot = some_spot(document, Field::Kind::number, random);
  if (!spot) return std::nullopt;
  const Column& values = document.column(spot->field);
  const Wide limit = random.pick(overflow_limits);
  const Wide target = (random.one_in(4) ? -limit : limit) + random.between(-1, 1);
  if (values.size() > 1 && random.one_in(2)) {
    return with_sum_changed(document, *spot,
                            target - std::reduce(values.begin(), values.end(), Wide{0}));
  }
  const Spot other = *some_spot(document, Field::Kind::number, random);
  const std::int64_t factor = document.column(other.field)[other.item];
  if (other.field == spot->field && other.item == spot->item) {
    const Wide root = rounded(std::sqrt(static_cast<long double>(limit)));
    return with_value(document, *spot, root + random.between(-1, 1), random);
  }
  if (factor == 0 || random.one_in(3)) return with_value(document, *spot, target - factor, random);
  return with_value(document, *spot, target / factor + random.between(0, 1), random);
}

std::optional<Document> pushed_to_a_bound(const Document& document, Random& random) {
  const std::optional<Spot> spot = some_spot(document, Field::Kind::number, random);
  if (!spot || is_count(*document.format(), spot->field)) return std::nullopt;
  Draft draft(document);
  Column& values = draft.column(spot->field);
  const bool upwards = !random.one_in(4);
  const int one_in = random.between(1, 2);
  for (std::size_t item = 0; item < values.size(); ++item) {
    if (item != spot->item && !random.one_in(one_in)) continue;
    const Range range = draft.range(spot->field, item);
    values[item] = upwards ? range.high : range.low;
  }
  return legal_change(draft.fitted(), document);
}

}  // namespace gauntlet
