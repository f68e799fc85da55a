#include "generator/infer/hypothesis.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "generator/plain/plain.hpp"
#include "reference/format/format.hpp"

namespace gauntlet::infer {
namespace {

/// Whether a format can do without it.
bool is_optional(const Trait& trait) {
  return trait.kind != Trait::Kind::alphabet && !trait.text.empty();
}

/// Whether the reading around an input that breaks the traits at `broken` keeps this one.
bool is_unbroken(const Trait& trait, std::size_t place, const std::vector<std::size_t>& broken) {
  const bool is_needed = trait.last == unbounded && trait.broken.empty();
  return is_needed ||
         (trait.last > cautious && trait.binds_shrinking && std::ranges::count(broken, place) == 0);
}

bool is_read_by(const std::string& reading, std::string_view input) {
  try {
    read_document(parse_format(reading), input);
    return true;
  } catch (const FormatError&) {
    return false;
  } catch (const IllegalInput&) {
    return false;
  }
}

constexpr int most_hunches_tried = 40;
constexpr std::size_t room_for_a_search = 6;

/// The first inputs that a search would try, extremes included. None if they are hard to make.
std::set<std::string> varied_inputs(const std::string& reading) {
  constexpr std::size_t draws = 60;
  constexpr std::size_t most_bytes = 100'000;
  std::set<std::string> made;
  try {
    const InputStream inputs = plain_generator(parse_format(reading), {}).explore(0, "");
    for (std::size_t draw = 0, bytes = 0; draw < draws && bytes < most_bytes; ++draw) {
      bytes += made.insert(inputs().text).first->size();
    }
  } catch (const NoLegalInput&) {
    return {};
  }
  return made;
}

}  // namespace

std::shared_ptr<Hypothesis> Hypothesis::of(const Node& layout,
                                           std::shared_ptr<const Samples> samples,
                                           const Clues& clues) {
  std::optional<Node> typed = refined(layout, samples->lines, clues.digits_are_text);
  if (!typed) return nullptr;
  auto made = std::make_shared<Hypothesis>();
  made->samples_ = std::move(samples);
  made->layout_ = *std::move(typed);
  made->table_ = Table::of(made->layout_, made->samples_->lines);
  if (!made->table_) return nullptr;
  if (clues.statement) add_stated(*made->table_, *clues.statement, made->findings_);
  add_patterns(*made->table_, clues, made->findings_);
  add_bounds(*made->table_, clues, made->findings_);
  choose_names(*made->table_, made->findings_);
  return made->works(as_sampled) || made->drop_unworkable_traits() ? made : nullptr;
}

/// Traits that each hold may not go together in the language, or leave no input to be made.
bool Hypothesis::drop_unworkable_traits() {
  std::vector<std::pair<Trait*, Width>> waiting;
  for (Trait& trait : findings_.traits) {
    if (!is_optional(trait) || trait.last == dormant) continue;
    waiting.emplace_back(&trait, std::exchange(trait.last, dormant));
  }
  if (!works(as_sampled)) return false;
  std::ranges::stable_sort(waiting, {}, [](const auto& entry) {
    return std::pair{entry.first->kind > Trait::Kind::high, -entry.second};
  });
  for (const auto& [trait, last] : waiting) {
    trait->last = last;
    if (!works(as_sampled)) trait->last = dormant;
  }
  return true;
}

/// Samples that are all alike leave next to nothing to search, so their traits become hunches.
std::set<std::string> Hypothesis::make_room() {
  std::set<std::string> narrowest = varied_inputs(reading(cautious));
  for (int width = rounded; width <= larger && narrowest.size() < room_for_a_search; ++width) {
    std::set<std::string> wider = varied_inputs(reading(static_cast<Width>(width)));
    if (wider.size() < room_for_a_search || !works(static_cast<Width>(width))) continue;
    for (Trait& trait : findings_.traits) {
      if (trait.last != dormant && trait.last < width) trait = as_hunch(trait);
    }
    return wider;
  }
  return narrowest;
}

/// How often so many of `inputs` as there are samples would all keep a trait.
double Hypothesis::chance_of(const Trait& trait, std::span<const Sample> inputs) const {
  const auto kept = std::ranges::count_if(inputs, [&](const Sample& input) {
    return trait.holds(*Table::of(layout_, {&input, 1}));
  });
  return std::pow(static_cast<double>(kept) / static_cast<double>(inputs.size()),
                  table_->samples());
}

void Hypothesis::follow_hunches() {
  std::set<std::string> texts = make_room();
  add_hunches(*table_, findings_);
  std::vector<Sample> made;
  std::optional<Table> table;
  const std::size_t least_room = std::min(texts.size(), room_for_a_search);
  int tries_left = most_hunches_tried;
  for (Trait& trait : findings_.traits) {
    if (!trait.is_hunch || trait.last != dormant || tries_left == 0) continue;
    if (made.empty()) {
      std::ranges::transform(texts, std::back_inserter(made), split_sample);
      table = Table::of(layout_, made);
    }
    if (!table || trait.holds(*table)) continue;
    if (trait.most_chance < 1 && chance_of(trait, made) > trait.most_chance) continue;
    --tries_left;
    trait.last = cautious;
    std::set<std::string> narrower =
        works(cautious) ? varied_inputs(reading(cautious)) : std::set<std::string>();
    if (narrower.empty() || narrower.size() < least_room) {
      trait.last = dormant;
      continue;
    }
    made.clear();
    texts = std::move(narrower);
  }
}

template <typename Test>
std::string Hypothesis::reading_with(const Test& keeps, const std::vector<Trait>& more) const {
  std::vector<const Trait*> kept;
  for (std::size_t place = 0; place < findings_.traits.size(); ++place) {
    if (keeps(findings_.traits[place], place)) kept.push_back(&findings_.traits[place]);
  }
  for (const Trait& trait : more) kept.push_back(&trait);
  return write_format(*table_, kept, findings_.names);
}

std::string Hypothesis::reading(Width width, const std::vector<Trait>& bounds) const {
  const auto keeps = [&](const Trait& trait, std::size_t) {
    const auto replaces = [&](const Trait& bound) {
      return bound.node == trait.node && bound.kind == trait.kind;
    };
    return trait.last >= width && !(trait.text.empty() && std::ranges::any_of(bounds, replaces));
  };
  return reading_with(keeps, bounds);
}

std::vector<std::string> Hypothesis::stretches(Width width) const {
  using enum Trait::Kind;
  const std::string unstretched = reading(width);
  std::vector<std::string> stretched;
  for (const auto& kinds :
       {std::pair{low, low}, {alphabet, words}, {condition, rule}, {high, high}}) {
    std::string text = reading_with([&](const Trait& trait, std::size_t) {
      const bool is_left_out = kinds.first <= trait.kind && trait.kind <= kinds.second;
      return trait.last >= (is_left_out ? unbounded : width);
    });
    if (text != unstretched && is_read_by(text, samples_->texts.front()))
      stretched.push_back(std::move(text));
  }
  return stretched;
}

std::optional<std::vector<std::size_t>> Hypothesis::broken_by(std::string_view input) const {
  const Sample lines = split_sample(input);
  const std::optional<Table> table = Table::of(layout_, {&lines, 1});
  if (!table) return std::nullopt;
  std::vector<std::size_t> broken;
  for (std::size_t place = 0; place < findings_.traits.size(); ++place) {
    if (!findings_.traits[place].holds(*table)) broken.push_back(place);
  }
  return broken;
}

std::vector<std::size_t> Hypothesis::all_broken_by(std::string_view input) const {
  std::vector<std::size_t> broken = broken_by(input).value_or(std::vector<std::size_t>{});
  const auto is_rule = [](const Trait& trait) { return trait.kind >= Trait::Kind::cells; };
  const auto reads_with = [&](const auto& has_rule) {
    return is_read_by(reading_with([&](const Trait& trait, std::size_t place) {
                        return is_unbroken(trait, place, broken) &&
                               (!is_rule(trait) || has_rule(place));
                      }),
                      input);
  };
  if (reads_with([](std::size_t) { return true; }) ||
      !reads_with([](std::size_t) { return false; }))
    return broken;
  for (std::size_t rule = 0; rule < findings_.traits.size(); ++rule) {
    if (is_rule(findings_.traits[rule]) &&
        !reads_with([rule](std::size_t place) { return place == rule; }))
      broken.push_back(rule);
  }
  return broken;
}

std::string Hypothesis::reading_around(std::string_view input) const {
  const std::vector<std::size_t> broken = all_broken_by(input);
  std::string text = reading_with(
      [&](const Trait& trait, std::size_t place) { return is_unbroken(trait, place, broken); });
  try {
    parse_format(text);
    return text;
  } catch (const FormatError&) {
    return reading(as_sampled);
  }
}

std::vector<std::string> Hypothesis::departures(std::string_view input) const {
  std::vector<std::string> sentences;
  for (const std::size_t place : all_broken_by(input)) {
    const Trait& trait = findings_.traits[place];
    const bool is_constant = trait.text.empty();
    const bool is_of_a_board = trait.kind == Trait::Kind::cells && trait.is_hunch;
    if (trait.broken.empty() || (trait.last <= cautious && !is_constant && !is_of_a_board))
      continue;
    std::string sentence = with_names(trait.broken, findings_.names);
    if (std::ranges::count(sentences, sentence) == 0) sentences.push_back(std::move(sentence));
  }
  return sentences;
}

std::vector<std::string> Hypothesis::inputs(Width width, int count,
                                            const std::vector<Trait>& bounds) const {
  constexpr std::size_t long_input = 600;
  std::vector<std::string> made;
  try {
    const std::vector<Scenario> scenarios =
        plain_generator(parse_format(reading(width, bounds)), {}).scenarios;
    const Scenario& scenario = *std::ranges::find(scenarios, "random", &Scenario::name);
    Random random(width);
    Size most = 24;
    for (int turn = 0; turn < 2 * count && std::ssize(made) < count; ++turn) {
      const Size size = random.between(most / 4, most);
      std::string input = scenario.make(random, size);
      most = input.size() > long_input ? size / 2 : std::min(most + 3, 45);
      if (std::ranges::count(made, input) == 0) made.push_back(std::move(input));
    }
  } catch (const FormatError&) {
    return {};
  } catch (const NoLegalInput&) {
    return {};
  }
  return made;
}

bool Hypothesis::works(Width width) const {
  constexpr std::size_t enough_bytes = 200'000;
  try {
    const FormatPtr format = parse_format(reading(width));
    std::size_t bytes = 0;
    for (const std::string& text : samples_->texts) {
      if (bytes > enough_bytes) break;
      read_document(format, text);
      bytes += text.size();
    }
  } catch (const FormatError&) {
    return false;
  } catch (const IllegalInput&) {
    return false;
  }
  return !inputs(width, 1).empty();
}

}  // namespace gauntlet::infer
