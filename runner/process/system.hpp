#pragma once

#include <string>
#include <string_view>

#include "runner/process/content.hpp"

namespace gauntlet {

/// The user and group that programs run as when gauntlet is root.
constexpr uid_t nobody = 65534;

/// What `errno` says, in words.
std::string last_error();

/// Throws JudgeError: "cannot <action>: <what errno says>".
[[noreturn]] void fail_to(std::string_view action);

/// The result of a system call, unless it is negative: then `fail_to(action)`.
template <typename Result>
Result checked(Result result, std::string_view action) {
  if (result < 0) fail_to(action);
  return result;
}

/// Writes everything, or returns false with `errno` set.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);
[[nodiscard]] bool write_all(int descriptor, const Content& content);

/// An empty file in memory.
Descriptor memory_file();

/// A file in memory that holds `bytes` and that nobody can change.
Descriptor sealed_file(std::string_view bytes);

Bytes size_of(const Descriptor& file);

/// Up to `max_bytes` from the start of a file, wherever its offset stands.
std::string read_start(const Descriptor& file, Bytes max_bytes);

/// A name by which this process can open a descriptor's file anew.
std::string path_of(int descriptor);

/// Any user who holds an end may open it anew, as programs do through /dev/stderr.
struct Pipe {
  Pipe();
  Descriptor reader;
  Descriptor writer;
};

}  // namespace gauntlet
