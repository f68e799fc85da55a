#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "runner/process/descriptor.hpp"
#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

/// Room for the descriptors that travel with a message.
struct alignas(cmsghdr) Envelope {
  std::array<char, CMSG_SPACE(max_descriptors * sizeof(int))> bytes{};
};

template <typename Message>
std::string_view bytes_of(const Message& message) {
  return {reinterpret_cast<const char*>(&message), sizeof message};
}

/// Sends one message, or returns false with `errno` set.
inline bool send_message(int channel, std::string_view bytes, std::span<const int> descriptors) {
  iovec part{const_cast<char*>(bytes.data()), bytes.size()};
  msghdr message{.msg_iov = &part, .msg_iovlen = 1};
  Envelope envelope;
  if (!descriptors.empty()) {
    message.msg_control = &envelope;
    message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
  }
  return TEMP_FAILURE_RETRY(::sendmsg(channel, &message, MSG_NOSIGNAL)) >= 0;
}

struct Received {
  std::size_t size = 0;  ///< 0 when the other side is gone.
  std::vector<Descriptor> descriptors;
};

/// Waits for one message.
inline Received receive_message(int channel, void* buffer, std::size_t capacity) {
  iovec part{buffer, capacity};
  Envelope envelope;
  msghdr message{.msg_iov = &part,
                 .msg_iovlen = 1,
                 .msg_control = &envelope,
                 .msg_controllen = sizeof envelope};
  const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(channel, &message, MSG_CMSG_CLOEXEC));
  if (size <= 0) return {};
  Received received{.size = static_cast<std::size_t>(size)};
  if (const cmsghdr* header = CMSG_FIRSTHDR(&message)) {
    const std::span numbers(reinterpret_cast<const int*>(CMSG_DATA(header)),
                            (header->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    for (const int number : numbers) received.descriptors.emplace_back(number);
  }
  return received;
}

/// Answers an Order, if its sender waits for that.
inline void answer(const Received& order, std::uint64_t value) {
  for (const Descriptor& pipe : order.descriptors) {
    [[maybe_unused]] const ssize_t written = ::write(pipe.get(), &value, sizeof value);
  }
}

}  // namespace gauntlet::supervisor
