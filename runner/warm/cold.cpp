#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

class ColdLauncher : public Launcher {
 public:
  ColdLauncher(const Sandbox& sandbox, const Program& program, const Limits& limits)
      : files_(program.files),
        command_(command_for(program, limits)),
        limits_(limits),
        box_(sandbox.open(program.policy)) {}

  Run run(const Content& input) override { return box_->run(command_, input, limits_); }

 private:
  std::shared_ptr<const void> files_;
  CommandLine command_;
  Limits limits_;
  std::unique_ptr<Box> box_;
};

}  // namespace

std::unique_ptr<Launcher> cold_launcher(const Sandbox& sandbox, const Program& program,
                                        const Limits& limits) {
  return std::make_unique<ColdLauncher>(sandbox, program, limits);
}

}  // namespace gauntlet
