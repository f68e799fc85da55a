#include "runner/sandbox/sandbox.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/process/system.hpp"
#include "runner/sandbox/box.hpp"
#include "runner/sandbox/inherited_limits.hpp"

namespace gauntlet {
namespace {

std::string what_it_is_built_from(const Sandbox& sandbox) {
  switch (sandbox.level()) {
    case SandboxLevel::jail: return "bubblewrap namespaces and seccomp";
    case SandboxLevel::restricted:
      return fmt::format("Landlock version {} and seccomp", sandbox.landlock_version());
    case SandboxLevel::none: break;
  }
  return "resource limits only; used only when asked for with --sandbox none";
}

bool can_look_at_files(Box& box) {
  const Run run = box.run({{"/bin/sh", "-c", "test -d /"}}, {}, {});
  return run.ending == Ending::exited && run.code == 0;
}

std::string_view cure_for_jail() {
  std::error_code ignored;
  if (std::filesystem::exists("/.dockerenv", ignored) ||
      std::filesystem::exists("/run/.containerenv", ignored)) {
    return "For a jail, start the container with `--cap-add SYS_ADMIN --cap-add NET_ADMIN "
           "--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
           "--security-opt systempaths=unconfined`";
  }
  return "A jail needs namespaces. On Ubuntu 24.04, allow them with `sudo sysctl "
         "kernel.apparmor_restrict_unprivileged_userns=0`, or with an AppArmor profile for "
         "/usr/bin/bwrap that says `userns,`; in Docker, with `docker run --privileged`";
}

}  // namespace

std::string_view name_of(SandboxLevel level) {
  switch (level) {
    case SandboxLevel::jail: return "jail";
    case SandboxLevel::restricted: return "restricted";
    case SandboxLevel::none: break;
  }
  return "none";
}

Sandbox::Sandbox(SandboxLevel level)
    : level_(level), landlock_version_(kernel_landlock_version()) {}

SandboxStatus Sandbox::probe(SandboxLevel level) {
  if (level == SandboxLevel::restricted && kernel_landlock_version() == 0) {
    return {level, false,
            fmt::format("the kernel offers no Landlock ({}): it takes Linux 5.13 or later, with "
                        "landlock in its lsm= list, and a container that allows it",
                        last_error())};
  }
  const Sandbox sandbox(level);
  try {
    lift_inherited_limits();
    SupervisedBox box(sandbox, {});
    if (level == SandboxLevel::restricted && !can_look_at_files(box)) {
      return {level, false,
              "the supervisor may not read its programs' memory, which it must to hide the sizes "
              "of files: it takes `sysctl kernel.yama.ptrace_scope=1` or lower"};
    }
    return {level, true, what_it_is_built_from(sandbox) + describe_inherited_limits()};
  } catch (const JudgeError& error) {
    std::string reason = error.what();
    if (reason.starts_with("bwrap:")) reason += ". " + std::string(cure_for_jail());
    reason += describe_inherited_limits();
    return {level, false, reason};
  }
}

std::vector<SandboxStatus> probe_sandboxes() {
  return {Sandbox::probe(SandboxLevel::jail), Sandbox::probe(SandboxLevel::restricted),
          Sandbox::probe(SandboxLevel::none)};
}

Sandbox Sandbox::choose(std::optional<SandboxLevel> wanted) {
  if (wanted) {
    const SandboxStatus status = probe(*wanted);
    if (status.works) return Sandbox(*wanted);
    throw JudgeError(
        fmt::format("the sandbox '{}' does not work here: {}", name_of(*wanted), status.reason));
  }
  std::string reasons;
  for (const SandboxLevel level : {SandboxLevel::jail, SandboxLevel::restricted}) {
    const SandboxStatus status = probe(level);
    if (status.works) return Sandbox(level);
    reasons += fmt::format("  {}: {}\n", name_of(level), status.reason);
  }
  throw JudgeError(fmt::format(
      "no sandbox works here:\n{}To run code that you trust without one, pass --sandbox none.",
      reasons));
}

Sandbox Sandbox::hiding(const std::vector<std::filesystem::path>& paths) const {
  Sandbox stricter = *this;
  stricter.hidden_.insert(stricter.hidden_.end(), paths.begin(), paths.end());
  return stricter;
}

Sandbox Sandbox::with_landlock_up_to(int version) const {
  Sandbox older = *this;
  older.landlock_version_ = std::min(version, landlock_version_);
  return older;
}

std::unique_ptr<Box> Sandbox::open(const Policy& policy) const {
  return std::make_unique<SupervisedBox>(*this, policy);
}

}  // namespace gauntlet
