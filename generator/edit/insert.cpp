#include <algorithm>
#include <utility>

#include "generator/edit/edit.hpp"
#include "generator/edit/order.hpp"
#include "generator/edit/roles.hpp"

namespace gauntlet {
namespace {

constexpr int most_places_tried = 12;
/// How many items a number that is put into a count may add.
constexpr std::size_t most_new_items = 200'000;

/// One value of a field, and what it is to become.
struct Insertion {
  FieldId field = 0;
  std::size_t item = 0;
  std::int64_t value = 0;
};

/// Lifts the fields in an upper bound such as N in `K: 1..N`, so that it admits a new value.
void make_way(Draft& draft, const Insertion& put) {
  const Format& format = draft.format();
  const Field& field = format.fields[put.field];
  for (const FieldId bound : field.high.fields()) {
    const Wide lack = Wide{put.value} - draft.range(put.field, put.item).high;
    if (lack <= 0) return;
    const std::size_t item = draft.holder(format.fields[bound].sequence, field.sequence, put.item);
    const Insertion lift{bound, item, any_value.nearest(draft.column(bound)[item] + lack)};
    make_way(draft, lift);
    draft.column(bound)[item] = lift.value;
  }
}

void insert_value(Draft& draft, const Insertion& put) {
  make_way(draft, put);
  const SequenceId home = draft.format().fields[put.field].sequence;
  const Sequence& sequence = draft.format().sequences[home];
  Column& column = draft.column(put.field);
  if (has_rule(sequence, Constraint::Kind::distinct)) {
    const Items run = draft.layout().run(home, draft.holder(sequence.parent, home, put.item));
    std::replace(column.data() + run.begin, column.data() + run.end, put.value, column[put.item]);
  }
  column[put.item] = put.value;
}

/// The document that an edited draft comes to, if that is legal and new.
std::optional<Document> repaired(const Draft& draft, const Document& original) {
  return legal_change(draft.fitted(2 * count_values(original) + most_new_items, {}), original);
}

std::optional<Document> with_one_of(const Document& document, std::vector<Insertion> choices,
                                    Random& random) {
  random.shuffle(choices);
  choices.resize(std::min<std::size_t>(choices.size(), most_places_tried));
  const Draft original(document);
  for (const Insertion& put : choices) {
    Draft draft = original;
    insert_value(draft, put);
    std::optional<Document> result = repaired(draft, document);
    if (result && std::ranges::count(result->column(put.field), put.value) > 0) return result;
  }
  return std::nullopt;
}

void add_random_places(std::vector<Insertion>& choices, const Document& document, FieldId field,
                       std::int64_t value, Random& random) {
  const std::size_t size = document.column(field).size();
  for (std::size_t places = std::min<std::size_t>(size, 3); places > 0; --places) {
    choices.push_back({field, random.between<std::size_t>(0, size - 1), value});
  }
}

/// Writes a word over a piece of one string, whose length is changed where it must or by chance.
std::optional<Document> with_piece(const Document& document, FieldId id, std::string_view word,
                                   Random& random) {
  const Format& format = *document.format();
  const SequenceId string = format.fields[id].sequence;
  const SequenceId parent = format.sequences[string].parent;
  Draft draft(document);
  if (draft.layout().runs(string) == 0) return std::nullopt;
  const std::size_t run = random.between<std::size_t>(0, draft.layout().runs(string) - 1);
  const std::optional<FieldId> count = own_count(format.sequences[string]);
  if (count && (draft.layout().run(string, run).size() < word.size() || random.one_in(3))) {
    const std::size_t place = draft.holder(format.fields[*count].sequence, parent, run);
    draft.column(*count)[place] = std::ssize(word);
    std::optional<Document> resized = draft.fitted();
    if (!resized) return std::nullopt;
    draft = Draft(*std::move(resized));
  }
  if (run >= draft.layout().runs(string)) return std::nullopt;
  const Items letters = draft.layout().run(string, run);
  if (letters.size() < word.size()) return std::nullopt;
  std::size_t at = random.between(letters.begin, letters.end - word.size());
  for (const char letter : word) {
    draft.column(id)[at++] = static_cast<std::int64_t>(format.fields[id].alphabet.find(letter));
  }
  return repaired(draft, document);
}

}  // namespace

std::optional<Document> with_number(const Document& document, std::int64_t number,
                                    std::optional<std::int64_t> replaced, Random& random) {
  std::vector<Insertion> exact;
  std::vector<Insertion> anywhere;
  for (FieldId id = 0; id < document.format()->fields.size(); ++id) {
    const Field& field = document.format()->fields[id];
    if (field.kind != Field::Kind::number && !is_count(*document.format(), id)) continue;
    const Wide scale = calculate(Expression::Kind::power, 10, field.places);
    if (!field.extent.contains(number * scale)) continue;
    const auto value = static_cast<std::int64_t>(number * scale);
    add_random_places(anywhere, document, id, value, random);
    const Column& column = document.column(id);
    for (std::size_t item = 0; replaced && item < column.size(); ++item) {
      if (column[item] == *replaced * scale) exact.push_back({id, item, value});
    }
  }
  if (auto result = with_one_of(document, std::move(exact), random)) return result;
  return with_one_of(document, std::move(anywhere), random);
}

std::optional<Document> with_word(const Document& document, std::string_view word, Random& random) {
  std::vector<Insertion> choices;
  std::vector<FieldId> strings;
  for (FieldId id = 0; id < document.format()->fields.size(); ++id) {
    const Field& field = document.format()->fields[id];
    const auto found = std::find(field.words.begin(), field.words.end(), word);
    if (found != field.words.end()) {
      add_random_places(choices, document, id, found - field.words.begin(), random);
    } else if (!word.empty() && word.find_first_not_of(field.alphabet) == std::string_view::npos) {
      strings.push_back(id);
    }
  }
  std::optional<Document> result;
  if (strings.empty() || random.one_in(2)) result = with_one_of(document, choices, random);
  for (int tries = 0; !result && !strings.empty() && tries < most_places_tried; ++tries) {
    result = with_piece(document, random.pick(strings), word, random);
  }
  return result;
}

std::int64_t largest_count(const Document& document) {
  std::int64_t largest = 0;
  for (const Dimension& dimension : dimensions_of(*document.format())) {
    if (!is_a_size(*document.format(), dimension)) continue;
    for (const std::int64_t count : document.column(dimension.field)) {
      largest = std::max(largest, count);
    }
  }
  return largest;
}

}  // namespace gauntlet
