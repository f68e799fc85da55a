#include <cinttypes>
#include <csignal>
#include <cstdio>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/warm/driver_process.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

constexpr Bytes kept_errors = kibibytes(32);

[[noreturn]] void give_up_on(const std::string& line) {
  constexpr std::string_view refusal = "cannot ";
  throw CannotKeepWarm(line.starts_with(refusal) ? printable_line(line.substr(refusal.size()))
                                                 : "it writes to its driver's pipe");
}

/// What a driver's line says.
struct Reported {
  Run run;
  bool depends_on_start = false;
};

Reported parse_reply(const std::string& line) {
  Run run;
  std::int64_t cpu = 0;
  std::uint64_t peak = 0;
  int depends_on_start = 0;
  const bool exited = line.starts_with("exit ");
  if ((!exited && !line.starts_with("signal ")) ||
      std::sscanf(line.c_str(), "%*s %d %" SCNd64 " %" SCNu64 " %d", &run.code, &cpu, &peak,
                  &depends_on_start) < 3) {
    give_up_on(line);
  }
  run.ending = exited ? Ending::exited : Ending::signalled;
  run.usage = {.cpu = std::chrono::microseconds(cpu), .memory = kibibytes(peak)};
  return {std::move(run), depends_on_start == 1};
}

class WarmLauncher : public Launcher {
 public:
  WarmLauncher(Toolchain toolchain, Program program, const Limits& limits, LaunchOptions options)
      : toolchain_(std::move(toolchain)),
        program_(std::move(program)),
        driver_(driver_for(toolchain_, program_, limits)),
        limits_(limits),
        options_(std::move(options)),
        files_(options_.shared) {}

  Run run(const RunRequest& request) override { return std::move(run_some({&request, 1}).front()); }

  void run_each(std::span<const RunRequest> requests, const Listener& listener) override {
    while (!requests.empty()) {
      for (Run& run : run_some(requests)) {
        if (!listener(std::move(run))) return;
        requests = requests.subspan(1);
      }
    }
  }

  bool step_down() override {
    if (!driver_.has_safer_way || !std::exchange(options_.reuse_process, false)) return false;
    toolchain_.note(
        program_,
        "gets a fork for each run, as a run in a reused process differed from a cold one");
    process_.reset();
    return true;
  }

 private:
  /// The runs of the first request, and of as many after it as the driver took in one go.
  std::vector<Run> run_some(std::span<const RunRequest> requests) {
    const bool has_run_before = process_ && process_->has_run();
    std::vector<Run> runs = hand_over(requests);
    if (runs.back().ending == Ending::memory_limit && (has_run_before || runs.size() > 1)) {
      // In a process that is reused, the memory may be what earlier runs left.
      runs.back() = std::move(hand_over(requests.subspan(runs.size() - 1, 1)).front());
    }
    runs_ += runs.size();
    return runs;
  }

  std::vector<Run> hand_over(std::span<const RunRequest> requests) {
    throw_if_interrupted();
    const RunRequest& first = requests.front();
    if (driver_.shows_addresses && runs_ >= next_new_addresses_) {
      next_new_addresses_ = 4 * runs_;
      process_.reset();
    }
    if (!process_ || !same_shape(first, started_for_)) start_driver(first);
    files_.stage(first.input);
    files_.shared.reset_to(first.shared);
    process_->supervisor().folder().put(first.files);
    files_.queue.fill(driver_.is_fork_server ? requests : requests.first(1));

    const auto start = std::chrono::steady_clock::now();
    process_->request_run(request_line(first));
    const DriverProcess::Answer answer = process_->await();
    const auto wall = std::chrono::steady_clock::now() - start;

    std::vector<Run> runs = files_.queue.results(options_.shared.count);
    for (std::size_t count = 1; count <= runs.size(); ++count) {
      Run& run = runs[count - 1];
      if (!note_breach(run, run.output.size(), Bytes{run.errors.size()}, {})) continue;
      process_.reset();
      runs.resize(count);
      return runs;
    }
    runs.push_back(last_run(answer, requests[runs.size()]));
    runs.back().usage.wall = std::chrono::duration_cast<std::chrono::microseconds>(wall);
    return runs;
  }

  /// The run that the driver answered with, which has left its streams and its folder as they are.
  Run last_run(const DriverProcess::Answer& answer, const RunRequest& request) {
    const auto* line = std::get_if<std::string>(&answer);
    auto [run, depends_on_start] =
        line != nullptr ? parse_reply(*line) : Reported{std::get<Run>(answer)};
    run.output = Content(read_start(files_.output, limits_.output));
    run.errors = read_start(files_.errors, kept_errors);
    run.shared = files_.shared.text();
    run.files = process_->supervisor().folder().take(request.wanted);
    // After a breach the supervisor may be about to kill it, which the next run would get.
    if (line == nullptr ||
        note_breach(run, size_of(files_.output), size_of(files_.errors), tidy_folder(request)) ||
        (depends_on_start && is_time_for_another_start())) {
      process_.reset();
    }
    return std::move(run);
  }

  /// Cold runs each have a start of their own. At first so do these; once a fault that shows in one
  /// start of twenty has had all but one chance in a thousand, ever more runs share one.
  bool is_time_for_another_start() {
    constexpr int lone_starts = 140;
    if (++runs_on_this_start_ <= starts_ - lone_starts) return false;
    ++starts_;
    runs_on_this_start_ = 0;
    return true;
  }

  /// Returns what the run added to it.
  Bytes tidy_folder(const RunRequest& request) {
    Supervisor& supervisor = process_->supervisor();
    if (driver_.policy.workspace || !supervisor.folder().was_changed()) return {};
    Bytes added{supervisor.ask(supervisor::Order::tidy)};
    supervisor.folder().mark_unchanged();
    for (const WorkingFile& file : request.files) {
      added.count -= std::min(added, file.content.size()).count;
    }
    return added;
  }

  void start_driver(const RunRequest& request) {
    process_.reset();
    started_for_ = {.arguments = request.arguments, .environment = request.environment};
    files_.stage({});
    files_.queue.allow_reuse_of_process(options_.reuse_process);
    CommandLine command = driver_.command;
    command.words.resize(command.words.size() + request.arguments.size());
    command.environment.insert(command.environment.end(), request.environment.begin(),
                               request.environment.end());
    if (options_.shared > Bytes{}) command.environment.emplace_back(shared_memory_setting);
    if (!options_.python_hook.empty()) {
      command.environment.push_back("GAUNTLET_HOOK=" + options_.python_hook);
    }
    const auto answer =
        process_.emplace(toolchain_.sandbox(), driver_, command, files_, limits_).await();
    if (const auto* run = std::get_if<Run>(&answer)) {
      const std::string errors = read_start(files_.errors, kept_errors);
      throw CannotKeepWarm(fmt::format("its driver {} before it was ready{}{}",
                                       describe_ending(*run, limits_), errors.empty() ? "" : ": ",
                                       printable_line(errors.substr(0, errors.find('\n')))));
    }
    if (const auto& line = std::get<std::string>(answer); line != "ready") give_up_on(line);
  }

  /// Makes a broken limit the run's ending, and says whether there was one.
  bool note_breach(Run& run, Bytes printed, Bytes complained, Bytes written) const {
    if (limits_.output_counts_all) printed.count += complained.count + written.count;
    const auto as = [&](Ending ending, int code = 0) {
      run.ending = ending;
      run.code = code;
      return true;
    };
    if (run.usage.cpu > limits_.time) return as(Ending::time_limit);
    if (run.usage.memory > limits_.memory) return as(Ending::memory_limit);
    if (printed > limits_.output) return as(Ending::output_limit);
    return written > limits_.files && as(Ending::output_limit, SIGXFSZ);
  }

  Toolchain toolchain_;
  Program program_;
  Driver driver_;
  Limits limits_;
  LaunchOptions options_;
  DriverFiles files_;
  RunRequest started_for_;
  std::uint64_t runs_ = 0;
  std::uint64_t next_new_addresses_ = 16;
  int starts_ = 0;
  int runs_on_this_start_ = 0;
  std::optional<DriverProcess> process_;
};

}  // namespace

std::unique_ptr<Launcher> warm_launcher(const Toolchain& toolchain, const Program& program,
                                        const Limits& limits, const LaunchOptions& options) {
  return std::make_unique<WarmLauncher>(toolchain, program, limits, options);
}

}  // namespace gauntlet
