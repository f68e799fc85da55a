#include <fcntl.h>
#include <poll.h>

#include <cinttypes>
#include <cstdio>
#include <variant>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/system.hpp"
#include "runner/sandbox/filter.hpp"
#include "runner/sandbox/supervisor.hpp"
#include "runner/warm/driver.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

using namespace std::chrono_literals;

/// Nearly every run is over by then, so the supervisor need not hear of it.
constexpr std::chrono::milliseconds untimed_start = 20ms;
constexpr std::size_t max_reply_bytes = 1024;
constexpr Bytes kept_errors = kibibytes(32);

/// The files that are a driver's standard streams.
struct Streams {
  Descriptor input = memory_file();
  Descriptor output = memory_file();
  Descriptor errors = memory_file();
};

/// Makes `file` hold just `content`, with its offset, which the driver shares, at the start.
void refill(const Descriptor& file, const Content& content) {
  constexpr std::string_view action = "prepare a warm run";
  if (content.size() > Bytes{}) {
    checked(::lseek(file.get(), 0, SEEK_SET), action);
    if (!write_all(file.get(), content)) fail_to(action);
  }
  checked(::ftruncate(file.get(), static_cast<off_t>(content.size().count)), action);
  checked(::lseek(file.get(), 0, SEEK_SET), action);
}

Descriptor filter_file(const Sandbox& sandbox) {
  static const Filter filter = no_fork_filter();
  if (sandbox.level() == SandboxLevel::none) return sealed_file({});
  return sealed_file(
      {reinterpret_cast<const char*>(filter.data()), std::span(filter).size_bytes()});
}

/// One life of a driver.
class Server {
 public:
  /// The line that the driver said, or else how it ended.
  using Answer = std::variant<std::string, Run>;

  Server(const Sandbox& sandbox, const Driver& driver, const Streams& streams, Limits limits)
      : supervisor_(sandbox, driver.policy) {
    limits.stack = limits.stack.value_or(limits.memory);
    // The driver counts too, and a forked child counts the pages that they share once more.
    limits.memory.count += mebibytes(128).count;
    const Descriptor filter = filter_file(sandbox);
    supervisor_.start(driver.command,
                      std::array{streams.input.get(), streams.output.get(), streams.errors.get(),
                                 requests_.reader.get(), replies_.writer.get(), filter.get()},
                      limits, Supervisor::Timing::on_request);
    checked(::fcntl(requests_.writer.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");
  }

  void request_run() {
    if (!write_all(requests_.writer.get(), "r")) throw CannotKeepWarm("its driver does not listen");
    has_run_ = true;
  }

  bool has_run() const { return has_run_; }

  /// Waits for as long as the time limit allows.
  Answer await() {
    if (auto answer = await_for(untimed_start)) return *std::move(answer);
    supervisor_.set_clock(supervisor::Clock::start);
    Answer answer = *await_for(-1ms);
    supervisor_.set_clock(supervisor::Clock::stop);
    return answer;
  }

 private:
  /// A negative `patience` has no end.
  std::optional<Answer> await_for(std::chrono::milliseconds patience) {
    std::array<pollfd, 3> events{{{replies_.reader.get(), POLLIN},
                                  {supervisor_.descriptor(), POLLIN},
                                  {interrupt_descriptor(), POLLIN}}};
    const auto& [said, ended, stop] = events;
    const int ready =
        checked(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), patience.count())),
                "wait for a program");
    throw_if_interrupted();
    if (ready == 0) return std::nullopt;
    if (said.revents == 0) return supervisor_.finish();

    std::array<char, max_reply_bytes> piece;
    heard_.append(piece.data(),
                  checked(::read(said.fd, piece.data(), piece.size()), "read a pipe"));
    if (heard_.ends_with('\n')) {
      heard_.pop_back();
    } else if (heard_.size() < max_reply_bytes) {
      return await_for(patience);
    }
    return std::exchange(heard_, {});
  }

  // We hold both ends of each, so the end of a driver shows only through the supervisor.
  Pipe requests_;
  Pipe replies_;
  std::string heard_;
  bool has_run_ = false;
  Supervisor supervisor_;
};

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

class WarmLauncher : public Launcher {
 public:
  WarmLauncher(const Sandbox& sandbox, Driver driver, const Limits& limits)
      : sandbox_(sandbox), driver_(std::move(driver)), limits_(limits) {
    start_server();
  }

  Run run(const Content& input) override {
    const bool has_run_before = server_ && server_->has_run();
    Run run = run_once(input);
    // In a driver that does not fork, the memory may be what earlier runs left.
    return run.ending == Ending::memory_limit && has_run_before ? run_once(input) : run;
  }

 private:
  Run run_once(const Content& input) {
    throw_if_interrupted();
    if (!server_) start_server();
    refill(streams_.input, input);
    refill(streams_.output, {});
    refill(streams_.errors, {});

    const auto start = std::chrono::steady_clock::now();
    server_->request_run();
    Server::Answer answer = server_->await();
    Run run;
    if (const auto* line = std::get_if<std::string>(&answer)) {
      run = run_from(*line);
      if (const auto breach = breach_in(run)) {
        run = {.ending = *breach, .usage = run.usage};
        server_.reset();  // The supervisor may be about to kill it, which the next run would get.
      }
    } else {
      run = std::get<Run>(std::move(answer));
      server_.reset();
    }
    run.usage.wall = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::steady_clock::now() - start);
    run.output = Content(read_start(streams_.output, limits_.output));
    run.errors = read_start(streams_.errors, kept_errors);
    return run;
  }

  void start_server() {
    refill(streams_.input, {});
    refill(streams_.output, {});
    refill(streams_.errors, {});
    const Server::Answer answer = server_.emplace(sandbox_, driver_, streams_, limits_).await();
    if (const auto* run = std::get_if<Run>(&answer)) {
      const std::string errors = read_start(streams_.errors, kept_errors);
      throw CannotKeepWarm(fmt::format("its driver {} before it was ready{}{}",
                                       describe_ending(*run, limits_), errors.empty() ? "" : ": ",
                                       printable_line(errors.substr(0, errors.find('\n')))));
    }
    if (const auto& line = std::get<std::string>(answer); line != "ready") give_up_on(line);
  }

  std::optional<Ending> breach_in(const Run& run) const {
    if (run.usage.cpu > limits_.time) return Ending::time_limit;
    if (run.usage.memory > limits_.memory) return Ending::memory_limit;
    if (size_of(streams_.output) > limits_.output) return Ending::output_limit;
    return std::nullopt;
  }

  Sandbox sandbox_;
  Driver driver_;
  Limits limits_;
  Streams streams_;
  std::optional<Server> server_;
};

}  // namespace

std::unique_ptr<Launcher> warm_launcher(const Toolchain& toolchain, const Program& program,
                                        const Limits& limits) {
  return std::make_unique<WarmLauncher>(toolchain.sandbox(), driver_for(toolchain, program, limits),
                                        limits);
}

}  // namespace gauntlet
