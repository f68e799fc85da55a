#include "runner/mutate/input_traits.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "checker/range.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t fewest_failing = 3;
constexpr std::size_t fewest_passing = 10;
constexpr std::size_t most_traits = 2;
/// Hundreds of traits are weighed, so each must be far less likely than one in a hundred.
constexpr double most_chance = 1e-4;

/// An input's values, by column.
using Columns = std::vector<Column>;

struct ColumnName {
  std::string name;
  bool single = false;  ///< An input has just one such value.
  bool numeric = true;
  std::function<std::string(std::int64_t)> spell;
};

struct Trait {
  std::string clause;
  std::function<bool(const Columns&)> holds;
};

std::optional<Columns> columns_of(const FormatPtr& format, std::string_view input) try {
  Columns columns(format ? format->fields.size() : 2);
  if (format) {
    const Document document = read_document(format, input);
    for (FieldId field = 0; field < columns.size(); ++field)
      columns[field] = document.column(field);
    return columns;
  }
  for (const std::string_view word : words_in(input)) {
    std::int64_t value = 0;
    const char* end = word.data() + word.size();
    if (std::from_chars(word.data(), end, value).ptr != end) continue;
    columns[columns[0].empty() ? 0 : 1].push_back(value);
  }
  return columns;
} catch (const IllegalInput&) {
  return std::nullopt;
}

ColumnName name_of(const Format& format, const Field& field) {
  const bool is_length = field.kind == Field::Kind::length;
  const auto text =
      std::find_if(&field, format.fields.data() + format.fields.size(),
                   [](const Field& next) { return next.kind != Field::Kind::length; });
  return {is_length ? "the length of " + text->name : field.name, field.sequence == 0,
          is_length || field.kind == Field::Kind::number, [&field, is_length](std::int64_t value) {
            return is_length ? fmt::to_string(value) : value_text(field, value);
          }};
}

std::vector<ColumnName> column_names(const FormatPtr& format) {
  const auto plainly = [](std::int64_t value) { return fmt::to_string(value); };
  if (!format)
    return {{"the first number", true, true, plainly}, {"later number", false, true, plainly}};
  std::vector<ColumnName> names;
  for (const Field& field : format->fields) names.push_back(name_of(*format, field));
  return names;
}

/// The traits of one column that all of `failing` may share, the simplest first.
void add_traits(std::size_t at, const ColumnName& column, const std::vector<Columns>& failing,
                std::vector<Trait>& traits) {
  const auto add = [&](std::string clause, std::function<bool(const Column&)> holds) {
    traits.push_back({std::move(clause), [at, holds = std::move(holds)](const Columns& input) {
                        return !input[at].empty() && holds(input[at]);
                      }});
  };
  const auto some_and_every = [&](const std::string& is,
                                  const std::function<bool(std::int64_t)>& test) {
    add(fmt::format("{}{} {}", column.single ? "" : "some ", column.name, is),
        [test](const Column& values) { return std::any_of(values.begin(), values.end(), test); });
    if (column.single) return;
    add(fmt::format("every {} {}", column.name, is),
        [test](const Column& values) { return std::all_of(values.begin(), values.end(), test); });
  };
  std::int64_t least_peak = INT64_MAX;
  std::int64_t greatest_trough = INT64_MIN;
  for (const Columns& input : failing) {
    if (input[at].empty()) return;
    least_peak = std::min(least_peak, *std::max_element(input[at].begin(), input[at].end()));
    greatest_trough =
        std::max(greatest_trough, *std::min_element(input[at].begin(), input[at].end()));
  }
  for (const std::int64_t value : {least_peak, greatest_trough, std::int64_t{0}}) {
    some_and_every("= " + column.spell(value), [value](std::int64_t one) { return one == value; });
  }
  if (!column.numeric) return;
  some_and_every("is negative", [](std::int64_t one) { return one < 0; });
  some_and_every("is odd", [](std::int64_t one) { return one % 2 != 0; });
  some_and_every("is even", [](std::int64_t one) { return one % 2 == 0; });
  if (!column.single) {
    add(fmt::format("two of {} are equal", column.name), [](Column values) {
      std::sort(values.begin(), values.end());
      return std::adjacent_find(values.begin(), values.end()) != values.end();
    });
    add(fmt::format("every {} is the same", column.name), [](const Column& values) {
      return std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) == values.end();
    });
    add(fmt::format("the first {} is the largest", column.name), [](const Column& values) {
      return values.front() == *std::max_element(values.begin(), values.end());
    });
    add(fmt::format("the last {} is the largest", column.name), [](const Column& values) {
      return values.back() == *std::max_element(values.begin(), values.end());
    });
  }
  some_and_every("is at least " + column.spell(least_peak),
                 [least_peak](std::int64_t one) { return one >= least_peak; });
  some_and_every("is at most " + column.spell(greatest_trough),
                 [greatest_trough](std::int64_t one) { return one <= greatest_trough; });
}

/// Comparisons of two columns, item by item.
void add_relations(std::size_t left, std::size_t right, const std::vector<ColumnName>& names,
                   std::vector<Trait>& traits) {
  if (!names[left].numeric || !names[right].numeric || names[left].single != names[right].single)
    return;
  using Test = std::function<bool(std::int64_t, std::int64_t)>;
  for (const auto& relation :
       std::vector<std::pair<const char*, Test>>{{"=", std::equal_to()},
                                                 {"<", std::less()},
                                                 {">", std::greater()},
                                                 {"differs from", std::not_equal_to()}}) {
    traits.push_back({fmt::format("{} {} {}{}", names[left].name, relation.first, names[right].name,
                                  names[left].single ? "" : " somewhere"),
                      [left, right, test = relation.second](const Columns& input) {
                        const Column& one = input[left];
                        return one.size() == input[right].size() &&
                               !std::equal(one.begin(), one.end(), input[right].begin(),
                                           std::not_fn(test));
                      }});
  }
}

std::vector<Columns> all_columns(const FormatPtr& format, std::span<const std::string> inputs) {
  std::vector<Columns> all;
  for (const std::string& input : inputs) {
    if (auto columns = columns_of(format, input)) all.push_back(std::move(*columns));
  }
  return all;
}

bool has_bounds(const Field& field) {
  return (field.kind == Field::Kind::number || field.kind == Field::Kind::length) &&
         field.extent.low < field.extent.high;
}

}  // namespace

std::vector<std::string> shared_traits(const FormatPtr& format,
                                       std::span<const std::string> failing,
                                       std::span<const std::string> passing) {
  const std::vector<Columns> bad = all_columns(format, failing);
  const std::vector<Columns> good = all_columns(format, passing);
  if (bad.size() < fewest_failing || good.size() < fewest_passing) return {};
  const std::vector<ColumnName> names = column_names(format);
  std::vector<Trait> traits;
  for (std::size_t at = 0; at < names.size(); ++at) {
    for (std::size_t before = 0; before < at; ++before) add_relations(before, at, names, traits);
    add_traits(at, names[at], bad, traits);
  }

  std::map<std::size_t, const Trait*> by_passing;  // The first, and so the simplest, of each count.
  for (const Trait& trait : traits) {
    if (!std::all_of(bad.begin(), bad.end(), trait.holds)) continue;
    const std::size_t also = std::count_if(good.begin(), good.end(), trait.holds);
    const double share =
        static_cast<double>(also + bad.size()) / static_cast<double>(good.size() + bad.size());
    if (also * 3 <= good.size() && std::pow(share, bad.size()) <= most_chance)
      by_passing.emplace(also, &trait);
  }
  std::vector<std::string> sentences;
  for (const auto& [also, trait] : by_passing) {
    sentences.push_back(fmt::format(
        "It fails only when {}: so in all {} failing inputs, and in {} of {} passing ones.",
        trait->clause, bad.size(), also == 0 ? "none" : fmt::to_string(also), good.size()));
    if (also == 0 || sentences.size() == most_traits) break;
  }
  return sentences;
}

std::vector<std::string> bounds_of(const FormatPtr& format) {
  std::vector<std::string> bounds;
  for (FieldId id = 0; format && id < format->fields.size(); ++id) {
    const Field& field = format->fields[id];
    if (!has_bounds(field)) continue;
    const ColumnName column = name_of(*format, field);
    for (const std::int64_t end : {field.extent.low, field.extent.high}) {
      bounds.push_back(fmt::format("{} = {}", column.name, column.spell(end)));
    }
  }
  return bounds;
}

std::vector<bool> bounds_reached(const FormatPtr& format, std::string_view input) {
  std::vector<bool> reached;
  const std::optional<Columns> columns = format ? columns_of(format, input) : std::nullopt;
  for (FieldId id = 0; format && id < format->fields.size(); ++id) {
    const Field& field = format->fields[id];
    if (!has_bounds(field)) continue;
    for (const std::int64_t end : {field.extent.low, field.extent.high}) {
      reached.push_back(columns &&
                        std::count((*columns)[id].begin(), (*columns)[id].end(), end) > 0);
    }
  }
  return reached;
}

}  // namespace gauntlet
