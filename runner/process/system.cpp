#include "runner/process/system.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>

#include "runner/process/errors.hpp"

namespace gauntlet {

std::string last_error() { return std::generic_category().message(errno); }

void fail_to(std::string_view action) {
  const char* limit = errno == EFBIG    ? " (see `ulimit -f`)"
                      : errno == EMFILE ? " (see `ulimit -n`)"
                      : errno == EAGAIN ? " (see `ulimit -u`)"
                      : errno == ENOMEM ? " (see `ulimit -v`)"
                                        : "";
  throw JudgeError(fmt::format("cannot {}: {}{}", action, last_error(), limit));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

bool write_all(int descriptor, const Content& content) {
  bool written = true;
  content.for_each_piece(
      [&](std::string_view piece) { written = written && write_all(descriptor, piece); });
  return written;
}

Descriptor memory_file() {
  return Descriptor(checked(::memfd_create("gauntlet", MFD_CLOEXEC), "keep a file in memory"));
}

Descriptor sealed_file(std::string_view bytes) {
  constexpr std::string_view action = "keep a file in memory";
  Descriptor file(checked(::memfd_create("gauntlet", MFD_CLOEXEC | MFD_ALLOW_SEALING), action));
  if (!write_all(file.get(), bytes)) fail_to(action);
  checked(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK), action);
  checked(::lseek(file.get(), 0, SEEK_SET), action);
  return file;
}

Bytes size_of(const Descriptor& file) {
  struct stat status = {};
  checked(::fstat(file.get(), &status), "look at a file");
  return {static_cast<std::uint64_t>(status.st_size)};
}

std::string read_start(const Descriptor& file, Bytes max_bytes) {
  std::string bytes(std::min(size_of(file), max_bytes).count, '\0');
  if (bytes.empty()) return bytes;
  bytes.resize(checked(::pread(file.get(), bytes.data(), bytes.size(), 0), "read a file"));
  return bytes;
}

std::string path_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

Pipe::Pipe() {
  std::array<int, 2> ends{};
  checked(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
  checked(::fchmod(reader.get(), DEFFILEMODE), "make a pipe");
}

}  // namespace gauntlet
