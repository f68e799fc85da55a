#include <cinttypes>
#include <climits>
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

Run run_from(const std::string& line) {
  Run run;
  std::int64_t cpu = 0;
  std::uint64_t peak = 0;
  const bool exited = line.starts_with("exit ");
  if ((!exited && !line.starts_with("signal ")) ||
      std::sscanf(line.c_str(), "%*s %d %" SCNd64 " %" SCNu64, &run.code, &cpu, &peak) != 3) {
    give_up_on(line);
  }
  run.ending = exited ? Ending::exited : Ending::signalled;
  run.usage = {.cpu = std::chrono::microseconds(cpu), .memory = kibibytes(peak)};
  return run;
}

std::string request_line(const std::vector<std::string>& arguments) {
  std::string line = "r";
  for (const std::string& argument : arguments) line.append(argument.c_str()).push_back('\0');
  if (line.size() > PIPE_BUF) throw CannotKeepWarm("its arguments are too long");
  return line;
}

class WarmLauncher : public Launcher {
 public:
  WarmLauncher(Sandbox sandbox, Driver driver, const Limits& limits, LaunchOptions options)
      : sandbox_(std::move(sandbox)),
        driver_(std::move(driver)),
        limits_(limits),
        options_(std::move(options)),
        files_(options_.shared) {
    start_driver();
  }

  Run run(const RunRequest& request) override {
    const bool has_run_before = process_ && process_->has_run();
    Run run = run_once(request);
    // In a driver that does not fork, the memory may be what earlier runs left.
    return run.ending == Ending::memory_limit && has_run_before ? run_once(request) : run;
  }

 private:
  Run run_once(const RunRequest& request) {
    throw_if_interrupted();
    if (driver_.keeps_argument_count && request.arguments.size() != argument_count_) {
      argument_count_ = request.arguments.size();
      process_.reset();
    }
    if (!process_) start_driver();
    files_.stage(request.input);
    files_.shared.reset_to(request.shared);
    const WorkingFolder& folder = process_->supervisor().folder();
    folder.put(request.files);

    const auto start = std::chrono::steady_clock::now();
    process_->request_run(request_line(request.arguments));
    DriverProcess::Answer answer = process_->await();
    const auto* line = std::get_if<std::string>(&answer);
    Run run = line != nullptr ? run_from(*line) : std::get<Run>(answer);
    run.usage.wall = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::steady_clock::now() - start);
    run.output = Content(read_start(files_.output, limits_.output));
    run.errors = read_start(files_.errors, kept_errors);
    run.shared = files_.shared.text();
    run.files = folder.take(request.wanted);
    // After a breach the supervisor may be about to kill it, which the next run would get.
    if (line == nullptr || note_breach(run, tidy_folder(request))) process_.reset();
    return run;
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

  void start_driver() {
    files_.stage({});
    CommandLine command = driver_.command;
    command.words.resize(command.words.size() + argument_count_);
    if (options_.shared > Bytes{}) command.environment.emplace_back(shared_memory_setting);
    if (!options_.python_hook.empty()) {
      command.environment.push_back("GAUNTLET_HOOK=" + options_.python_hook);
    }
    const auto answer = process_.emplace(sandbox_, driver_, command, files_, limits_).await();
    if (const auto* run = std::get_if<Run>(&answer)) {
      const std::string errors = read_start(files_.errors, kept_errors);
      throw CannotKeepWarm(fmt::format("its driver {} before it was ready{}{}",
                                       describe_ending(*run, limits_), errors.empty() ? "" : ": ",
                                       printable_line(errors.substr(0, errors.find('\n')))));
    }
    if (const auto& line = std::get<std::string>(answer); line != "ready") give_up_on(line);
  }

  /// Makes a broken limit the run's ending, and says whether there was one.
  bool note_breach(Run& run, Bytes written) const {
    Bytes printed = size_of(files_.output);
    if (limits_.output_counts_all) printed.count += size_of(files_.errors).count + written.count;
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

  Sandbox sandbox_;
  Driver driver_;
  Limits limits_;
  LaunchOptions options_;
  DriverFiles files_;
  std::size_t argument_count_ = 0;
  std::optional<DriverProcess> process_;
};

}  // namespace

std::unique_ptr<Launcher> warm_launcher(const Toolchain& toolchain, const Program& program,
                                        const Limits& limits, const LaunchOptions& options) {
  return std::make_unique<WarmLauncher>(toolchain.sandbox(), driver_for(toolchain, program, limits),
                                        limits, options);
}

}  // namespace gauntlet
