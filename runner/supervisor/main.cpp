// The supervisor: starts the programs of one box, holds them to their limits and measures them.
// It is a program of its own, and a small one, because a child's peak memory starts at its
// parent's, and because it must outlive a killed gauntlet to clean up.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <csignal>

#include "runner/supervisor/calls.hpp"
#include "runner/supervisor/channel.hpp"
#include "runner/supervisor/privileges.hpp"
#include "runner/supervisor/watch.hpp"

namespace gauntlet::supervisor {
namespace {

void send_reply(const Reply& reply) { send_message(channel_descriptor, bytes_of(reply), {}); }

void send_failure(const Failure& failure) {
  Reply reply{.error = failure.error};
  std::string_view(failure.action).copy(reply.action.data(), reply.action.size() - 1);
  send_reply(reply);
}

/// Leaves nothing of gauntlet's own state for a program to inherit.
void settle_in() {
  ::prctl(PR_SET_NAME, "gauntlet-box");
  must(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  ::umask(S_IWGRP | S_IWOTH);
  sigset_t all;
  ::sigfillset(&all);
  must(::sigprocmask(SIG_SETMASK, &all, nullptr), "block signals");
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  // With the low numbers taken, no descriptor that arrives is in the way of a redirection.
  for (int number = channel_descriptor + 1; number < int{max_descriptors}; ++number) {
    must(::dup3(STDIN_FILENO, number, O_CLOEXEC), "reserve a descriptor");
  }
  must(::fcntl(channel_descriptor, F_SETFD, FD_CLOEXEC), "keep the channel private");
}

void split_command(std::span<char> text, std::size_t words, Launch& launch) {
  for (std::size_t at = 0; at < text.size(); at += std::strlen(&text[at]) + 1) {
    (launch.words.size() < words ? launch.words : launch.environment).push_back(&text[at]);
  }
  launch.words.push_back(nullptr);
  launch.environment.push_back(nullptr);
}

/// Returns false when gauntlet has hung up.
bool serve_request(const Setup& setup, const Descriptor& ruleset, Folder& folder) {
  static std::array<char, sizeof(Request) + max_command_bytes> buffer;
  Received received = receive_message(channel_descriptor, buffer.data(), buffer.size());
  if (received.size == sizeof(Order)) {
    // The other orders were for a program that has ended since.
    answer(received, static_cast<Order>(buffer[0]) == Order::tidy ? folder.tidy().bytes : 0);
    return true;
  }
  if (received.size < sizeof(Request)) return false;
  Request request;
  std::memcpy(&request, buffer.data(), sizeof request);
  Launch launch{setup, ruleset, request.limits, {}, {}, received.descriptors};
  split_command(std::span(buffer).first(received.size).subspan(sizeof request), request.words,
                launch);
  try {
    folder.begin_run(request.manner.keeps_files);
    Watch watch(launch, request.manner, folder);
    // A pipe that we held would never end.
    if (request.manner.in_dialogue) received.descriptors.clear();
    const std::optional<Reply> reply = watch.finish();
    if (!reply) return false;
    send_reply(*reply);
  } catch (const Failure& failure) {
    send_failure(failure);
  }
  return true;
}

void serve() {
  settle_in();
  static Setup setup;
  Received received = receive_message(channel_descriptor, &setup, sizeof setup);
  if (received.size != sizeof setup) return;
  const Descriptor ruleset =
      received.descriptors.empty() ? Descriptor() : std::move(received.descriptors.front());
  if (setup.leave_root) {
    must(::chown(setup.folder.data(), nobody, nobody), "hand a folder to the user nobody");
  }
  drop_privileges(setup);
  Folder folder(setup);
  must(::access("/proc/thread-self/children", R_OK), "list processes through /proc");
  send_message(channel_descriptor, bytes_of(Reply{}), std::array{folder.descriptor()});
  while (serve_request(setup, ruleset, folder)) continue;
}

}  // namespace
}  // namespace gauntlet::supervisor

int main() {
  try {
    gauntlet::supervisor::serve();
    return 0;
  } catch (const gauntlet::supervisor::Failure& failure) {
    gauntlet::supervisor::send_failure(failure);
    return 1;
  }
}
