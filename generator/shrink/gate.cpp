#include "generator/shrink/gate.hpp"

#include <utility>

#include "reference/format/expression.hpp"

namespace gauntlet {

bool is_simpler(std::int64_t one, std::int64_t other) {
  const auto rank = [](Wide value) { return value < 0 ? -2 * value : 2 * value - 1; };
  return rank(one) < rank(other);
}

Gate::Gate(std::string failing, const StillFails& still_fails, const ShrinkBudget& budget)
    : best_(std::move(failing)), still_fails_(still_fails), budget_(budget) {}

bool Gate::offer(Candidate candidate) {
  check_patience();
  const std::size_t size = candidate.text.size();
  // A pass goes from coarse to fine, so its later candidates would gain no more.
  if (is_coarse() && turn_ != nullptr && size < best_.size() &&
      size > best_.size() - best_.size() / 12) {
    throw TurnOver{.is_finished = true};
  }
  const bool smaller =
      size != best_.size() ? size < best_.size() : candidate.wins_a_tie && !is_coarse();
  if (!smaller || !tried_.insert(std::hash<std::string>{}(candidate.text)).second ||
      (candidate.is_legal && !candidate.is_legal(candidate.text))) {
    refuse(candidate.work);
    return false;
  }
  if (runs_ >= budget_.runs) throw Closed{};
  ++runs_;
  if (!still_fails_(candidate.text)) return false;
  best_ = std::move(candidate.text);
  effort_at_last_gain_ = effort();
  ++gains_;
  return true;
}

void Gate::refuse(std::int64_t work) {
  check_patience();
  // Refused candidates cost no run, but a large input has enough of them to take hours.
  work_refused_ += work + 100;
  if (effort() > 2 * std::int64_t{budget_.runs}) throw Closed{};
}

void Gate::check_patience() const {
  const std::int64_t spent = (effort() - effort_at_last_gain_) * (is_coarse() ? 6 : 1);
  if (turn_ != nullptr && spent >= turn_->patience) throw TurnOver{};
  if (budget_.should_stop && budget_.should_stop()) throw Closed{};
}

void Gate::add_pass(std::function<void()> pass) { turns_.push_back({std::move(pass)}); }

bool Gate::run_passes() {
  bool thorough = true;
  for (std::size_t next = 0, idle = 0; idle < turns_.size(); ++next) {
    const int gains_before = gains_;
    const bool finished = take_turn(turns_[next % turns_.size()]);
    const bool gained = gains_ > gains_before;
    thorough = gained || (thorough && finished);
    idle = gained ? 0 : idle + 1;
  }
  return thorough;
}

/// A pass that is stopped short gets twice as long next time, and repeats its start for free.
bool Gate::take_turn(Turn& turn) {
  effort_at_last_gain_ = effort();
  turn_ = &turn;
  bool finished = true;
  try {
    turn.pass();
  } catch (const TurnOver& over) {
    finished = over.is_finished;
  }
  if (!finished) turn.patience *= 2;
  turn_ = nullptr;
  return finished;
}

}  // namespace gauntlet
