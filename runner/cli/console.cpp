#include "runner/cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/process/system.hpp"
#include "runner/result/json.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

bool printed = false;

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void print(std::string_view text) {
  printed = true;
  if (!write_all(STDOUT_FILENO, text)) fail_to("write to standard output");
}

bool has_printed() { return printed; }

void complain(std::string_view message) {
  std::ignore = write_all(STDERR_FILENO, fmt::format("gauntlet: {}\n", printable(message, 16384)));
}

void print_json(std::string_view command, std::string_view problem,
                const nlohmann::ordered_json& fields) {
  nlohmann::ordered_json document = {{"schema", report_schema}, {"command", command}};
  document["problem"] = nullptr;
  if (!problem.empty()) document["problem"] = problem;
  document.update(fields);
  print(document.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n");
}

bool is_capable_terminal(int descriptor) {
  return ::isatty(descriptor) == 1 && environment_value("TERM") != "dumb";
}

bool use_colour() {
  return is_capable_terminal(STDOUT_FILENO) && environment_value("NO_COLOR").empty();
}

int terminal_width() {
  winsize size{};
  return ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

Progress::Progress() : visible_(is_capable_terminal(STDERR_FILENO)) {}

Progress::~Progress() { end(); }

void Progress::begin(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (!visible_) return;
  drawn_ = std::chrono::steady_clock::now();
  // With wrapping off, the terminal itself cuts a line that is too long for it.
  std::ignore = write_all(STDERR_FILENO,
                          fmt::format("{}\x1b[?7l{}\x1b[?7h", wipe_line, printable_line(text)));
}

void Progress::update(std::string_view text) {
  if (wants_update()) begin(text);
}

bool Progress::wants_update() {
  const std::lock_guard lock(mutex_);
  return visible_ && std::chrono::steady_clock::now() - drawn_ >= std::chrono::milliseconds(80);
}

void Progress::end() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(visible_, false)) std::ignore = write_all(STDERR_FILENO, wipe_line);
}

}  // namespace gauntlet
