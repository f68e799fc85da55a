#include "generator/infer/statement.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "generator/infer/page.hpp"
#include "generator/infer/term_reader.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

using TokenKind = Token::Kind;

/// Reads chains such as `1 ≤ l ≤ r ≤ N`, and sentences such as "N is at most 100".
class StatementReader : TermReader {
 public:
  StatementReader(std::vector<Token> tokens, Statement& statement)
      : TermReader(std::move(tokens), statement.notes), statement_(statement) {
    for (const Token& token : tokens_) {
      if (token.subscript.empty() || is_digit(token.subscript[0])) continue;
      indexed_.insert(token.text);
      if (token.subscript.find_first_of("ijk") != std::string::npos) {
        indexes_.insert(token.subscript.substr(token.subscript.find_first_of("ijk"), 1));
      }
    }
    for (const Token& token : tokens_) {
      // An array is written a_1, a_2 ... a_n, but k is then no index.
      if (token.subscript == "k" && indexed_.contains(token.text)) indexes_.erase("k");
    }
  }

  /// Names count as mentions, and sentences as claims, only before the token `described`.
  void run(std::size_t described) {
    while (at_ + 1 < tokens_.size()) {
      const std::size_t start = at_;
      const bool is_described = start < described;
      if (is_described && is_variable(peek())) mention();
      if (read_chain(is_described)) continue;
      at_ = start;
      if (is_described && read_phrase()) continue;
      at_ = start;
      if (peek().kind == TokenKind::stop) sentence_ = {.number = sentence_.number + 1};
      ++at_;
    }
  }

 private:
  /// What the sentence so far speaks of.
  struct Sentence {
    std::size_t number = 0;
    std::optional<std::size_t> count;
    bool counts_lines = false;
    std::vector<std::size_t> subjects;
    std::size_t last_mention = 0;
    bool is_of_length = false;
    bool is_of_sum = false;
    std::vector<Term> summed;          ///< What follows each "the sum of".
    std::optional<long double> least;  ///< For the names that come next.
  };

  bool is_variable(const Token& token) const {
    if (token.kind != TokenKind::name || indexes_.contains(token.text)) return false;
    if (!token.subscript.empty()) return true;
    if (token.text.size() > 1) return false;
    const bool is_a_word = (token.text == "a" || token.text == "A" || token.text == "I") &&
                           peek(1).kind == TokenKind::name && peek(1).text != "and";
    const bool is_an_ending = token.is_joined && at_ > 0 && tokens_[at_ - 1].text == "'";
    return token.is_in_math || !(is_a_word || is_an_ending || token.text == "i");
  }

  std::size_t variable_of(const Token& token) override {
    const bool is_indexed = !token.subscript.empty() && indexed_.contains(token.text);
    const std::string name = is_indexed ? token.text : token.text + token.subscript;
    std::vector<Variable>& all = statement_.variables;
    auto found = std::ranges::find(all, name, &Variable::name);
    if (found == all.end()) found = all.insert(all.end(), {name});
    found->is_indexed |= is_indexed;
    return found - all.begin();
  }

  void place(std::size_t index, std::size_t token) {
    Variable& variable = statement_.variables[index];
    if (variable.place != SIZE_MAX) return;
    variable.place = token;
    variable.sentence = sentence_.number;
    variable.counted_by = sentence_.count;
    variable.is_in_rows = sentence_.counts_lines;
  }

  /// Set if the name here is a count, as in "N distinct integers" and "N개의 줄". The sentence is
  /// then about what it counts.
  std::optional<bool> counts_lines() const {
    static const std::set<std::string_view> verbs{
        "is",         "are",       "does",      "denotes", "means",  "has", "and",  "will",
        "which",      "that",      "must",      "can",     "the",    "of",  "in",   "on",
        "represents", "indicates", "satisfies", "over",    "across", "for", "among"};
    if (peek(1).kind == TokenKind::word) {
      if (!peek(1).text.starts_with("개") && !peek(1).text.starts_with("줄")) return std::nullopt;
      return peek(1).text.starts_with("줄") || peek(2).text.starts_with("줄");
    }
    for (std::size_t ahead = 1; ahead <= 4; ++ahead) {
      const Token& next = peek(ahead);
      const bool is_adjective =
          next.text == "@positive" || next.text == "@natural" || (next.text == "-" && ahead > 1);
      if (!is_adjective && (next.kind != TokenKind::name || verbs.contains(next.text))) break;
      if (next.text.size() > 3 && next.text.ends_with('s'))
        return next.text == "lines" || next.text == "rows";
    }
    return std::nullopt;
  }

  /// `a_N` says that N counts the list.
  void note_last_item(const Token& token) {
    std::vector<Variable>& all = statement_.variables;
    const auto count = std::ranges::find(all, token.subscript, &Variable::name);
    if (token.subscript.empty() || count == all.end() || indexes_.contains(token.subscript)) return;
    count->counts = true;
    const std::size_t counted_by = count - all.begin();
    all[variable_of(token)].counted_by = counted_by;
  }

  void mention() {
    const std::size_t variable = variable_of(peek());
    // An adjective goes only with the names right after it.
    if (!sentence_.subjects.empty() && at_ > sentence_.last_mention + 3) sentence_.least.reset();
    place(variable, at_);
    note_last_item(peek());
    if (const std::optional<bool> lines = counts_lines()) {
      statement_.variables[variable].counts = true;
      sentence_.count = variable;
      sentence_.counts_lines = *lines;
      return sentence_.subjects.clear();
    }
    if (at_ > sentence_.last_mention + 3) sentence_.subjects.clear();
    sentence_.subjects.push_back(variable);
    sentence_.last_mention = at_;
    if (sentence_.least)
      bound_subjects("@least", {.value = *sentence_.least}, Claim::Source::adjective);
  }

  /// Terms between commas, as `u, v` is in `1 ≤ u, v ≤ N`.
  std::vector<Term> group(std::size_t groups_before) {
    std::vector<Term> terms;
    for (std::size_t end = at_;; end = at_) {
      const bool goes_on = terms.empty() || (groups_before < 2 && take(",") &&
                                             terms.back().kind == Term::Kind::variable);
      const bool is_summed = goes_on && take("@sum");
      std::optional<Term> term = goes_on && terms.size() < 12 ? take_term() : std::nullopt;
      if (!term || (!terms.empty() && term->kind != Term::Kind::variable)) return at_ = end, terms;
      term->summed = is_summed;
      terms.push_back(*std::move(term));
    }
  }

  bool read_chain(bool is_described) {
    const std::size_t start = at_;
    const std::size_t known = statement_.variables.size();
    std::vector<std::vector<Term>> groups{group(0)};
    std::vector<std::string> signs;
    while (!groups.back().empty() && groups.size() < 12) {
      const std::string sign = peek().text;
      if (sign != "<=" && sign != "<" && sign != ">=" && sign != ">" && sign != "!=") break;
      ++at_;
      signs.push_back(sign);
      groups.push_back(group(groups.size()));
    }
    if (groups.back().empty()) groups.pop_back();
    if (groups.size() < 2) {
      statement_.variables.resize(known);
      return false;
    }
    for (std::size_t first = 0; first < groups.size(); ++first) {
      bool is_strict = false;
      for (std::size_t last = first + 1; last < groups.size(); ++last) {
        const std::string& sign = signs[last - 1];
        if (last > first + 1 && (sign[0] != signs[first][0] || sign == "!=")) break;
        is_strict |= sign.size() == 1;
        using enum Claim::Kind;
        const bool falls = sign[0] == '>';
        claim_all(groups[falls ? last : first],
                  sign == "!=" ? differs
                  : is_strict  ? below
                               : at_most,
                  groups[falls ? first : last],
                  last > first + 1 ? Claim::Source::implied : Claim::Source::chain);
      }
    }
    for (std::size_t token = start; is_described && token < at_; ++token) {
      if (tokens_[token].kind != TokenKind::name || indexes_.contains(tokens_[token].text) ||
          tokens_[token].text == "min" || tokens_[token].text == "max") {
        continue;
      }
      place(variable_of(tokens_[token]), token);
    }
    return true;
  }

  void claim_all(const std::vector<Term>& lefts, Claim::Kind kind, const std::vector<Term>& rights,
                 Claim::Source source) {
    for (const Term& left : lefts) {
      for (const Term& right : rights) {
        const bool is_of_one_list = left.kind == Term::Kind::variable && right.kind == left.kind &&
                                    left.variable == right.variable;
        if (!is_of_one_list) {
          statement_.claims.push_back({left, kind, right, source});
          continue;
        }
        // As in a_1 < a_2 < ... < a_n, and a_i ≠ a_j.
        if (kind != Claim::Kind::differs) statement_.stances["sorted"] = Stance::required;
        if (kind != Claim::Kind::at_most) statement_.stances["distinct"] = Stance::required;
      }
    }
  }

  /// After "the sum of": `n`, `n and m` or `n*m`.
  void read_summed() {
    for (std::size_t end = at_; is_variable(peek()) || peek().text == "|" || peek().text == "(";
         end = at_) {
      std::optional<Term> term = take_term();
      if (!term) return void(at_ = end);
      term->summed = true;
      sentence_.summed.push_back(*std::move(term));
      if (!take("and") && !take(",")) return;
    }
  }

  void bound_subjects(std::string_view phrase, const Term& bound,
                      Claim::Source source = Claim::Source::sentence) {
    if (!sentence_.summed.empty() && phrase.starts_with("@most")) {
      return claim_all(std::exchange(sentence_.summed, {}), Claim::Kind::at_most, {bound}, source);
    }
    if (sentence_.subjects.empty()) {
      sentence_.subjects = {statement_.variables.size()};
      statement_.variables.emplace_back();
      place(sentence_.subjects[0], at_);
    }
    std::vector<Term> subjects;
    subjects.reserve(sentence_.subjects.size());
    for (const std::size_t variable : sentence_.subjects) {
      subjects.push_back(
          {Term::Kind::variable, 0, variable, sentence_.is_of_length, sentence_.is_of_sum});
    }
    const bool is_strict = phrase.starts_with("@below") || phrase.starts_with("@above");
    const Claim::Kind kind = is_strict ? Claim::Kind::below : Claim::Kind::at_most;
    if (phrase.starts_with("@most") || phrase.starts_with("@below")) {
      claim_all(subjects, kind, {bound}, source);
    } else {
      claim_all({bound}, kind, subjects, source);
    }
  }

  std::optional<Term> stated_number() {
    const std::size_t known = statement_.variables.size();
    const bool is_plain = peek().kind == TokenKind::number || peek().text == "-";
    std::optional<Term> term = is_plain ? take_term() : std::nullopt;
    statement_.variables.resize(known);
    return term && term->kind == Term::Kind::number ? term : std::nullopt;
  }

  bool read_phrase() {
    if (const std::optional<Term> bound = stated_number()) {
      // A unit may stand between, as in "100자 이하".
      if (peek().kind == TokenKind::word) ++at_;
      if (peek().kind != TokenKind::phrase || !peek().text.ends_with('<')) return false;
      bound_subjects(tokens_[at_++].text, *bound);
      return true;
    }
    if (peek().kind != TokenKind::phrase) return false;
    const std::string phrase = tokens_[at_++].text;
    if (phrase == "@length" || phrase.starts_with("@sum")) {
      (phrase == "@length" ? sentence_.is_of_length : sentence_.is_of_sum) = true;
      if (phrase == "@sum") read_summed();
    } else if (phrase == "@positive" || phrase == "@natural") {
      // It may come before the name, as in "a positive integer N".
      sentence_.least = phrase == "@positive" ? 1 : 0;
      if (is_variable(peek()) || (peek().kind == TokenKind::name &&
                                  peek(1).kind == TokenKind::name && peek(1).text.size() == 1)) {
        sentence_.subjects.clear();
      } else {
        bound_subjects("@least", {.value = *std::exchange(sentence_.least, std::nullopt)},
                       Claim::Source::adjective);
      }
    } else if (!phrase.ends_with('<')) {
      const bool is_range = phrase == "@from";
      const bool is_bracketed = is_range && take("[");
      const std::optional<Term> bound = stated_number();
      if (!bound) return true;
      const auto top = is_range && (take("and") || take("to") || (is_bracketed && take(",")))
                           ? stated_number()
                           : std::nullopt;
      if (top || !is_range) bound_subjects(phrase, *bound);
      if (top) bound_subjects("@most", *top);
    }
    return true;
  }

  Statement& statement_;
  std::set<std::string> indexed_;  ///< Names that stand for lists.
  std::set<std::string> indexes_;
  Sentence sentence_;
};

}  // namespace

Statement read_statement(std::string_view text) {
  const Page page = read_page(text);
  const std::string described = page.input + "\n" + page.limits;
  Statement statement{.stances = stances_in(described),
                      .promises = unread_promises(page.whole),
                      .alphabet = alphabet_called_for(described)};
  // The story often has the only word on the graph, and other words in it may be of the output.
  for (const auto& [rule, stance] : stances_in(page.story)) {
    if (rule == "tree" || rule == "connected" || rule == "simple" || rule == "permutation")
      statement.stances[rule] = std::max(statement.stances[rule], stance);
  }
  std::vector<Token> tokens = tokens_of(described);
  const std::size_t described_tokens = tokens.size();
  statement.describes_input = std::ranges::count_if(tokens, [](const Token& token) {
                                return token.kind == TokenKind::word || token.text.size() > 3;
                              }) >= 12;
  if (page.story != page.input) {
    for (Token& token : tokens_of(page.story)) tokens.push_back(std::move(token));
  }
  StatementReader(std::move(tokens), statement).run(described_tokens);
  return statement;
}

}  // namespace gauntlet::infer
