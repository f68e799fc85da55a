#include <algorithm>

#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

bool did_the_same(const Run& one, const Run& other) {
  const auto same_file = [](const WorkingFile& left, const WorkingFile& right) {
    return left.name == right.name && left.content.text() == right.content.text();
  };
  return one.ending == other.ending && one.code == other.code &&
         one.output.text() == other.output.text() &&
         std::ranges::equal(one.files, other.files, same_file);
}

class CheckedLauncher : public Launcher {
 public:
  CheckedLauncher(const Toolchain& toolchain, Program program, const Limits& limits,
                  LaunchOptions options)
      : toolchain_(toolchain),
        program_(std::move(program)),
        limits_(limits),
        options_(std::move(options)),
        cold_(cold_launcher(toolchain.sandbox(), program_, limits, options_)),
        stays_cold_(program_.dialect().host == Host::none) {}

  Run run(const RunRequest& request) override {
    Run only;
    run_each({&request, 1}, [&](Run run) {
      only = std::move(run);
      return true;
    });
    return only;
  }

  void run_each(std::span<const RunRequest> requests, const Listener& listener) override {
    for (bool wanted = true; wanted && !requests.empty();) {
      const auto pass_on = [&](Run run) {
        ++runs_;
        requests = requests.subspan(1);
        return wanted = listener(std::move(run));
      };
      // A program that runs once need not pay for warming up.
      if (stays_cold_ || runs_ == 0) {
        pass_on(cold_->run(requests.front()));
      } else if (const auto doubted = run_warm(requests, pass_on)) {
        pass_on(confirm(*doubted, requests.front()));
      }
    }
  }

 private:
  /// Stops at a run that needs a cold one beside it, and returns that.
  std::optional<Run> run_warm(std::span<const RunRequest> requests, const Listener& listener) {
    std::optional<Run> doubted;
    try {
      if (!warm_) warm_ = warm_launcher(toolchain_, program_, limits_, options_);
      warm_->run_each(requests, [&](Run run) {
        // A cold run is no quicker, and would double the wait.
        if (run.ending == Ending::time_limit ||
            (run.ending == Ending::exited && runs_ < next_check_))
          return listener(std::move(run));
        doubted = std::move(run);
        return false;
      });
    } catch (const CannotKeepWarm& obstacle) {
      stay_cold(obstacle.what());
    }
    return doubted;
  }

  Run confirm(const Run& warm, const RunRequest& request) {
    // Often at first, where a difference mostly shows, and then seldom.
    constexpr std::uint64_t longest_gap = 4096;
    next_check_ = runs_ + std::min(7 * runs_, longest_gap);
    Run cold = cold_->run(request);
    if (did_the_same(warm, cold)) return cold;
    // A generator that ignores its seed differs from itself, and only its ending can be checked.
    if (warm.ending == cold.ending && warm.code == cold.code &&
        !did_the_same(cold, cold_->run(request))) {
      return cold;
    }
    next_check_ = 0;
    if (!warm_->step_down()) stay_cold("a warm run and a cold one differed");
    return cold;
  }

  void stay_cold(const std::string& reason) {
    stays_cold_ = true;
    warm_.reset();
    toolchain_.note(program_, "runs cold, as " + reason);
  }

  Toolchain toolchain_;
  Program program_;
  Limits limits_;
  LaunchOptions options_;
  std::unique_ptr<Launcher> cold_;
  bool stays_cold_;
  std::unique_ptr<Launcher> warm_;
  std::uint64_t runs_ = 0;
  std::uint64_t next_check_ = 0;
};

}  // namespace

std::unique_ptr<Launcher> checked_launcher(const Toolchain& toolchain, const Program& program,
                                           const Limits& limits, const LaunchOptions& options) {
  return std::make_unique<CheckedLauncher>(toolchain, program, limits, options);
}

}  // namespace gauntlet
