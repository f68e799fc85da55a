#include "generator/guide/cost_guide.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/draft.hpp"
#include "generator/edit/edit.hpp"
#include "generator/plain/grow.hpp"

namespace gauntlet {
namespace {

/// Large enough for N^2 to stand out from N log N, and small enough for thousands of runs.
std::int64_t count_to_search_at(const FormatPtr& format) {
  constexpr std::size_t most_values = 1200;
  const InputShape full{.style = {.size = largest_size},
                        .curves = std::vector<std::array<Curve, 2>>(format->fields.size())};
  std::int64_t count = 8;
  for (; count < 128; count *= 2) {
    const std::optional<Document> document = document_of(full, format, 2 * count);
    if (document && count_values(*document) > most_values) break;
  }
  return count;
}

}  // namespace

std::optional<Document> resized(const CostlyInput& input, std::int64_t most_count) {
  if (input.shape) return document_of(*input.shape, input.document.format(), most_count);
  const std::int64_t count = std::max<std::int64_t>(largest_count(input.document), 1);
  if (most_count == count) return input.document;
  Random random(input.work);
  const double factor = static_cast<double>(most_count) / static_cast<double>(count);
  return grown(input.document, factor, random).value_or(input.document);
}

CostGuide::CostGuide(FormatPtr format, std::uint64_t seed)
    : format_(std::move(format)), random_(seed), most_count_(count_to_search_at(format_)) {}

std::optional<std::string> CostGuide::propose(
    const std::function<bool(const std::string&)>& is_legal) {
  constexpr int most_tries = 200;
  for (int tries = 0; tries < most_tries && !format_->fields.empty(); ++tries) {
    std::optional<CostlyInput> input = candidate();
    if (!input) continue;
    std::string text = to_text(input->document);
    if (!is_legal(text)) continue;
    unheard_.push_back(*std::move(input));
    return text;
  }
  return std::nullopt;
}

std::optional<CostlyInput> CostGuide::candidate() {
  InputShape shape;
  if (corpus_.empty() || random_.one_in(3)) {
    shape = random_shape(*format_, random_);
  } else {
    const CostlyInput& parent = corpus_.choose(random_).item;
    if (!parent.shape || random_.one_in(5)) {
      Document edited = mutated(parent.document, random_);
      const std::int64_t most = std::max(most_count_, largest_count(parent.document));
      if (largest_count(edited) > most) return std::nullopt;
      return CostlyInput{std::move(edited)};
    }
    shape = mutated(*parent.shape, random_);
  }
  std::optional<Document> document = document_of(shape, format_, most_count_);
  if (!document) return std::nullopt;
  return CostlyInput{*std::move(document), std::move(shape)};
}

void CostGuide::hear(const Observation& seen) {
  CostlyInput input = std::move(unheard_.front());
  unheard_.pop_front();
  input.work = seen.work;
  // An edited input wins by a hair and grows badly, so it must not take a shape's records.
  const std::uint64_t league = input.shape ? 1 : 2;
  std::vector<Feature> features{{feature_key({league}), seen.work, true}};
  for (const auto [edge, count] : seen.edges) {
    features.push_back({feature_key({league, edge}), count});
    if (corpus_.is_improved_by({&features.back(), 1})) {
      input.hottest = std::max<std::uint64_t>(input.hottest, count);
    }
  }
  if (corpus_.is_improved_by(features)) corpus_.add(std::move(input), features, 1);
}

std::vector<CostlyInput> CostGuide::finalists(std::size_t most) const {
  std::vector<const CostlyInput*> left = corpus_.items();
  std::vector<CostlyInput> chosen;
  while (chosen.size() < most && !left.empty()) {
    const std::size_t turn = chosen.size() % 4;
    const auto best = std::ranges::max_element(left, {}, [&](const CostlyInput* input) {
      const bool is_due = input->shape.has_value() == (turn != 2);
      return std::pair(is_due, turn % 2 == 0 ? input->work : input->hottest);
    });
    chosen.push_back(**best);
    left.erase(best);
  }
  return chosen;
}

}  // namespace gauntlet
