#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string_view>

#include "runner/report/screen.hpp"
#include "runner/result/answers.hpp"
#include "runner/session/listener.hpp"

namespace gauntlet {

/// What the user must type to start gauntlet again, as a word for a shell.
std::string program_word();

/// Standard output for the result, and standard error for all that a Listener hears. On a terminal,
/// the step in progress is one line there, which is wiped to make way for anything else.
class Console final : public Listener {
 public:
  explicit Console(std::string command);
  ~Console() override;

  /// A full disk or a closed pipe is a JudgeError.
  void print(std::string_view text);
  /// Prints an answer in the form that was asked for.
  void show(const Answer& answer);
  /// Whether anything was printed, so that no second document may follow.
  bool has_printed() const { return printed_; }
  /// Whether it has heard of a failure since it was last asked.
  bool take_failure() { return failed_.exchange(false); }

  void warn(std::string_view message) override;
  void note(std::string_view message) override;
  void fail(std::string_view message) override;
  void begin(std::string_view step) override;
  bool wants_update() override;

  bool json = false;
  bool verbose = false;

 private:
  void wipe_step();

  std::string command_;
  const bool shows_steps_;
  bool printed_ = false;
  std::atomic<bool> failed_ = false;
  std::mutex mutex_;
  bool step_showing_ = false;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace gauntlet
