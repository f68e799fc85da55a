#include "runner/report/screen.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

// The alternate screen, with no cursor and no wrapping; and the way back.
constexpr std::string_view screen_on = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view screen_off = "\x1b[?7h\x1b[?25h\x1b[?1049l";

sigset_t signal_set(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

/// What follows `ESC [` or `ESC O` in the terminals that people use.
std::string name_of_sequence(std::string_view sequence) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> names{{
      {"A", "up"},
      {"B", "down"},
      {"C", "right"},
      {"D", "left"},
      {"H", "home"},
      {"1~", "home"},
      {"7~", "home"},
      {"F", "end"},
      {"4~", "end"},
      {"8~", "end"},
      {"5~", "page-up"},
      {"6~", "page-down"},
  }};
  for (const auto& [known, name] : names) {
    if (known == sequence) return std::string(name);
  }
  return {};
}

std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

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

std::unique_ptr<Screen> Screen::take() {
  if (!is_capable_terminal(STDOUT_FILENO) || ::tcgetpgrp(STDOUT_FILENO) != ::getpgrp()) {
    return nullptr;
  }
  Descriptor keyboard(::open("/dev/tty", O_RDONLY | O_CLOEXEC));
  termios settings{};
  if (!keyboard || ::tcgetattr(keyboard.get(), &settings) != 0) return nullptr;
  return std::make_unique<Screen>(std::move(keyboard), settings);
}

Screen::Screen(Descriptor keyboard, const termios& settings)
    : keyboard_(std::move(keyboard)), settings_(settings) {
  const sigset_t watched = signal_set({SIGWINCH, SIGTSTP, SIGQUIT});
  signals_ = Descriptor(checked(::signalfd(-1, &watched, SFD_CLOEXEC), "watch the terminal"));
  ::pthread_sigmask(SIG_BLOCK, &watched, &signal_mask_);
  enter();
}

Screen::~Screen() {
  leave();
  ::pthread_sigmask(SIG_SETMASK, &signal_mask_, nullptr);
}

// These two ignore failure: a terminal that has gone is noticed at the next read or write.

void Screen::enter() const {
  termios key_by_key = settings_;
  key_by_key.c_lflag &= ~(ICANON | ECHO);
  key_by_key.c_cc[VMIN] = 1;
  key_by_key.c_cc[VTIME] = 0;
  ::tcsetattr(keyboard_.get(), TCSANOW, &key_by_key);
  std::ignore = write_all(STDOUT_FILENO, screen_on);
}

void Screen::leave() const {
  std::ignore = write_all(STDOUT_FILENO, screen_off);
  ::tcsetattr(keyboard_.get(), TCSANOW, &settings_);
}

Screen::Size Screen::size() const {
  winsize window{};
  const bool known = ::ioctl(keyboard_.get(), TIOCGWINSZ, &window) == 0 && window.ws_row > 0;
  return known ? Size{window.ws_row, window.ws_col} : Size{};
}

void Screen::show(std::string_view text) const {
  // Each line is written over the old one, since clearing the screen first would flicker.
  std::string drawing = "\x1b[H";
  for (int room = size().rows; room > 0 && !text.empty(); --room) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    drawing.append(line).append("\x1b[K").append(room > 1 ? "\r\n" : "");
  }
  if (!write_all(STDOUT_FILENO, drawing + "\x1b[J")) fail_to("write to standard output");
}

/// Lets a signal have its usual effect, with the terminal as the shell expects it.
void Screen::obey_signal() const {
  signalfd_siginfo received{};
  if (::read(signals_.get(), &received, sizeof received) != sizeof received) return;
  const int signal = static_cast<int>(received.ssi_signo);
  if (signal == SIGWINCH) return;
  const sigset_t just_this = signal_set({signal});
  leave();
  ::raise(signal);
  ::pthread_sigmask(SIG_UNBLOCK, &just_this, nullptr);
  ::pthread_sigmask(SIG_BLOCK, &just_this, nullptr);
  enter();
}

std::string Screen::next_typed_key() {
  const bool is_sequence = typed_.starts_with("\x1b[") || typed_.starts_with("\x1bO");
  const std::size_t last = is_sequence ? typed_.find_first_not_of("0123456789;", 2) : 0;
  const std::string key = typed_.substr(0, std::min(last, typed_.size()) + 1);
  typed_.erase(0, key.size());
  if (is_sequence) return name_of_sequence(std::string_view(key).substr(2));
  return key == "\x1b" ? "escape" : key;
}

std::string Screen::wait_for_key(std::optional<std::chrono::milliseconds> patience) {
  if (!typed_.empty()) return next_typed_key();
  std::array<pollfd, 3> sources{
      {{keyboard_.get(), POLLIN}, {signals_.get(), POLLIN}, {interrupt_descriptor(), POLLIN}}};
  const int timeout = patience ? static_cast<int>(std::max<long>(patience->count(), 0)) : -1;
  if (::poll(sources.data(), sources.size(), timeout) < 0 && errno != EINTR) {
    fail_to("wait for a key");
  }
  throw_if_interrupted();
  if (sources[1].revents != 0) {
    obey_signal();
    return {};
  }
  if (sources[0].revents == 0) return {};
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(keyboard_.get(), bytes.data(), bytes.size());
  if (count <= 0) throw Interrupted();
  typed_.assign(bytes.data(), count);
  return next_typed_key();
}

}  // namespace gauntlet
