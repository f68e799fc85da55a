#include "runner/process/shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <cstring>

#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {

SharedMemory::SharedMemory(Bytes size) {
  constexpr std::string_view action = "share memory with a program";
  file_ = Descriptor(checked(::memfd_create("gauntlet", MFD_CLOEXEC | MFD_ALLOW_SEALING), action));
  checked(::ftruncate(file_.get(), static_cast<off_t>(size.count)), action);
  checked(::fcntl(file_.get(), F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL), action);
  if (size == Bytes{}) return;
  void* start = ::mmap(nullptr, size.count, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  if (start == MAP_FAILED) fail_to(action);
  bytes_ = {static_cast<char*>(start), size.count};
}

SharedMemory::~SharedMemory() {
  if (!bytes_.empty()) ::munmap(bytes_.data(), bytes_.size());
}

void SharedMemory::reset_to(std::string_view start) {
  if (start.size() > bytes_.size()) throw JudgeError("a run's shared memory is too small");
  if (bytes_.empty()) return;
  start.copy(bytes_.data(), start.size());
  std::memset(bytes_.data() + start.size(), 0, bytes_.size() - start.size());
}

}  // namespace gauntlet
