#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "generator/infer/statement.hpp"
#include "generator/infer/wording.hpp"

namespace gauntlet::infer {

/// Reads arithmetic such as `2*10^5` and `N(N-1)/2` from a statement's tokens.
class TermReader {
 public:
  /// `notes` hears of each number that is not taken as it is written.
  TermReader(std::vector<Token> tokens, std::vector<std::string>& notes)
      : tokens_(std::move(tokens)), notes_(notes) {}
  virtual ~TermReader() = default;

 protected:
  virtual std::size_t variable_of(const Token& token) = 0;

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  bool take(std::string_view text) { return peek().text == text && (++at_, true); }
  /// Nothing if no term starts here. It may then have moved on.
  std::optional<Term> take_term();

  const std::vector<Token> tokens_;
  std::size_t at_ = 0;

 private:
  std::optional<Term> sum();
  std::optional<Term> product();
  std::optional<Term> power();
  std::optional<Term> enclosed(std::string_view open, std::string_view close);
  std::optional<Term> atom();
  Term raised(int base, long double exponent);
  Term number(const std::string& digits);

  std::vector<std::string>& notes_;
  const bool shows_exponents_ = std::ranges::count(tokens_, "^", &Token::text) > 0;
  int depth_ = 0;
  int parts_ = 0;
};

}  // namespace gauntlet::infer
