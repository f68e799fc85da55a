#include "runner/cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/process/system.hpp"
#include "runner/report/answers.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

}  // namespace

std::string program_word() { return shell_operand(program_invocation_name); }

Console::Console(std::string command)
    : command_(std::move(command)), shows_steps_(is_capable_terminal(STDERR_FILENO)) {}

Console::~Console() { wipe_step(); }

void Console::print(std::string_view text) {
  wipe_step();
  printed_ = true;
  if (!write_all(STDOUT_FILENO, text)) fail_to("write to standard output");
}

void Console::show(const Answer& answer) {
  print(json ? to_json(command_, answer) : to_terminal(answer, use_colour(), program_word()));
}

void Console::warn(std::string_view message) {
  wipe_step();
  std::ignore = write_all(STDERR_FILENO, fmt::format("gauntlet: {}\n", printable(message, 16384)));
}

void Console::note(std::string_view message) {
  if (verbose) warn(message);
}

void Console::fail(std::string_view message) {
  failed_ = true;
  warn(fmt::format("judge error: {}", message));
}

void Console::begin(std::string_view step) {
  if (!shows_steps_) return;
  const std::lock_guard lock(mutex_);
  step_showing_ = true;
  drawn_ = std::chrono::steady_clock::now();
  // With wrapping off, the terminal itself cuts a line that is too long for it.
  std::ignore = write_all(STDERR_FILENO,
                          fmt::format("{}\x1b[?7l{}\x1b[?7h", wipe_line, printable_line(step)));
}

bool Console::wants_update() {
  if (!shows_steps_) return false;
  const std::lock_guard lock(mutex_);
  return std::chrono::steady_clock::now() - drawn_ >= std::chrono::milliseconds(80);
}

void Console::wipe_step() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(step_showing_, false)) std::ignore = write_all(STDERR_FILENO, wipe_line);
}

}  // namespace gauntlet
