#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>

namespace gauntlet {

/// From now on SIGINT, SIGTERM and SIGHUP make every run, present or future, throw Interrupted,
/// and a closed pipe or an oversized file is a failed write instead of a signal.
void catch_interrupts();

bool interrupted();
/// Throws Interrupted once the user has asked to stop, and Overdue past this thread's deadline.
void throw_if_interrupted();

/// For `poll`: a descriptor that becomes readable, and stays so, once `throw_if_interrupted`
/// throws. Ask for it anew before each wait.
int interrupt_descriptor();

class Overdue : public std::runtime_error {
 public:
  Overdue() : std::runtime_error("the time allowed for this step has passed") {}
};

/// While it lives, every run on this thread throws Overdue once `patience` has passed, or an
/// enclosing deadline has. It costs no system call until something waits.
class Deadline {
 public:
  explicit Deadline(std::chrono::nanoseconds patience);
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

 private:
  std::optional<std::chrono::nanoseconds> enclosing_;
};

/// Marks work that is done once, such as building a problem's own programs. It counts towards no
/// deadline and no budget.
class Preparation {
 public:
  Preparation();
  ~Preparation();
  Preparation(const Preparation&) = delete;
  Preparation& operator=(const Preparation&) = delete;

 private:
  std::optional<std::chrono::nanoseconds> enclosing_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// A steady clock that stands still during any Preparation.
std::chrono::nanoseconds working_time();

}  // namespace gauntlet
