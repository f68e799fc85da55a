#include "runner/process/interrupt.hpp"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <mutex>
#include <utility>

#include "runner/process/descriptor.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

using std::chrono::nanoseconds;

std::atomic<bool> stop_requested = false;

int stop_event() {
  static const int event = checked(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "make an event");
  return event;
}

void request_stop(int /*signal*/) {
  stop_requested = true;
  ::eventfd_write(stop_event(), 1);
}

nanoseconds steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

/// This thread's deadline is `due` on a clock that leaves out the thread's own preparations.
thread_local std::optional<nanoseconds> due;
thread_local nanoseconds excused{};

/// Readable at a given time, or once the user has asked to stop.
class Alarm {
 public:
  Alarm() {
    for (const int descriptor : {stop_event(), timer_.get()}) {
      epoll_event readable{.events = EPOLLIN};
      checked(::epoll_ctl(either_.get(), EPOLL_CTL_ADD, descriptor, &readable), action);
    }
  }

  int set_for(nanoseconds time) {
    if (std::exchange(set_for_, time) != time) {
      const itimerspec setting{
          .it_value = {time.count() / std::nano::den, time.count() % std::nano::den}};
      checked(::timerfd_settime(timer_.get(), TFD_TIMER_ABSTIME, &setting, nullptr), action);
    }
    return either_.get();
  }

 private:
  static constexpr std::string_view action = "set a timer";

  Descriptor timer_{checked(::timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), action)};
  Descriptor either_{checked(::epoll_create1(EPOLL_CLOEXEC), action)};
  nanoseconds set_for_{};
};

std::mutex preparing_mutex;
int preparations = 0;
nanoseconds preparing_since{};
nanoseconds time_prepared{};

/// Without SA_RESTART, so that a wait for the terminal ends too.
void handle_signal(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  checked(::sigaction(signal, &action, nullptr), "handle a signal");
}

bool is_ignored(int signal) {
  struct sigaction action = {};
  checked(::sigaction(signal, nullptr, &action), "look at a signal");
  return action.sa_handler == SIG_IGN;
}

}  // namespace

void catch_interrupts() {
  stop_event();  // The handler must find it made.
  handle_signal(SIGINT, request_stop);
  handle_signal(SIGTERM, request_stop);
  if (!is_ignored(SIGHUP)) handle_signal(SIGHUP, request_stop);  // nohup keeps its meaning.
  handle_signal(SIGPIPE, SIG_IGN);
  handle_signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return stop_requested; }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
  if (due && steady_now() >= *due + excused) throw Overdue();
}

int interrupt_descriptor() {
  if (!due) return stop_event();
  thread_local Alarm alarm;
  return alarm.set_for(*due + excused);
}

Deadline::Deadline(nanoseconds patience) : enclosing_(due) {
  due = std::min(steady_now() - excused + patience, due.value_or(nanoseconds::max()));
}

Deadline::~Deadline() { due = enclosing_; }

Preparation::Preparation() : enclosing_(std::exchange(due, std::nullopt)) {
  const std::lock_guard lock(preparing_mutex);
  if (preparations++ == 0) preparing_since = steady_now();
}

Preparation::~Preparation() {
  due = enclosing_;
  if (due) excused += std::chrono::steady_clock::now() - began_;
  const std::lock_guard lock(preparing_mutex);
  if (--preparations == 0) time_prepared += steady_now() - preparing_since;
}

nanoseconds working_time() {
  const std::lock_guard lock(preparing_mutex);
  return (preparations > 0 ? preparing_since : steady_now()) - time_prepared;
}

}  // namespace gauntlet
