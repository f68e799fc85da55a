#include "runner/language/outline.hpp"

#include <algorithm>

namespace gauntlet {

bool Code::has(std::size_t at, std::string_view words) const {
  for (; !words.empty(); ++at) {
    const std::string_view word = words.substr(0, words.find(' '));
    if ((*this)[at].text != word) return false;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
  return true;
}

bool Code::has(std::string_view words) const {
  for (std::size_t at = 0; at < size(); ++at) {
    if (!tokens_[at].conditional && has(at, words)) return true;
  }
  return false;
}

std::string Code::dotted_name(std::size_t& at) const {
  std::string name;
  while (is_name(at)) {
    name += tokens_[at++].text;
    if (!has(at, ".")) break;
    name += tokens_[at++].text;
  }
  return name;
}

}  // namespace gauntlet
