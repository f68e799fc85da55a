#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "runner/process/interrupt.hpp"

namespace gauntlet {

/// A value that is made when it is first needed, on any thread. Copies share it, and its failure.
template <typename Value>
class Lazy {
 public:
  explicit Lazy(std::function<Value()> make) : state_(std::make_shared<State>()) {
    state_->make = std::move(make);
  }

  const Value& operator()() const {
    if (state_->made) return *state_->value;
    const Preparation preparation;
    const std::lock_guard lock(state_->mutex);
    if (state_->failure) std::rethrow_exception(state_->failure);
    try {
      if (!state_->value) state_->value.emplace(state_->make());
    } catch (...) {
      state_->failure = std::current_exception();
      throw;
    }
    state_->made = true;
    return *state_->value;
  }

 private:
  struct State {
    std::mutex mutex;
    std::function<Value()> make;
    std::optional<Value> value;
    std::atomic<bool> made = false;
    std::exception_ptr failure;
  };
  std::shared_ptr<State> state_;
};

/// Lends things that serve one thread at a time, making another when all are in use.
template <typename Thing>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<Thing>()> make) : state_(std::make_shared<State>()) {
    state_->make = std::move(make);
  }

  /// The result of `use(thing)`. A thing whose use throws is not lent again.
  template <typename Use>
  auto lend(const Use& use) const {
    std::unique_ptr<Thing> thing = take();
    auto result = use(*thing);
    const std::lock_guard lock(state_->mutex);
    state_->idle.push_back(std::move(thing));
    return result;
  }

 private:
  std::unique_ptr<Thing> take() const {
    std::unique_lock lock(state_->mutex);
    if (state_->idle.empty()) {
      lock.unlock();
      return state_->make();
    }
    std::unique_ptr<Thing> thing = std::move(state_->idle.back());
    state_->idle.pop_back();
    return thing;
  }

  struct State {
    std::mutex mutex;
    std::function<std::unique_ptr<Thing>()> make;
    std::vector<std::unique_ptr<Thing>> idle;
  };
  std::shared_ptr<State> state_;
};

}  // namespace gauntlet
