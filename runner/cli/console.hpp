#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace gauntlet {

/// Writes to standard output. A full disk or a closed pipe is a JudgeError.
void print(std::string_view text);

/// Whether `print` has been called, so that no second document may follow.
bool has_printed();

/// Writes "gauntlet: <message>" to standard error.
void complain(std::string_view message);

/// Prints the one document of a command that judges no submission: `schema`, `command` and
/// `problem` (null when empty), then `fields`.
void print_json(std::string_view command, std::string_view problem,
                const nlohmann::ordered_json& fields);

/// Whether `descriptor` is a terminal that understands escape codes.
bool is_capable_terminal(int descriptor);

/// Whether standard output is a terminal that wants colour.
bool use_colour();

/// The columns of standard output if it is a terminal, or else 80.
int terminal_width();

/// One line on standard error that is redrawn as work goes on, and wiped at the end. Silent
/// unless that is a terminal. May be used from any thread.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Shows what begins now.
  void begin(std::string_view text);
  /// As `begin`, but dropped when it comes too soon after the last for anyone to read.
  void update(std::string_view text);
  /// Whether an update would be shown, for a caller that has thousands a second to offer.
  bool wants_update();
  /// Wipes the line, to make way for a report.
  void end();

 private:
  bool visible_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace gauntlet
