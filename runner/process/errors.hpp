#pragma once

#include <stdexcept>

namespace gauntlet {

// What a contestant's program does is a verdict, never an exception. These are everything else.
// A message names the cause and the cure, with any untrusted part made printable.

/// The call was wrong: a bad option, a missing file, a broken problem folder.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The judge itself failed.
class JudgeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user asked to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace gauntlet
