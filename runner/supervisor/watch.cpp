#include "runner/supervisor/watch.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "runner/supervisor/calls.hpp"
#include "runner/supervisor/channel.hpp"
#include "runner/supervisor/mediator.hpp"

namespace gauntlet::supervisor {
namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;

constexpr auto time_between_looks = 20ms;
/// How many wall deadlines a program may take that is kept from the processor.
constexpr int patience_when_starved = 10;

/// A little past the limit, so that a near miss ends by itself and shows its true time.
microseconds kill_time(const Limits& limits) {
  return limits.time + std::min<microseconds>(microseconds(limits.time) / 10, 250ms);
}

microseconds wall_deadline(const Limits& limits) { return 2 * limits.time + 1s; }

auto now() { return std::chrono::steady_clock::now(); }

/// Neither working nor waiting for its partner. One look could miss both in a quick dialogue.
bool is_asleep(const Census& census) {
  constexpr int looks = 8;
  for (int look = 0; look < looks; ++look) {
    if (census.is_working() || census.stream_wait() != 0) return false;
  }
  return true;
}

/// Readable when a child has ended.
int child_events() {
  static const int events = [] {
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGCHLD);
    return must(::signalfd(-1, &signals, SFD_CLOEXEC), "watch for children");
  }();
  return events;
}

}  // namespace

Watch::Watch(const Launch& launch, Manner manner, Folder& folder)
    : limits_(launch.limits),
      manner_(manner),
      output_(launch.descriptors[STDOUT_FILENO].get()),
      folder_(folder),
      start_(manner.timed ? std::optional(Start{now()}) : std::nullopt),
      tree_(spawn(launch)) {}

std::optional<Reply> Watch::finish() {
  std::array<pollfd, 2> events{{{channel_descriptor, POLLIN}, {child_events(), POLLIN}}};
  const auto& [message, child] = events;
  for (Time next_look = now() + time_between_looks;;) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_look - now());
    must(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), std::max(wait, 0ms).count())),
         "wait for a program");
    if (message.revents != 0) {
      Order order{};
      const Received received = receive_message(channel_descriptor, &order, sizeof order);
      if (received.size == 0) return std::nullopt;
      answer(received, obey(order));
    }
    if (child.revents != 0) {
      signalfd_siginfo ignored;
      must(::read(child.fd, &ignored, sizeof ignored), "watch for children");
      tree_.reap();
      if (tree_.status()) return conclude(std::nullopt);
    }
    if (stopped_) return conclude(Breach{Ending::idle});
    if (now() < next_look) continue;
    if (const auto breach = look()) return conclude(breach);
    next_look = now() + time_between_looks;
  }
}

std::uint64_t Watch::obey(Order order) {
  switch (order) {
    case Order::start_clock: start_ = Start{now(), tree_.collected().cpu + Census().cpu()}; break;
    case Order::stop_clock: start_.reset(); break;
    case Order::stop: stopped_ = true; break;
    case Order::tidy: return static_cast<std::uint64_t>(folder_.tidy().bytes);
    case Order::report_wait: return Census().stream_wait();
  }
  return 0;
}

std::optional<Watch::Breach> Watch::look() {
  const Census census;
  peak_ = std::max(peak_, census.memory());
  if (const auto breach = breach_of_time(census)) return breach;
  if (peak_ > limits_.memory) return Breach{Ending::memory_limit};
  if (census.threads() > max_threads) return Breach{Ending::memory_limit, EAGAIN};
  if (printed_too_much()) return Breach{Ending::output_limit};
  if (folder_.added(census.unnamed_files(folder_.device())).exceeds(limits_.files)) {
    return Breach{Ending::output_limit, SIGXFSZ};
  }
  return std::nullopt;
}

std::optional<Watch::Breach> Watch::breach_of_time(const Census& census) const {
  if (!start_) return std::nullopt;
  const microseconds cpu = tree_.collected().cpu + census.cpu() - start_->cpu;
  const auto wall = now() - start_->wall;
  const microseconds deadline = wall_deadline(limits_);
  // On a busy machine, a program that is waiting for its turn is not idle.
  const bool late =
      wall > deadline &&
      (manner_.in_dialogue ? is_asleep(census)
                           : wall > patience_when_starved * deadline || !census.is_working());
  if (cpu < kill_time(limits_) && !late) return std::nullopt;
  return Breach{cpu > limits_.time ? Ending::time_limit : Ending::idle};
}

bool Watch::printed_too_much() const {
  if (manner_.in_dialogue) return false;
  struct stat output = {};
  must(::fstat(output_, &output), "measure the output");
  return static_cast<std::uint64_t>(output.st_size) > limits_.output.count;
}

Reply Watch::conclude(std::optional<Breach> killed_for) {
  tree_.end();
  Reply reply{
      .killed = killed_for.has_value(), .usage = tree_.collected(), .refusals = take_refusals()};
  reply.usage.memory = std::max(reply.usage.memory, peak_);
  if (start_) {
    reply.usage.wall = std::chrono::duration_cast<microseconds>(now() - start_->wall);
    reply.usage.cpu -= start_->cpu;
  }
  const Footprint written = manner_.keeps_files ? folder_.added({}) : folder_.tidy();
  reply.written.count = static_cast<std::uint64_t>(written.bytes);

  const auto as = [&](Ending ending, int code = 0) {
    reply.ending = ending;
    reply.code = code;
    return reply;
  };
  if (killed_for) return as(killed_for->ending, killed_for->code);
  if (start_ && reply.usage.cpu > limits_.time) return as(Ending::time_limit);
  if (reply.usage.memory > limits_.memory) return as(Ending::memory_limit);
  if (printed_too_much()) return as(Ending::output_limit);
  if (written.exceeds(limits_.files)) return as(Ending::output_limit, SIGXFSZ);
  const int status = *tree_.status();
  if (WIFEXITED(status)) return as(Ending::exited, WEXITSTATUS(status));
  return as(WTERMSIG(status) == SIGXFSZ ? Ending::output_limit : Ending::signalled,
            WTERMSIG(status));
}

}  // namespace gauntlet::supervisor
