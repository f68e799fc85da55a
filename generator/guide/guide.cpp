#include "generator/guide/guide.hpp"

#include <utility>

#include "generator/edit/edit.hpp"
#include "generator/guide/steering.hpp"
#include "generator/plain/grow.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet {

Guide::Guide(FormatPtr format, Dictionary dictionary, std::uint64_t seed)
    : format_(std::move(format)), dictionary_(std::move(dictionary)), random_(seed) {}

void Guide::hear(std::string_view input, std::string_view answer,
                 std::span<const Observation> runs) {
  constexpr std::uint64_t bytes_for_a_cost = 256;
  constexpr std::uint64_t work_for_a_cost = 20'000;
  if (input.size() > largest_guided_input) return;
  Lessons lessons;
  learn_from_answer(lessons, answer, input.size());
  std::uint64_t cost = 1 + input.size() / bytes_for_a_cost;
  for (std::size_t program = 0; program < runs.size(); ++program) {
    if (runs[program].cut_short) return;
    learn_from_run(lessons, runs[program], program, input.size());
    cost += runs[program].work / work_for_a_cost;
  }
  if (!corpus_.is_improved_by(lessons.features)) return;
  try {
    corpus_.add({read_document(format_, input), std::move(lessons.leads), std::move(lessons.words)},
                lessons.features, cost);
  } catch (const IllegalInput&) {
    // An own generator may make what the format does not describe, and that cannot be edited.
  }
}

void Guide::add_example(std::string_view input) {
  examples_.push_back({read_document(format_, input)});
}

std::optional<std::string> Guide::propose() {
  if (corpus_.empty()) return std::nullopt;
  const auto [kept, goal] = !examples_.empty() && random_.one_in(4)
                                ? Corpus<Kept>::Choice{examples_[random_.next() % examples_.size()]}
                                : corpus_.choose(random_);
  const std::optional<Document> document = edited(kept, goal);
  if (!document || *document == kept.document) return std::nullopt;
  std::string text = to_text(*document);
  if (text.size() > largest_guided_input) return std::nullopt;
  return text;
}

std::vector<std::string> Guide::inputs() const {
  std::vector<std::string> inputs;
  for (const Kept* kept : corpus_.items()) inputs.push_back(to_text(kept->document));
  return inputs;
}

std::optional<Document> Guide::edited(const Kept& kept, std::uint64_t goal) {
  const bool has_leads = !kept.leads.empty() || !kept.words.empty();
  if (has_leads && random_.between(1, 10) <= (goal != 0 ? 7 : 3))
    return following_a_lead(kept, goal);
  switch (random_.between(0, 12)) {
    case 0:
    case 1:
    case 2: return with_a_constant(kept.document);
    case 3: return steered_to_overflow(kept.document, random_);
    case 4: return pushed_to_a_bound(kept.document, random_);
    case 5: return grown(kept.document, random_.one_in(2) ? 1.25 : 2, random_);
    case 6: return with_a_stretch_copied(kept.document, random_);
    default: break;
  }
  Document document = mutated(kept.document, random_);
  while (random_.one_in(3)) document = mutated(document, random_);
  return document;
}

std::optional<Document> Guide::following_a_lead(const Kept& kept, std::uint64_t goal) {
  std::vector<NumberPair> pairs;
  for (const Lead& lead : kept.leads) {
    if (lead.key == goal) pairs.push_back(lead.pair);
  }
  if (pairs.empty() && !kept.words.empty() && (kept.leads.empty() || random_.one_in(2))) {
    const ComparedWords& words = kept.words[random_.next() % kept.words.size()];
    return with_word(kept.document, random_.one_in(2) ? words.left : words.right, random_);
  }
  NumberPair pair = pairs.empty() ? random_.pick(kept.leads).pair : random_.pick(pairs);
  // A constant is always on the right, but either side may be the one that the input decides.
  if (random_.one_in(3)) std::swap(pair.left, pair.right);
  return steered(kept.document, pair.left, near(pair.right), random_);
}

std::optional<Document> Guide::with_a_constant(const Document& document) {
  const std::size_t choices = dictionary_.numbers.size() + dictionary_.words.size();
  if (choices == 0) return std::nullopt;
  const std::size_t choice = random_.next() % choices;
  if (choice < dictionary_.words.size())
    return with_word(document, dictionary_.words[choice], random_);
  const std::int64_t number = near(dictionary_.numbers[choice - dictionary_.words.size()]);
  return with_number(document, random_.one_in(8) ? -number : number, std::nullopt, random_);
}

std::int64_t Guide::near(std::int64_t number) {
  return random_.one_in(4) ? any_value.nearest(Wide{number} + (random_.one_in(2) ? 1 : -1))
                           : number;
}

}  // namespace gauntlet
