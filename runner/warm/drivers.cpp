#include <fmt/format.h>

#include "runner/warm/driver.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

Driver driver_for(const Toolchain& toolchain, const Program& program, const Limits& limits) {
  if (program.policy.may_start_processes) throw CannotKeepWarm("it may start other programs");
  if (program.family == Family::gcc || program.family == Family::rust ||
      program.language == "binary") {
    return native_driver(toolchain, program, limits);
  }
  if (program.family == Family::python) return python_driver(toolchain, program, limits);
  if (program.family == Family::java) return java_driver(toolchain, program, limits);
  if (program.family == Family::node) return node_driver(toolchain, program, limits);
  throw CannotKeepWarm(fmt::format("there is no driver for {}", program.language));
}

}  // namespace gauntlet
