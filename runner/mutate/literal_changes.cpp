#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/format.h>

#include "runner/mutate/change_list.hpp"

namespace gauntlet {
namespace {

constexpr std::int64_t largest_to_scale = 100'000'000'000'000'000;

void change_number(ChangeList& list, std::size_t token) {
  const std::string_view text = list.parsed.word(token);
  std::int64_t value = 0;
  const std::string_view suffix =
      text.substr(std::from_chars(text.data(), text.data() + text.size(), value).ptr - text.data());
  const auto put = [&](Rarity rarity, std::int64_t other) {
    list.replace(rarity, token, fmt::format("{}{}", other, suffix));
  };
  if (suffix.size() < text.size() && !suffix.starts_with('x') && value < largest_to_scale) {
    for (const std::int64_t other : {value + 1, value - 1, std::int64_t{0}}) {
      put(Rarity::common, other);
    }
    if (value >= 9) put(Rarity::common, value * 10);
    for (const std::int64_t other : {value + 2, value - 2, value * 2, value / 2, value / 10, -value,
                                     value * 10, std::int64_t{1}, std::int64_t{-1}}) {
      put(Rarity::uncommon, other);
    }
    for (std::int64_t step = 3; step <= 12; ++step) {
      put(Rarity::rare, value + step);
      put(Rarity::rare, value - step);
    }
    if (suffix.empty()) list.replace(Rarity::uncommon, token, fmt::format("{}.0", value));
  }
  // A first value for a minimum or a maximum.
  if (list.parsed.is(token - 1, "= -") || value >= 99) {
    for (const char* far : {"1000000000", "-1000000000", "2147483647", "1e18"}) {
      list.replace(Rarity::uncommon, token, far);
    }
  }
  if (list.wants(Rarity::common)) return;
  for (const auto& others : {list.literals_near(token, SourceToken::Kind::number),
                             list.known.numbers, list.operands_near({token, token + 1})}) {
    for (const std::string& other : others) list.replace(Rarity::uncommon, token, other);
  }
}

bool needs_no_escape(char letter) {
  return std::isprint(static_cast<unsigned char>(letter)) != 0 &&
         std::string_view("\\'\"`%").find(letter) == std::string_view::npos;
}

/// Makes literals like the one at `token`, with other text between the quotes.
class TextChanger {
 public:
  TextChanger(ChangeList& list, std::size_t token)
      : list_(list), token_(token), content_(list.parsed.tokens[token].content()) {}

  void change_character() {
    if (content_.size() != 1) return;
    for (const int step : {-1, 1}) {
      const auto near = static_cast<char>(content_[0] + step);
      if (needs_no_escape(near)) put(Rarity::common, {near});
    }
    for (const char letter : list_.known.characters) {
      if (needs_no_escape(letter)) put(Rarity::uncommon, {letter});
    }
  }

  void change_string() {
    const std::vector<std::string_view> conversions = conversions_in(content_);
    for (const std::string_view conversion : conversions) change_conversion(conversion);
    const std::string_view words = content_.substr(0, content_.rfind("\\n"));
    const std::string ending(content_.substr(words.size()));
    if (conversions.empty()) {
      put(Rarity::uncommon, "");
      for (const std::string& phrase : list_.known.phrases) {
        if (std::all_of(phrase.begin(), phrase.end(), needs_no_escape)) {
          put(Rarity::common, phrase + ending);
        }
      }
    } else {
      // Only the values, without the words around them.
      std::string bare;
      for (const std::string_view one : conversions) bare.append(bare.empty() ? "" : " ") += one;
      put(Rarity::uncommon, bare + ending);
      put(Rarity::uncommon, " " + std::string(content_));
    }
    change_letters();
    const std::string tight(words.substr(0, words.find_last_not_of(' ') + 1));
    for (const char* end : {"", " ", "\\n"}) put(Rarity::uncommon, tight + end);
  }

 private:
  void put(Rarity rarity, const std::string& content) {
    std::string literal(list_.parsed.word(token_));
    literal.replace(content_.data() - list_.parsed.word(token_).data(), content_.size(), content);
    list_.replace(rarity, token_, literal);
  }

  /// A slip of the finger: one character too many, or a `%` left out.
  void change_letters() {
    constexpr std::size_t longest_text = 40;
    for (std::size_t at = 0; at < content_.size() && content_.size() <= longest_text; ++at) {
      const std::string before(content_.substr(0, at));
      if (content_[at] == '\\') {
        put(Rarity::uncommon,
            before + std::string(content_.substr(std::min(++at + 1, content_.size()))));
      } else if (needs_no_escape(content_[at]) && !is_in_conversion(at)) {
        put(Rarity::uncommon, before + std::string(content_.substr(at + 1)));
        if (std::string_view("dsc").find(content_[at]) != std::string_view::npos &&
            list_.idioms.syntax.directives) {
          put(Rarity::uncommon, before + '%' + std::string(content_.substr(at)));
        }
      }
    }
  }

  bool is_in_conversion(std::size_t at) const {
    return std::ranges::any_of(conversions_in(content_), [&](std::string_view one) {
      return one.data() <= &content_[at] && &content_[at] < one.data() + one.size();
    });
  }

  void change_conversion(std::string_view conversion) {
    const auto with = [&](std::string_view other) {
      put(Rarity::uncommon, std::string(content_).replace(conversion.data() - content_.data(),
                                                          conversion.size(), other));
    };
    with("");
    if (conversion.ends_with('f')) {
      with("%lf");
      for (int places = 0; places <= 12; ++places) with(fmt::format("%.{}f", places));
    } else {
      for (const char* other : {"%d", "%lld", "%llu", "%02d", "%c", "%s", "%.0f"}) with(other);
    }
  }

  ChangeList& list_;
  std::size_t token_;
  std::string_view content_;
};

}  // namespace

std::vector<std::string_view> conversions_in(std::string_view literal) {
  std::vector<std::string_view> conversions;
  for (auto at = literal.find('%'); at != std::string_view::npos; at = literal.find('%', at)) {
    const std::size_t last = literal.find_first_not_of("0123456789.+-*lLhzI", at + 1);
    if (last == std::string_view::npos) break;
    if (literal[last] != '%') conversions.push_back(literal.substr(at, last + 1 - at));
    at = last + 1;
  }
  return conversions;
}

void add_literal_changes(ChangeList& list, std::size_t token) {
  const SourceToken::Kind kind = list.parsed.tokens[token].kind;
  if (kind == SourceToken::Kind::number) return change_number(list, token);
  if (kind != SourceToken::Kind::string && kind != SourceToken::Kind::character) return;
  TextChanger changer(list, token);
  if (kind == SourceToken::Kind::character || list.idioms.syntax.single_quoted_text) {
    changer.change_character();
  }
  if (kind == SourceToken::Kind::string) changer.change_string();
  const std::size_t values = conversions_in(list.parsed.word(token)).size();
  for (const std::string& other : list.literals_near(token, kind)) {
    if (values == 0 && conversions_in(other).empty()) list.replace(Rarity::common, token, other);
  }
}

}  // namespace gauntlet
