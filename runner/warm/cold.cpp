#include "runner/sandbox/box.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

class ColdLauncher : public Launcher {
 public:
  ColdLauncher(const Sandbox& sandbox, const Program& program, const Limits& limits, Bytes shared)
      : files_(program.files),
        dialect_(program.dialect()),
        command_(command_for(program, limits)),
        limits_(limits),
        box_(sandbox, program.policy, shared) {}

  Run run(const RunRequest& request) override {
    return with_true_ending(dialect_, box_.run(command_, request, limits_));
  }

 private:
  std::shared_ptr<const void> files_;
  const Dialect& dialect_;
  CommandLine command_;
  Limits limits_;
  SupervisedBox box_;
};

}  // namespace

std::unique_ptr<Launcher> cold_launcher(const Sandbox& sandbox, const Program& program,
                                        const Limits& limits, const LaunchOptions& options) {
  return std::make_unique<ColdLauncher>(sandbox, program, limits, options.shared);
}

}  // namespace gauntlet
