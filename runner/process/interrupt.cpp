#include "runner/process/interrupt.hpp"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

std::atomic<bool> stop_requested = false;

void request_stop(int /*signal*/) {
  stop_requested = true;
  ::eventfd_write(interrupt_descriptor(), 1);
}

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
  interrupt_descriptor();  // The handler must find it made.
  handle_signal(SIGINT, request_stop);
  handle_signal(SIGTERM, request_stop);
  if (!is_ignored(SIGHUP)) handle_signal(SIGHUP, request_stop);  // nohup keeps its meaning.
  handle_signal(SIGPIPE, SIG_IGN);
  handle_signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() { return stop_requested; }

void throw_if_interrupted() {
  if (interrupted()) throw Interrupted();
}

int interrupt_descriptor() {
  static const int event = checked(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "make an event");
  return event;
}

}  // namespace gauntlet
