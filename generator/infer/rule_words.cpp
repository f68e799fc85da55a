#include "generator/infer/rule_words.hpp"

#include <algorithm>
#include <initializer_list>

#include "generator/infer/page.hpp"
#include "generator/infer/sample.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

enum class Sense : std::uint8_t {
  names,   ///< The word names the rule.
  hints,   ///< It may, or may mean something else.
  breaks,  ///< It names what the rule forbids, as "self-loop" does.
};

struct RuleWord {
  std::string_view word;
  std::string_view rule;
  Sense sense = Sense::names;
};

const std::vector<RuleWord>& rule_words() {
  using enum Sense;
  // clang-format off
  static const std::vector<RuleWord> words{
      {"distinct", "distinct"}, {"pairwise different", "distinct"}, {"all different", "distinct"},
      {"different", "distinct", hints}, {"unique", "distinct", hints}, {"no two", "distinct", hints},
      {"duplicate", "distinct", breaks}, {"서로 다", "distinct"}, {"모두 다", "distinct"},
      {"중복", "distinct", breaks}, {"같은 경우는 없", "distinct"}, {") != (", "distinct"},
      {"permutation", "permutation"}, {"순열", "permutation"},
      {"sorted", "sorted"}, {"increasing", "sorted"}, {"decreasing", "sorted"},
      {"ascending", "sorted"}, {"descending", "sorted"}, {"오름차순", "sorted"},
      {"내림차순", "sorted"}, {"정렬되", "sorted"}, {"정렬된", "sorted"},
      {"strictly increasing", "distinct"}, {"strictly decreasing", "distinct"},
      {"tree", "tree"}, {"트리", "tree"},
      {"is connected", "connected"}, {"connected graph", "connected"},
      {"connected", "connected", hints}, {"reachable", "connected", hints},
      {"disconnected", "connected", breaks}, {"연결 그래프", "connected"},
      {"연결되어 있", "connected", hints},
      {"simple", "simple"}, {") != (", "simple"}, {"at most one", "simple", hints},
      {"한 번만", "simple", hints}, {"multiple edges", "simple", breaks},
      {"multi-edge", "simple", breaks}, {"parallel edges", "simple", breaks},
      {"self-loop", "simple", breaks}, {"self loop", "simple", breaks},
      {"acyclic", "acyclic"}, {"cycle", "acyclic", breaks}, {"사이클", "acyclic", breaks},
      {"even integer", "even"}, {"even number", "even"}, {"is even", "even"}, {"짝수", "even"},
      {"odd integer", "odd"}, {"odd number", "odd"}, {"is odd", "odd"}, {"홀수", "odd"},
      {"symmetric", "symmetric"}, {"대칭", "symmetric"},
      {"exactly one", "once", hints}, {"하나만", "once", hints},
      {"정확히 하나", "once", hints}, {"유일", "once", hints},
      {"test case", "cases"}, {"테스트 케이스", "cases"}};
  // clang-format on
  return words;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return text.find(word) != text.npos; });
}

/// What stands between any two of `ends`.
std::vector<std::string> pieces_of(std::string_view text,
                                   std::initializer_list<std::string_view> ends) {
  std::vector<std::pair<std::string_view, std::string_view>> breaks;
  for (const std::string_view end : ends) breaks.emplace_back(end, "\n");
  const std::string broken = rewritten(text, breaks);
  std::vector<std::string> pieces;
  for (const Line& line : split_sample(broken)) pieces.emplace_back(line.text);
  return pieces;
}

/// Just past the last of `words` in `text`, or 0.
std::size_t end_of_last(std::string_view text, std::initializer_list<std::string_view> words) {
  std::size_t end = 0;
  for (const std::string_view word : words) {
    if (const std::size_t at = text.rfind(word); at != text.npos)
      end = std::max(end, at + word.size());
  }
  return end;
}

/// English says "not" and "may" before a word, where the nearer counts, and Korean after it.
Stance stance_of(const RuleWord& word, std::string_view before, std::string_view after) {
  const std::size_t opened = end_of_last(before, {" may ", " might ", " can ", "possibly"});
  const std::size_t denied =
      end_of_last(before, {" no ", " not ", "n't ", "without", "neither", "never"});
  const bool is_open =
      opened > denied || has_any(after, {"allowed", "possible", "수도 있", "수 있"});
  if (word.sense == Sense::breaks) {
    if (denied > opened || has_any(after, {"않", "없", "not allowed"})) return Stance::required;
    return is_open ? Stance::waived : Stance::silent;
  }
  const std::size_t own = end_of_last(before, {" and"});
  if (end_of_last(before, {"necessarily", "may not", "might not", "need not", "not guaranteed",
                           "not always"}) > own ||
      has_any(after, {"않을 수", "아닐 수", "필요는 없", "보장되지 않"})) {
    return Stance::waived;
  }
  const bool is_sure =
      word.sense == Sense::names && denied <= own && !has_any(after, {"수도 있", "수 있"});
  return is_sure ? Stance::required : Stance::hinted;
}

}  // namespace

Stances stances_in(std::string_view text) {
  const std::string plain =
      rewritten(lower_case(text), {{"≠", "!="}, {"\\neq", "!="}, {"\\ne", "!="}, {"$", ""}});
  Stances stances;
  for (const std::string& piece : pieces_of(plain, {". ", "; ", " but ", ", and ", "지만 "})) {
    const std::string clause = " " + piece;
    for (const RuleWord& word : rule_words()) {
      const std::size_t at = clause.find(word.word);
      if (at == std::string::npos) continue;
      Stance& known = stances[std::string(word.rule)];
      known = std::max(known,
                       stance_of(word, clause.substr(0, at), clause.substr(at + word.word.size())));
    }
  }
  return stances;
}

std::vector<std::string> unread_promises(std::string_view text) {
  constexpr std::size_t most_promises = 3;
  constexpr std::size_t longest = 200;
  std::vector<std::string> promises;
  for (const std::string& sentence : pieces_of(text, {". "})) {
    const std::string lowered = lower_case(sentence);
    const auto is_read = [](const auto& entry) { return entry.second == Stance::required; };
    if (promises.size() < most_promises &&
        has_any(lowered, {"guarantee", "may assume", "can assume", "보장", "경우만", "항상"}) &&
        !has_any(lowered, {"sum of", "의 합", "의 총합"}) &&
        std::ranges::none_of(stances_in(sentence), is_read)) {
      promises.push_back(printable_line(sentence, longest));
    }
  }
  return promises;
}

std::string alphabet_called_for(std::string_view text) {
  const std::string lowered = rewritten(lower_case(text), {{"-", ""}, {" ", ""}});
  std::string alphabet;
  if (has_any(lowered, {"lowercase", "smallletters", "소문자"})) alphabet += "a-z";
  if (has_any(lowered, {"uppercase", "capital", "대문자", "대소문자"})) alphabet += "A-Z";
  if (has_any(lowered, {"digits", "숫자"})) alphabet += "0-9";
  return alphabet;
}

}  // namespace gauntlet::infer
