#include "runner/supervisor/privileges.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cstddef>
#include <optional>
#include <span>

#include "runner/supervisor/calls.hpp"
#include "runner/supervisor/mediator.hpp"

namespace gauntlet::supervisor {
namespace {

using Capabilities = std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3>;

long exchange_capabilities(long call, Capabilities& capabilities) {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
  return ::syscall(call, &header, capabilities.data());
}

/// The weakest capability we hold that opens closed folders. Docker withholds the first.
std::optional<int> search_right() {
  Capabilities held{};
  must(exchange_capabilities(SYS_capget, held), "read capabilities");
  for (const int right : {CAP_DAC_READ_SEARCH, CAP_DAC_OVERRIDE}) {
    if ((held[0].permitted & CAP_TO_MASK(right)) != 0) return right;
  }
  return std::nullopt;
}

void keep_only(std::optional<int> right) {
  Capabilities kept{};
  if (right) kept[0].effective = kept[0].permitted = kept[0].inheritable = CAP_TO_MASK(*right);
  must(exchange_capabilities(SYS_capset, kept), "drop capabilities");
  if (right) must(::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, *right, 0, 0), "keep a capability");
}

int install(std::span<const sock_filter> filter, unsigned long flags = 0) {
  const sock_fprog program{static_cast<unsigned short>(filter.size()),
                           const_cast<sock_filter*>(filter.data())};
  // Older kernels would otherwise slow the program down with a guard against speculation.
  return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                    flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program));
}

}  // namespace

void drop_privileges(const Setup& setup) {
  const std::optional<int> right = setup.keep_search_right ? search_right() : std::nullopt;
  if (setup.leave_root) {
    // This carries the right through the change of user, and makes access(2) honour it.
    if (right) must(::prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP), "keep a capability");
    must(::setgroups(0, nullptr), "leave root's groups");
    must(::setresgid(nobody, nobody, nobody), "become the user nobody");
    must(::setresuid(nobody, nobody, nobody), "become the user nobody");
  }
  keep_only(right);
  must(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
  must(::prctl(PR_SET_DUMPABLE, 0), "hide the supervisor's memory");
  const std::span filter(setup.filter.data(), setup.filter_length);
  if (setup.mediates) {
    start_mediator(setup);
    mediate(must(install(filter, SECCOMP_FILTER_FLAG_NEW_LISTENER), "listen to a seccomp filter"));
  } else if (!filter.empty()) {
    must(install(filter), "install a seccomp filter");
  }
}

int fence_signals() {
  // The inherited filter has already refused the calls of other architectures.
  const std::array<sock_filter, 8> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(::getpid()), 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  return install(filter);
}

}  // namespace gauntlet::supervisor
