#include <fmt/format.h>

#include "runner/warm/driver.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

Driver driver_for(const Toolchain& toolchain, const Program& program, const Limits& limits) {
  if (program.policy.may_start_processes) throw CannotKeepWarm("it may start other programs");
  switch (program.dialect().host) {
    case Host::native: return native_driver(toolchain, program, limits);
    case Host::python: return python_driver(toolchain, program, limits);
    case Host::jvm: return java_driver(toolchain, program, limits);
    case Host::node: return node_driver(toolchain, program, limits);
    case Host::none: break;
  }
  throw CannotKeepWarm(fmt::format("there is no driver for {}", program.language));
}

}  // namespace gauntlet
