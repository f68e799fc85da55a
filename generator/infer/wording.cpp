#include "generator/infer/wording.hpp"

#include <algorithm>
#include <cctype>

#include "generator/infer/page.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

// clang-format off
const Pairs& notation() {
  static const Pairs pairs{
      {"\\left", ""}, {"\\right", ""}, {"\\leqslant", "<="}, {"\\leqq", "<="}, {"\\leq", "<="},
      {"\\le", "<="}, {"\\geqslant", ">="}, {"\\geq", ">="}, {"\\ge", ">="}, {"\\neq", "!="},
      {"\\ne", "!="}, {"\\lt", "<"}, {"\\gt", ">"}, {"\\cdots", "…"}, {"\\cdot", "*"},
      {"\\times", "*"}, {"\\min", "min"}, {"\\max", "max"}, {"\\lvert", "|"}, {"\\rvert", "|"},
      {"\\vert", "|"}, {"\\sum", " sum of "}, {"\\dfrac", "\\frac"}, {"{,}", ","}, {"\\,", " "},
      {"\\;", " "}, {"\\!", ""}, {"\\ ", " "}, {"\\(", "$"}, {"\\)", "$"}, {"$$$", "$"},
      {"$$", "$"}, {"\\item", "\n"}, {"\\\\", "\n"}, {"\n- ", "\n"}, {"\n* ", "\n"}, {"**", "^"},
      {"`", "$"}, {"≤", "<="}, {"≦", "<="}, {"⩽", "<="}, {"=<", "<="}, {"≥", ">="}, {"≧", ">="},
      {"≠", "!="}, {"＜", "<"}, {"×", "*"}, {"·", "*"}, {"⋅", "*"}, {"∗", "*"}, {"−", "-"},
      {"–", "-"}, {"∣", "|"}, {"∑", " sum of "}, {"Σ", " sum of "}, {"…", " "}, {"...", " "},
      {"..", " to "},
      {"\u2009", " "}, {"\u200a", " "}, {"\u202f", " "}, {"\u00a0", " "}, {"\u200b", ""},
      {"ᵢ", "_i"}, {"⁰", "^^0"}, {"¹", "^^1"}, {"²", "^^2"}, {"³", "^^3"}, {"⁴", "^^4"},
      {"⁵", "^^5"}, {"⁶", "^^6"}, {"⁷", "^^7"}, {"⁸", "^^8"}, {"⁹", "^^9"}};
  return pairs;
}

/// A phrase that ends in `<` bounds by the number before it, and any other by the number after it.
const Pairs& phrases() {
  static const Pairs pairs{
      {"less than or equal to", " @most "}, {"smaller than or equal to", " @most "},
      {"greater than or equal to", " @least "}, {"not less than", " @least "},
      {"no less than", " @least "}, {"at least", " @least "}, {"at most", " @most "},
      {"not greater than", " @most "}, {"no greater than", " @most "},
      {"not larger than", " @most "}, {"no larger than", " @most "}, {"no more than", " @most "},
      {"not more than", " @most "}, {"no longer than", " @length @most "},
      {"not exceeding", " @most "}, {"not exceed", " @most "}, {"n't exceed", " @most "},
      {"never exceeds", " @most "}, {"up to", " @most "}, {"less than", " @below "},
      {"smaller than", " @below "}, {"fewer than", " @below "}, {"greater than", " @above "},
      {"between", " @from "}, {"from", " @from "}, {"in the range", " @from "},
      {"non-negative", " @natural "}, {"nonnegative", " @natural "}, {"positive", " @positive "},
      {"sum of the lengths of", " @length @sum "}, {"sum of lengths of", " @length @sum "},
      {"total length of", " @length @sum "},
      {"absolute value", " @length "}, {"length of", " @length "}, {"sum of", " @sum "},
      {"보다 작거나 같", " @most< "}, {"보다 같거나 작", " @most< "}, {"보다 크지 않", " @most< "},
      {"보다 크거나 같", " @least< "}, {"보다 같거나 크", " @least< "}, {"보다 작지 않", " @least< "},
      {"보다 작", " @below< "}, {"보다 크", " @above< "}, {"보다 큰", " @above< "},
      {"이하", " @most< "}, {"이상", " @least< "}, {"미만", " @below< "}, {"이내", " @most< "},
      {"을 넘지", " @most< "}, {"를 넘지", " @most< "}, {"최대 ", " @most "}, {"최소 ", " @least "},
      {"자연수", " @positive "}, {"양의 정수", " @positive "}, {"음이 아닌", " @natural "},
      {"절댓값", " @length "}, {"절대값", " @length "}, {"길이", " @length "},
      {"의 합", " @sum< "}, {"의 총합", " @sum< "}};
  return pairs;
}
// clang-format on

bool is_letter(char byte) { return std::isalpha(static_cast<unsigned char>(byte)) != 0; }

class Tokeniser {
 public:
  explicit Tokeniser(std::string_view text) : rest_(text) {}

  std::vector<Token> run() {
    while (!rest_.empty()) {
      const char first = rest_.front();
      if (first == '$' || first == ' ' || first == '\t' || first == '~') {
        in_math_ ^= first == '$';
        joined_ &= first == '$';
        rest_.remove_prefix(1);
      } else if (first == '\\') {
        rest_.remove_prefix(1);
        if (take_while(is_letter) == "frac") add(Token::Kind::symbol, "frac");
      } else if (is_digit(first)) {
        take_number();
      } else if (is_letter(first)) {
        take_name();
      } else if (first == '@') {
        add(Token::Kind::phrase, take_while([](char byte) { return byte != ' '; }));
      } else if (first < 0 || first > '~') {
        add(Token::Kind::word, take_while([](char byte) { return byte < 0 || byte > '~'; }));
      } else {
        take_symbol();
      }
    }
    add(Token::Kind::stop, "");
    return std::move(tokens_);
  }

 private:
  template <typename Test>
  std::string take_while(const Test& test) {
    return take(std::find_if_not(rest_.begin(), rest_.end(), test) - rest_.begin());
  }

  std::string take(std::size_t bytes) {
    std::string taken(rest_.substr(0, bytes));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void add(Token::Kind kind, std::string text, std::string subscript = "") {
    tokens_.push_back({kind, std::move(text), std::move(subscript), joined_, in_math_});
    joined_ = true;
  }

  bool sees_thousands() const {
    const std::size_t end = std::min(rest_.find_first_not_of("0123456789", 1), rest_.size());
    return end == 4 && (rest_[0] == ',' || rest_[0] == '\'' || rest_.starts_with(" 000"));
  }

  void take_number() {
    std::string digits = take_while(is_digit);
    while (sees_thousands()) digits += take(4).substr(1);
    while (rest_.size() > 1 && (rest_[0] == '.' || rest_[0] == 'e') && is_digit(rest_[1])) {
      digits += take(1);
      digits += take_while(is_digit);
    }
    for (const auto& [word, zeros] : Pairs{{"만", "e4"},
                                           {"억", "e8"},
                                           {"천만", "e7"},
                                           {"천", "e3"},
                                           {" million", "e6"},
                                           {" billion", "e9"}}) {
      if (!rest_.starts_with(word)) continue;
      take(word.size());
      digits += zeros;
    }
    add(Token::Kind::number, digits);
    // Raised digits are one exponent.
    std::string raised;
    while (rest_.starts_with("^^") && rest_.size() > 2) raised += take(3).substr(2);
    if (raised.empty()) return;
    add(Token::Kind::symbol, "^");
    add(Token::Kind::number, raised);
  }

  void take_name() {
    std::string name = take_while(is_letter);
    std::string subscript = name.size() == 1 ? take_while(is_digit) : "";
    while (rest_.starts_with('_') || (rest_.starts_with('[') && name.size() <= 4)) {
      const std::size_t end = rest_.find_first_of("}]\n");
      const bool is_bracketed = rest_.starts_with('[') || rest_.starts_with("_{");
      if (is_bracketed && end < 16) {
        subscript += rewritten(take(end + 1), {{"_{", ""}, {"}", ""}, {"[", ""}, {"]", ""}});
      } else {
        take(1);
        subscript += take_while([](char byte) { return is_letter(byte) || is_digit(byte); });
      }
    }
    // A browser copies a_i as "ai".
    if (subscript.empty() && name.size() >= 2 && name != "min" && name != "max" &&
        (name.substr(1) == "i" || name.substr(1) == "j" || name.substr(1) == "ij")) {
      subscript = name.substr(1);
      name.resize(1);
    }
    add(Token::Kind::name, name, subscript);
  }

  void take_symbol() {
    const bool is_pair =
        rest_.starts_with("<=") || rest_.starts_with(">=") || rest_.starts_with("!=");
    const std::string symbol = take(is_pair ? 2 : 1);
    if (symbol == "\n") in_math_ = false;
    add(symbol == "\n" || symbol == "." ? Token::Kind::stop : Token::Kind::symbol, symbol);
  }

  std::string_view rest_;
  std::vector<Token> tokens_;
  bool joined_ = false;
  bool in_math_ = false;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  const std::string plain = rewritten("\n" + std::string(text), notation());
  return Tokeniser(rewritten(plain, phrases())).run();
}

}  // namespace gauntlet::infer
