#include "runner/process/files.hpp"
#include "runner/sandbox/fork_server.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/warm/driver.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

struct ForkServerFiles {
  std::shared_ptr<const void> of_program;
  TemporaryFolder folder;
};

}  // namespace

std::filesystem::path provide_fork_server(Driver& driver) {
  const auto files = std::make_shared<ForkServerFiles>();
  std::filesystem::path library = files->folder.path() / "fork_server.so";
  write_file(library, fork_server_library());
  driver.policy.readable.push_back(library);
  files->of_program = std::exchange(driver.files, files);
  return library;
}

Driver native_driver(const Toolchain& /*toolchain*/, const Program& program, const Limits& limits) {
  Driver driver{command_for(program, limits), program.policy, program.files};
  if (!program.has_fork_server) {
    if (!loader_of(Content::of_file(driver.command.words.front()).head(file_head_size))) {
      throw CannotKeepWarm("it is not a dynamic executable (give its source instead)");
    }
    driver.command.environment.push_back("LD_PRELOAD=" + provide_fork_server(driver).string());
  }
  driver.command.environment.emplace_back("GAUNTLET_WARM=1");
  // Symbols are then looked up once, and not again in each child.
  driver.command.environment.emplace_back("LD_BIND_NOW=1");
  driver.policy.may_start_processes = true;
  driver.is_fork_server = true;
  driver.shows_addresses = true;
  driver.has_safer_way = true;
  return driver;
}

}  // namespace gauntlet
