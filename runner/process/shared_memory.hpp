#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runner/process/descriptor.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

/// In the environment of a program that has shared memory, which is its descriptor 3.
constexpr std::string_view shared_memory_setting = "GAUNTLET_SHARED=/proc/self/fd/3";

/// A file in memory that we have mapped and that nobody can resize. It may be empty.
class SharedMemory {
 public:
  explicit SharedMemory(Bytes size);
  ~SharedMemory();
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;

  int descriptor() const { return file_.get(); }
  std::span<char> bytes() const { return bytes_; }
  std::string text() const { return {bytes_.begin(), bytes_.end()}; }
  /// Makes it hold `start`, and zeros after that.
  void reset_to(std::string_view start);

 private:
  Descriptor file_;
  std::span<char> bytes_;
};

}  // namespace gauntlet
