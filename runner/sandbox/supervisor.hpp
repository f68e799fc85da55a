#pragma once

#include <optional>
#include <span>

#include "runner/process/files.hpp"
#include "runner/process/launch.hpp"
#include "runner/sandbox/landlock.hpp"
#include "runner/sandbox/sandbox.hpp"
#include "runner/sandbox/working_folder.hpp"
#include "runner/supervisor/protocol.hpp"

namespace gauntlet {

/// Our end of one supervisor process, which runs one confined program at a time. Destroying it
/// ends whatever runs there. Every failure is a JudgeError.
class Supervisor {
 public:
  Supervisor(const Sandbox& sandbox, const Policy& policy);

  /// `descriptors` become the program's 0, 1, 2 and so on.
  void start(const CommandLine& command, std::span<const int> descriptors, const Limits& limits,
             supervisor::Manner manner);
  void tell(supervisor::Order order);
  /// Waits until the order is carried out, and returns its answer.
  std::uint64_t ask(supervisor::Order order);
  /// For `poll`: readable once the program has ended.
  int descriptor() const { return channel_.get(); }
  /// Waits for the program's end. The run has no output or errors: the caller holds those.
  Run finish();
  /// All that is known of the program that finished last.
  const supervisor::Reply& last_reply() const { return last_reply_; }

  const WorkingFolder& folder() const { return working_folder_; }

  /// Lets later programs open `file` anew, as they do through /dev/stdin.
  void allow_reading(const Descriptor& file);

 private:
  void launch(const Sandbox& sandbox, const Policy& policy);
  void send(std::string_view message, std::span<const int> descriptors);
  supervisor::Reply receive();
  [[noreturn]] void fail_as_lost() const;

  std::optional<TemporaryFolder> scratch_;
  std::filesystem::path folder_;
  bool hands_over_files_ = false;
  std::optional<Ruleset> ruleset_;
  WorkingFolder working_folder_;
  supervisor::Reply last_reply_;
  std::string program_;
  Descriptor complaints_;
  // In this order: closing the channel is what ends the process.
  std::optional<ChildProcess> process_;
  Descriptor channel_;
};

}  // namespace gauntlet
