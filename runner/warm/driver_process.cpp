#include "runner/warm/driver_process.hpp"

#include <fcntl.h>
#include <poll.h>

#include "runner/process/interrupt.hpp"
#include "runner/sandbox/filter.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

/// Nearly every run is over by then, so the supervisor need not hear of it.
constexpr std::chrono::milliseconds untimed_start(20);
constexpr std::size_t max_reply_bytes = 1024;

/// Makes `file` hold just `content`, with its offset, which the driver shares, at the start.
void refill(const Descriptor& file, const Content& content) {
  constexpr std::string_view action = "prepare a warm run";
  if (content.size() > Bytes{}) {
    checked(::lseek(file.get(), 0, SEEK_SET), action);
    if (!write_all(file.get(), content)) fail_to(action);
  }
  checked(::ftruncate(file.get(), static_cast<off_t>(content.size().count)), action);
  checked(::lseek(file.get(), 0, SEEK_SET), action);
}

Descriptor filter_file(const Sandbox& sandbox) {
  static const Filter filter = no_fork_filter();
  if (sandbox.level() == SandboxLevel::none) return sealed_file({});
  return sealed_file(
      {reinterpret_cast<const char*>(filter.data()), std::span(filter).size_bytes()});
}

}  // namespace

void DriverFiles::stage(const Content& next_input) const {
  refill(input, next_input);
  refill(output, {});
  refill(errors, {});
}

DriverProcess::DriverProcess(const Sandbox& sandbox, const Driver& driver,
                             const CommandLine& command, const DriverFiles& files, Limits limits)
    : supervisor_(sandbox, driver.policy) {
  limits.stack = limits.stack.value_or(limits.memory);
  // The driver counts too, and a forked child counts the pages that they share once more.
  limits.memory.count += mebibytes(128).count;
  const Descriptor filter = filter_file(sandbox);
  supervisor_.folder().mark_unchanged();
  supervisor_.start(command,
                    std::array{files.input.get(), files.output.get(), files.errors.get(),
                               files.shared.descriptor(), requests_.reader.get(),
                               replies_.writer.get(), filter.get(), files.queue.descriptor()},
                    limits, {.timed = false});
  checked(::fcntl(requests_.writer.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");
}

void DriverProcess::request_run(std::string_view request) {
  if (!write_all(requests_.writer.get(), request)) {
    throw CannotKeepWarm("its driver does not listen");
  }
  has_run_ = true;
}

DriverProcess::Answer DriverProcess::await() {
  if (auto answer = await_for(untimed_start)) return *std::move(answer);
  supervisor_.tell(supervisor::Order::start_clock);
  Answer answer = *await_for(std::chrono::milliseconds(-1));
  supervisor_.tell(supervisor::Order::stop_clock);
  return answer;
}

std::optional<DriverProcess::Answer> DriverProcess::await_for(std::chrono::milliseconds patience) {
  std::array<pollfd, 3> events{{{replies_.reader.get(), POLLIN},
                                {supervisor_.descriptor(), POLLIN},
                                {interrupt_descriptor(), POLLIN}}};
  const auto& [said, ended, stop] = events;
  const int ready =
      checked(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), patience.count())),
              "wait for a program");
  throw_if_interrupted();
  if (ready == 0) return std::nullopt;
  if (said.revents == 0) return supervisor_.finish();

  std::array<char, max_reply_bytes> piece;
  heard_.append(piece.data(), checked(::read(said.fd, piece.data(), piece.size()), "read a pipe"));
  if (heard_.ends_with('\n')) {
    heard_.pop_back();
  } else if (heard_.size() < max_reply_bytes) {
    return await_for(patience);
  }
  return std::exchange(heard_, {});
}

}  // namespace gauntlet
