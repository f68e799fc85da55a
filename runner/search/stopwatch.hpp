#pragma once

#include <chrono>

#include "runner/process/interrupt.hpp"

namespace gauntlet {

/// Adds the working time of its own life to a total.
class Stopwatch {
 public:
  explicit Stopwatch(std::chrono::nanoseconds& total) : total_(total) {}
  ~Stopwatch() { total_ += working_time() - began_; }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;

 private:
  std::chrono::nanoseconds& total_;
  std::chrono::nanoseconds began_ = working_time();
};

}  // namespace gauntlet
