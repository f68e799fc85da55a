#include "runner/judge/in_order.hpp"

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace gauntlet {
namespace {

/// How far the workers may get ahead of one slow task, which bounds the outcomes held.
constexpr std::uint64_t most_unrecorded = 4096;

class Sequencer {
 public:
  explicit Sequencer(const std::function<Task()>& next) : next_(next) {}

  void work(int worker) {
    while (true) {
      std::unique_lock issuing(issue_mutex_);
      if (!wait_for_room()) return;
      const std::uint64_t turn = issued_++;
      Outcome outcome;
      try {
        const Task task = next_();
        if (task) {
          issuing.unlock();
          outcome = task(worker);
        } else {
          outcome.last = true;
        }
      } catch (...) {
        outcome = {[error = std::current_exception()] { std::rethrow_exception(error); }, true};
      }
      hand_in(turn, std::move(outcome));
    }
  }

  void rethrow_any_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  bool wait_for_room() {
    std::unique_lock lock(record_mutex_);
    room_.wait(lock, [&] { return closed_ || issued_ - recorded_ < most_unrecorded; });
    return !closed_;
  }

  void hand_in(std::uint64_t turn, Outcome outcome) {
    const std::lock_guard lock(record_mutex_);
    closed_ = closed_ || outcome.last;
    waiting_.emplace(turn, std::move(outcome));
    while (!ended_ && !waiting_.empty() && waiting_.begin()->first == recorded_) {
      record(waiting_.extract(waiting_.begin()).mapped());
    }
    room_.notify_all();
  }

  void record(const Outcome& outcome) {
    ++recorded_;
    ended_ = outcome.last;
    try {
      if (outcome.record) outcome.record();
    } catch (...) {
      error_ = std::current_exception();
      closed_ = ended_ = true;
    }
  }

  const std::function<Task()>& next_;
  std::mutex issue_mutex_;
  std::uint64_t issued_ = 0;

  std::mutex record_mutex_;
  std::condition_variable room_;
  std::map<std::uint64_t, Outcome> waiting_;
  std::uint64_t recorded_ = 0;
  bool closed_ = false;  ///< No more tasks are issued.
  bool ended_ = false;   ///< No more outcomes are recorded.
  std::exception_ptr error_;
};

}  // namespace

void run_in_order(int jobs, const std::function<Task()>& next) {
  Sequencer sequencer(next);
  {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < jobs; ++worker) {
      others.emplace_back([&sequencer, worker] { sequencer.work(worker); });
    }
    sequencer.work(0);
  }
  sequencer.rethrow_any_error();
}

}  // namespace gauntlet
