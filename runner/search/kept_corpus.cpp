#include "runner/search/kept_corpus.hpp"

#include <charconv>
#include <set>

#include <fmt/format.h>

#include "runner/process/digest.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view corpus_heading = "gauntlet corpus 1\n";

/// One for each mark, so that the corpus follows a problem that is edited or moved.
std::vector<std::string> corpus_keys(const Problem& problem) {
  std::vector<std::string> keys = problem.identity ? problem.identity() : std::vector{problem.name};
  for (std::string& key : keys) key = Digest().add("corpus").add(key).hex();
  return keys;
}

}  // namespace

std::string corpus_to_text(const std::vector<std::string>& inputs) {
  constexpr std::size_t most_inputs = 256;
  constexpr std::size_t most_bytes = 256 << 10;
  std::string text(corpus_heading);
  std::set<std::string_view> seen;
  for (const std::string& input : inputs) {
    if (seen.size() == most_inputs) break;
    if (text.size() + input.size() > most_bytes || !seen.insert(input).second) continue;
    text += fmt::format("{}\n{}", input.size(), input);
  }
  return text;
}

std::vector<std::string> corpus_from_text(std::string_view text) {
  std::vector<std::string> inputs;
  if (!text.starts_with(corpus_heading)) return inputs;
  for (text.remove_prefix(corpus_heading.size()); !text.empty();) {
    std::size_t size = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), size);
    text.remove_prefix(end - text.begin());
    if (error != std::errc() || size >= text.size()) break;
    inputs.emplace_back(text.substr(1, size));
    text.remove_prefix(size + 1);
  }
  return inputs;
}

std::vector<std::string> kept_corpus(const Cache& cache, const Problem& problem) {
  for (const std::string& key : corpus_keys(problem)) {
    if (const auto text = cache.get(key)) return corpus_from_text(*text);
  }
  return {};
}

void keep_corpus(Cache& cache, const Problem& problem, const std::vector<std::string>& inputs) {
  const std::string text = corpus_to_text(inputs);
  for (const std::string& key : corpus_keys(problem)) cache.put(key, text);
}

}  // namespace gauntlet
