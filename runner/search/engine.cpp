#include "runner/search/engine.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

using EngineClock = std::chrono::steady_clock;

/// A worker takes as many inputs at once as it gets through in about this time. It is long beside
/// the wait for a core on a busy machine, where batches matter most.
constexpr std::chrono::milliseconds time_for_a_share{100};
constexpr std::size_t most_in_a_share = 256;
constexpr std::uint64_t most_bytes_in_a_share = 256 << 10;
/// How far the workers may get ahead of one slow input, which bounds the trials held.
constexpr std::uint64_t most_unseen = 2048;

class FunctionSource : public InputSource {
 public:
  FunctionSource(std::function<std::optional<Trial>()> next, std::size_t batch,
                 std::function<void(const Trial&)> hear)
      : next_(std::move(next)), batch_(batch), hear_(std::move(hear)) {}

  std::optional<Trial> next() override { return next_(); }
  std::size_t batch() const override { return batch_; }
  void hear(const Trial& trial) override {
    if (hear_) hear_(trial);
  }

 private:
  std::function<std::optional<Trial>()> next_;
  std::size_t batch_;
  std::function<void(const Trial&)> hear_;
};

class FunctionEvaluator : public Evaluator {
 public:
  explicit FunctionEvaluator(std::function<void(Trial&, const Oracle&)> judge)
      : judge_(std::move(judge)) {}

  std::size_t evaluate(std::span<Trial> trials, const Oracle& oracle) override {
    judge_(trials.front(), oracle);
    return 1;
  }

 private:
  std::function<void(Trial&, const Oracle&)> judge_;
};

/// Inputs in a row that one worker judges. Where a share ends decides nothing.
struct Share {
  std::vector<Trial> trials;
  std::size_t judged = 0;
  std::size_t seen = 0;          ///< By the objective.
  bool closed = false;           ///< Its worker has done with it.
  std::optional<SearchEnd> end;  ///< The search ends after the trials that were judged,
  std::exception_ptr error;      ///< or fails there.
};

class Engine {
 public:
  Engine(const SearchParts& parts, const SearchBounds& bounds)
      : parts_(parts), bounds_(bounds), batch_(parts.source.batch()) {}

  SearchEnd run() {
    {
      std::vector<std::jthread> others;
      for (int job = 1; job < bounds_.jobs && batch_ != 1; ++job) {
        others.emplace_back([this] { work(); });
      }
      work();
    }
    if (error_) std::rethrow_exception(error_);
    for (const Trial& trial : unheard_) parts_.source.hear(trial);
    return end_;
  }

 private:
  void work() {
    std::unique_ptr<Evaluator> evaluator;
    // A source that listens has only two batches under way, and every worker needs some of them.
    const std::size_t most =
        batch_ == 0 ? most_in_a_share : std::max<std::size_t>(2 * batch_ / bounds_.jobs, 1);
    std::size_t wanted = 1;
    while (Share* share = issue(wanted)) {
      const EngineClock::time_point began = EngineClock::now();
      const std::size_t size = share->trials.size();
      judge(*share, evaluator);
      const auto each = (EngineClock::now() - began) / std::max<std::size_t>(size, 1);
      const std::size_t fitting = time_for_a_share / (each + EngineClock::duration(1));
      wanted = std::clamp<std::size_t>(fitting, 1, std::min(2 * wanted, most));
    }
  }

  std::chrono::nanoseconds time_left() const {
    return *bounds_.budget - (working_time() - started_);
  }

  bool too_late_for(std::uint64_t turn) const {
    if (!bounds_.budget || turn == 0) return false;
    return time_left() <= (turn < bounds_.least_runs ? -search_grace : std::chrono::seconds(0));
  }

  std::optional<Deadline> deadline() const {
    if (!bounds_.budget) return std::nullopt;
    return std::optional<Deadline>(std::in_place, time_left() + search_grace);
  }

  /// The next inputs, or null when no more are wanted.
  Share* issue(std::size_t wanted) {
    const std::lock_guard issuing(source_mutex_);
    Share share;
    try {
      if (all_issued_ || !catch_up()) return nullptr;
      const auto in_time = deadline();
      fill(share, batch_ == 0 ? wanted : std::min<std::size_t>(wanted, batch_ - issued_ % batch_));
    } catch (const Overdue&) {
      share.end = SearchEnd::out_of_time;
    } catch (...) {
      share.error = std::current_exception();
    }
    all_issued_ = share.end || share.error;
    const std::lock_guard lock(mutex_);
    return &shares_.emplace_back(std::move(share));
  }

  /// Waits for the trials that the source must hear of by now, and tells it. False if it is over.
  bool catch_up() {
    const std::uint64_t lag = batch_ == 0 ? most_unseen : batch_ == 1 ? 0 : batch_;
    const std::uint64_t start = batch_ == 0 ? issued_ : issued_ - issued_ % batch_;
    const std::uint64_t due = start - std::min(start, lag);
    std::vector<Trial> news;
    {
      std::unique_lock lock(mutex_);
      progress_.wait(lock, [&] { return over_ || seen_ >= due; });
      if (over_) return false;
      for (; !unheard_.empty() && unheard_.front().turn < due; unheard_.pop_front()) {
        news.push_back(std::move(unheard_.front()));
      }
    }
    for (const Trial& trial : news) parts_.source.hear(trial);
    return true;
  }

  void fill(Share& share, std::size_t wanted) {
    const EngineClock::time_point began = EngineClock::now();
    std::uint64_t bytes = 0;
    while (share.trials.size() < wanted && bytes < most_bytes_in_a_share) {
      throw_if_interrupted();
      if (drawn_ == bounds_.runs) share.end = SearchEnd::out_of_runs;
      if (!share.end && too_late_for(issued_)) share.end = SearchEnd::out_of_time;
      if (share.end) return;
      std::optional<Trial> trial = parts_.source.next();
      if (!trial) {
        share.end = SearchEnd::out_of_inputs;
        return;
      }
      // Each input depends on those before it, so a shard must also make the ones that it skips.
      trial->index = drawn_++;
      if (!bounds_.shard.owns(trial->index)) continue;
      trial->turn = issued_++;
      bytes += trial->test.input.size().count;
      share.trials.push_back(*std::move(trial));
      if (EngineClock::now() - began > time_for_a_share) return;
    }
  }

  void judge(Share& share, std::unique_ptr<Evaluator>& evaluator) {
    std::size_t judged = 0;
    try {
      while (judged < share.trials.size() && !over_) {
        if (judged > 0) {
          hand_in(share, judged, false);
          if (over_) break;
          if (too_late_for(share.trials[judged].turn)) throw Overdue();
        }
        if (!evaluator) evaluator = parts_.make_evaluator();
        judged += evaluator->evaluate(std::span(share.trials).subspan(judged), oracle_);
      }
    } catch (const Overdue&) {
      share.end = SearchEnd::out_of_time;
      share.error = nullptr;
    } catch (...) {
      share.error = std::current_exception();
    }
    hand_in(share, judged, true);
  }

  /// Shows the objective all that is now judged without a gap.
  void hand_in(Share& share, std::size_t judged, bool closed) {
    const std::lock_guard lock(mutex_);
    share.judged = judged;
    share.closed = closed;
    try {
      while (!over_ && !shares_.empty() && show(shares_.front())) shares_.pop_front();
    } catch (...) {
      error_ = std::current_exception();
      over_ = true;
    }
    progress_.notify_all();
  }

  /// True if the search goes on to the next share.
  bool show(Share& share) {
    while (share.seen < share.judged) {
      Trial trial = std::move(share.trials[share.seen++]);
      ++seen_;
      over_ = parts_.objective(trial) == Progression::stop;
      if (batch_ > 0) unheard_.push_back(std::move(trial));
      if (over_) return false;
    }
    if (!share.closed) return false;
    if (share.error) std::rethrow_exception(share.error);
    if (share.end) end_ = *share.end;
    over_ = share.end.has_value();
    return !over_;
  }

  const SearchParts& parts_;
  const SearchBounds& bounds_;
  const std::size_t batch_;
  const std::chrono::nanoseconds started_ = working_time();
  const Oracle oracle_ = [this](std::span<Trial> trials, Certainty certainty) {
    const auto in_time = deadline();
    parts_.oracle(trials, certainty);
  };

  std::mutex source_mutex_;
  std::uint64_t drawn_ = 0;
  std::uint64_t issued_ = 0;
  bool all_issued_ = false;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::deque<Share> shares_;
  std::deque<Trial> unheard_;
  std::uint64_t seen_ = 0;
  std::atomic<bool> over_ = false;
  SearchEnd end_ = SearchEnd::stopped;
  std::exception_ptr error_;
};

}  // namespace

Trial trial_of(std::string scenario, std::string input) {
  Trial trial;
  trial.test = {std::move(scenario), Content(std::move(input))};
  return trial;
}

Trial trial_of(TestCase answered) {
  Trial trial;
  trial.test = std::move(answered);
  trial.answering = Answering::sure;
  return trial;
}

std::unique_ptr<InputSource> source_from(std::function<std::optional<Trial>()> next,
                                         std::size_t batch,
                                         std::function<void(const Trial&)> hear) {
  return std::make_unique<FunctionSource>(std::move(next), batch, std::move(hear));
}

std::unique_ptr<Evaluator> evaluator_from(std::function<void(Trial&, const Oracle&)> judge) {
  return std::make_unique<FunctionEvaluator>(std::move(judge));
}

SearchEnd run_search(const SearchParts& parts, const SearchBounds& bounds) {
  return Engine(parts, bounds).run();
}

}  // namespace gauntlet
