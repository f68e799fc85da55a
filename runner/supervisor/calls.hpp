#pragma once

#include <dirent.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string_view>

namespace gauntlet::supervisor {

/// Thrown when the supervisor cannot do its job. gauntlet puts it into words.
struct Failure {
  const char* action = nullptr;
  int error = 0;
};

template <typename Result>
Result must(Result result, const char* action) {
  if (result < 0) throw Failure{action, errno};
  return result;
}

/// Calls `visit` with the name of each entry of an open folder, until it returns false.
template <typename Visit>
void for_each_entry(int folder, Visit visit) {
  alignas(dirent64) std::array<char, 2048> buffer;
  ::lseek(folder, 0, SEEK_SET);
  for (ssize_t size = 0; (size = ::getdents64(folder, buffer.data(), buffer.size())) > 0;) {
    for (ssize_t offset = 0; offset < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&buffer[offset]);
      offset += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name != "." && name != ".." && !visit(name.data())) return;
    }
  }
}

}  // namespace gauntlet::supervisor
