#include "reference/format/lookahead.hpp"

#include <algorithm>
#include <cctype>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view gaps = " \t";

/// Moves `line` on to its next word, and gives that.
std::string_view word_ahead(std::string_view& line) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(gaps)));
  return line.substr(0, line.find_first_of(gaps));
}

bool has_same_words(std::string_view one, std::string_view other) {
  while (true) {
    const std::string_view word = word_ahead(one);
    if (word != word_ahead(other)) return false;
    if (word.empty()) return true;
    one.remove_prefix(word.size());
    other.remove_prefix(word.size());
  }
}

bool could_be(const Field& field, std::string_view word) {
  if (word.empty()) return false;
  if (field.kind == Field::Kind::word) {
    return std::ranges::any_of(field.words,
                               [&](const auto& known) { return equal_ignoring_case(known, word); });
  }
  if (field.kind == Field::Kind::character) {
    return word.find_first_not_of(field.alphabet) == std::string_view::npos;
  }
  const std::optional<Wide> value = parse_number(word, field.places).value;
  return value && field.extent.contains(*value);
}

constexpr std::size_t all_parts = SIZE_MAX;

/// How many parts of an alternative fit `line`. It looks no further than the first list.
std::size_t parts_that_fit(const Format& format, const std::vector<Step>& steps,
                           std::string_view line) {
  std::size_t parts = 0;
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    if (step->kind == Step::Kind::join) continue;
    std::string_view word = word_ahead(line);
    if (step->kind == Step::Kind::end_of_line) return word.empty() ? all_parts : parts;
    if (step->kind == Step::Kind::text) {
      const std::string& text = format.texts[step->id];
      if (step[1].kind == Step::Kind::join) word = word.substr(0, text.size());
      if (word != text) return parts;
    } else {
      const Sequence* run =
          step->kind == Step::Kind::sequence ? &format.sequences[step->id] : nullptr;
      if (run != nullptr && (run->kind != Sequence::Kind::string || run->fewest_items == 0)) break;
      const Field& field = format.fields[run != nullptr ? run->steps[0].id : step->id];
      if (!field.is_written()) continue;
      if (field.holds_spaces() || (run != nullptr && field.is_joined)) break;
      if (field.is_joined) word = word.substr(0, joined_size(field, word));
      if (!could_be(field, word)) return parts;
    }
    line.remove_prefix(word.size());
    ++parts;
  }
  return all_parts;
}

bool has_another_round(const Format& format, const Sequence& repeat, Tokens& tokens) {
  const Step& first = repeat.steps.front();
  const Field* length = first.kind == Step::Kind::field ? &format.fields[first.id] : nullptr;
  const bool is_string = length != nullptr && length->kind == Field::Kind::length;
  const bool is_array = length != nullptr && length->kind == Field::Kind::count;
  // A blank line is skipped only where it can be neither a round nor the sentinel.
  const bool keeps_empty =
      ((is_string || is_array) && length->extent.low == 0) || repeat.ending == "";
  const bool keeps_spaces = keeps_empty || (is_string && length[1].holds_spaces());
  if (keeps_spaces) tokens.peek_text(!keeps_empty);
  if (keeps_spaces ? tokens.at_end() : tokens.rest_is_blank()) return false;
  return !repeat.ending || !has_same_words(tokens.next_line(!keeps_spaces), *repeat.ending);
}

}  // namespace

ParsedNumber parse_number(std::string_view word, int places) {
  const bool negative = word.front() == '-';
  const bool plus = word.front() == '+';
  if (negative || plus) word.remove_prefix(1);
  const auto shifted = [](Wide value, int digit) {
    return value >> 64 == 0 ? value * 10 + digit : value;
  };

  Wide value = 0;
  std::size_t at = 0;
  for (; at < word.size() && is_digit(word[at]); ++at) value = shifted(value, word[at] - '0');
  const std::size_t whole_digits = at;
  if (places > 0 && at < word.size() && word[at] == '.') {
    for (++at; at < word.size() && is_digit(word[at]); ++at, --places) {
      if (places > 0) value = shifted(value, word[at] - '0');
      if (places <= 0 && word[at] != '0') return {};
    }
  }
  if (at < word.size() || (whole_digits == 0 && word.size() < 2)) return {};
  for (; places > 0; --places) value = shifted(value, 0);
  return {negative ? -value : value,
          plus || (negative && value == 0) || (whole_digits > 1 && word.front() == '0')};
}

std::size_t joined_size(const Field& field, std::string_view word) {
  std::size_t size = 0;
  for (const std::string& known : field.words) {
    if (word.starts_with(known)) size = std::max(size, known.size());
  }
  if (field.kind == Field::Kind::number) {
    const auto after_digits = [&](std::size_t at) {
      while (at < word.size() && is_digit(word[at])) ++at;
      return at;
    };
    if (field.digits > 0) word = word.substr(0, field.digits);
    size = after_digits(word.starts_with('-') ? 1 : 0);
    if (field.places > 0 && word.substr(size).starts_with('.')) size = after_digits(size + 1);
  }
  return size == 0 ? std::string_view::npos : size;
}

std::string_view spaced_string(const Format& format, const Field& string, std::string_view rest) {
  if (string.is_joined) rest = rest.substr(0, rest.find_first_not_of(string.alphabet));
  const auto space = static_cast<std::int64_t>(string.alphabet.find(' '));
  const auto keeps_space_from_end = [&](const Constraint& rule) {
    return rule.kind == Constraint::Kind::position && rule.high.value == -1 && !rule.lists(space);
  };
  if (std::ranges::any_of(format.sequences[string.sequence].constraints, keeps_space_from_end)) {
    rest = rest.substr(0, rest.find_last_not_of(gaps) + 1);
  }
  return rest;
}

bool has_another_item(const Format& format, const Sequence& run, std::int64_t items,
                      Tokens& tokens) {
  if (run.kind == Sequence::Kind::repeat) return has_another_round(format, run, tokens);
  if (tokens.line_is_spent() && (items > 0 || run.fewest_items == 0)) return false;
  const std::string_view word = tokens.peek();
  const auto separator = std::ranges::find(run.separator, Step::Kind::text, &Step::kind);
  if (items > 0 && separator != run.separator.end())
    return word.starts_with(format.texts[separator->id]);
  if (!run.ending) return !word.empty();
  // More may touch an ending such as "]", but an ending such as "-1" also starts a value.
  const bool is_whole = std::isalnum(static_cast<unsigned char>(run.ending->back())) != 0;
  return is_whole ? word != *run.ending : !word.starts_with(*run.ending);
}

std::optional<std::int64_t> alternative_for(const Format& format, const Field& choice,
                                            std::string_view line) {
  const auto id = static_cast<FieldId>(&choice - format.fields.data());
  const std::vector<Step>& steps = format.sequences[choice.sequence].steps;
  const auto first = 1 + std::ranges::find_if(steps, [&](const Step& step) {
                       return step.kind == Step::Kind::field && step.id == id;
                     });
  std::optional<std::int64_t> best;
  std::size_t most_parts = 0;
  for (std::int64_t option = 0; option <= choice.extent.high && most_parts != all_parts; ++option) {
    const std::size_t parts =
        parts_that_fit(format, format.sequences[first[option].id].steps, line);
    if (parts > most_parts) best = option;
    most_parts = std::max(most_parts, parts);
  }
  return best;
}

}  // namespace gauntlet
