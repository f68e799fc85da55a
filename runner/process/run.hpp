#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runner/process/content.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

/// How a run ended. A broken limit is reported even if the program then ended by itself.
enum class Ending : std::uint8_t {
  exited,        ///< With `Run::code` as its status.
  signalled,     ///< By the signal `Run::code`.
  time_limit,    ///< Used too much CPU time.
  idle,          ///< Reached the wall deadline with CPU time to spare.
  memory_limit,  ///< Kept too much resident, or with `Run::code` EAGAIN too many threads.
  output_limit,  ///< Printed too much, or with `Run::code` SIGXFSZ wrote too much to files.
};

/// A file in a run's working folder. A name that ends with a slash is a folder.
struct WorkingFile {
  std::string name;
  Content content;
};

/// What one run of a program is given.
struct RunRequest {
  Content input;
  std::vector<std::string> arguments;  ///< Follow the program's own command.
  /// `NAME=value`. What an interpreter reads only at its start must be the same for all runs.
  std::vector<std::string> environment;
  std::vector<WorkingFile> files;   ///< Put into its working folder, a folder before its files.
  std::vector<std::string> wanted;  ///< The names of files to read back from there.
  std::string shared;               ///< The first bytes of its shared memory; the rest are 0.
  /// For a cold run on a small input: a few offsets that no one read goes across, so that even a
  /// program with a buffer takes no more than it needs. See Run::unread.
  std::vector<std::size_t> cuts;
};

/// What one run of a program did.
struct Run {
  Ending ending = Ending::exited;
  int code = 0;
  Usage usage;
  Content output;
  std::string errors;              ///< The start and the end of standard error, as raw bytes.
  std::optional<bool> read_input;  ///< Whether it took anything from its input, where known.
  std::size_t unread = 0;          ///< The bytes of an input with cuts that it left.
  bool killed = false;             ///< Whether we ended it, so that its true time is unknown.
  std::string shared;              ///< Its shared memory, as it left it, however it ended.
  std::vector<WorkingFile> files;  ///< Those wanted that it left as regular files.
};

/// "exited with status 1", "was killed by SIGSEGV (invalid memory access)", and so on.
std::string describe_ending(const Run& run, const Limits& limits);

}  // namespace gauntlet
