#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <array>
#include <climits>
#include <cstdint>

#include "runner/process/run.hpp"
#include "runner/process/system.hpp"

/// What gauntlet and its supervisor say to each other. Both come from one build, so a message is
/// a plain struct. gauntlet sends a Setup and then Requests; each gets one Reply. When the channel
/// closes, the supervisor ends what it started and exits.
namespace gauntlet::supervisor {

/// Where the supervisor finds its end of the channel.
constexpr int channel_descriptor = 3;
/// How many descriptors a program may be given.
constexpr std::size_t max_descriptors = 8;
constexpr std::uint64_t max_open_files = 512;
constexpr std::size_t max_command_bytes = 128 << 10;

/// May come with a Landlock ruleset, which each program is then put under. Its reply comes with the
/// working folder.
struct Setup {
  std::array<char, PATH_MAX> folder{};  ///< Where programs work.
  std::array<char, PATH_MAX> seed{};    ///< If not empty, its entries are linked into `folder`.
  bool is_scratch = false;              ///< Empty it after each run, and remove it in the end.
  bool leave_root = false;
  bool keep_search_right = false;  ///< After leaving root, still pass through closed folders.
  bool fence_signals = false;      ///< Nothing else keeps a program from signalling others.
  bool mark_executable = false;    ///< `chmod` does nothing here, so do it for the linker.

  /// The supervisor puts itself under this filter, so that its children inherit it at no cost.
  /// The few calls that only it may make carry `pass`, which no program gets to see.
  std::array<sock_filter, 1024> filter{};
  std::uint16_t filter_length = 0;
  std::uint64_t pass = 0;

  bool mediates = false;  ///< The filter hands some calls to the supervisor: see mediator.hpp.
  /// For those that ask about a file: `+PATH` for a tree that is shown, `-PATH` for one that is
  /// not, each ended by a NUL. The longest that matches decides.
  std::array<char, 32 << 10> view{};
};

/// Which argument of a system call holds the pass: one that the call does not look at.
constexpr unsigned pass_argument = 5;
constexpr unsigned clone_pass_argument = 2;

struct Manner {
  bool timed = true;         ///< Otherwise time counts only from Order::start_clock.
  bool keeps_files = false;  ///< gauntlet has put files into the folder, and will order it tidied.
  bool in_dialogue = false;  ///< Its streams are pipes, and waiting for them is not being idle.
};

/// Followed by the words and then the environment, each ended by a NUL. The descriptors that come
/// with it become the program's 0, 1, 2 and so on.
struct Request {
  Limits limits;
  std::uint32_t words = 0;
  Manner manner;
};

/// May be sent at any time, and gets no Reply. If a descriptor comes with it, its answer, a 64-bit
/// number, is written there.
enum class Order : std::uint8_t {
  start_clock,
  stop_clock,
  stop,  ///< Ends the program as idle.
  tidy,  ///< Makes the scratch folder fresh. Answers with the bytes that had been added to it.
  /// Answers with 0 unless the program only waits for a standard stream, and then with a number
  /// that stays the same for as long as that wait lasts.
  report_wait,
};

/// What an inherited limit has kept from a run, where the filter has the supervisor watch for it.
struct Refusals {
  bool memory = false;
  bool thread = false;
  bool never_started = false;  ///< It made no call for memory, as every program does at its start.
};

struct Reply {
  /// When `error` is not 0, the supervisor could not do `action`, and the rest means nothing.
  int error = 0;
  std::array<char, 64> action{};

  Ending ending = Ending::exited;
  int code = 0;
  bool killed = false;
  Usage usage;
  Refusals refusals;
  Bytes written;  ///< What it added to its folder.
};

}  // namespace gauntlet::supervisor
