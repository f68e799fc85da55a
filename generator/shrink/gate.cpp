#include "generator/shrink/gate.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/draft.hpp"

namespace gauntlet {
namespace {

bool has_simpler_values(const Document& one, const Document& other) {
  for (FieldId field = 0; field < one.format()->fields.size(); ++field) {
    const Column& left = one.column(field);
    const Column& right = other.column(field);
    if (left.size() != right.size()) return left.size() < right.size();
    const auto [at_left, at_right] = std::mismatch(left.begin(), left.end(), right.begin());
    if (at_left != left.end()) return is_simpler(*at_left, *at_right);
  }
  return false;
}

}  // namespace

bool is_simpler(std::int64_t one, std::int64_t other) {
  const auto rank = [](Wide value) { return value < 0 ? -2 * value : 2 * value - 1; };
  return rank(one) < rank(other);
}

Gate::Gate(Document failing, const Rule& rule, const StillFails& still_fails,
           const ShrinkBudget& budget)
    : best_(std::move(failing)),
      best_text_(to_text(best_)),
      rule_(rule),
      still_fails_(still_fails),
      budget_(budget) {}

bool Gate::offer(const Document& candidate) {
  if (budget_.should_stop && budget_.should_stop()) throw Closed{};
  std::string text;
  if (!deserves_a_run(candidate, text)) {
    // Refused candidates cost no run, but a large input has enough of them to take hours.
    values_refused_ += static_cast<std::int64_t>(count_values(candidate)) + 100;
    if (effort() > 2 * std::int64_t{budget_.runs}) throw Closed{};
    return false;
  }
  if (runs_ >= budget_.runs) throw Closed{};
  ++runs_;
  if (!still_fails_(text)) return false;
  best_ = candidate;
  best_text_ = std::move(text);
  return true;
}

/// The rule comes last, since it may be a program of the user's.
bool Gate::deserves_a_run(const Document& candidate, std::string& text) {
  if (find_violation(candidate)) return false;
  text = to_text(candidate);
  const bool smaller = text.size() != best_text_.size() ? text.size() < best_text_.size()
                                                        : has_simpler_values(candidate, best_);
  return smaller && tried_.insert(std::hash<std::string>{}(text)).second &&
         !(rule_ && rule_(candidate));
}

}  // namespace gauntlet
