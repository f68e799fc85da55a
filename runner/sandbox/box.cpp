#include "runner/sandbox/box.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

/// Larger inputs and outputs stay in files.
constexpr Bytes small_stream = mebibytes(1);
/// What is kept of an output that broke the limit.
constexpr Bytes flood_excerpt = kibibytes(64);

/// The start and the end of a stream of any length.
class Excerpt {
 public:
  void add(std::string_view bytes) {
    kept_ += bytes;
    if (kept_.size() <= 2 * part) return;
    dropped_ += kept_.size() - 2 * part;
    kept_.erase(part, kept_.size() - 2 * part);
  }

  std::string text() && {
    if (dropped_ > 0) kept_.insert(part, fmt::format("\n[{} bytes left out]\n", dropped_));
    return std::move(kept_);
  }

 private:
  static constexpr std::size_t part = kibibytes(16).count;
  std::string kept_;
  std::uint64_t dropped_ = 0;
};

/// A sealed file whose time of access tells whether it was read, by whatever means.
Descriptor open_small_input(const Content& input) {
  Descriptor file = sealed_file(input.text());
  const std::array<timespec, 2> never{{{0, 0}, {0, UTIME_OMIT}}};
  checked(::futimens(file.get(), never.data()), "prepare the input");
  return file;
}

bool was_accessed(const Descriptor& file) {
  struct stat status = {};
  checked(::fstat(file.get(), &status), "look at the input");
  return status.st_atim.tv_sec != 0;
}

Descriptor unnamed_disk_file() {
  const TemporaryFolder folder;
  return Descriptor(
      checked(::open((folder.path() / "input").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR),
              "make a temporary file"));
}

/// A program that may have filled a smaller stack than it was promised gets no verdict.
void refuse_doubtful_crash(const Run& run, const Limits& limits) {
  if (run.ending != Ending::signalled || run.code != SIGSEGV) return;
  const std::optional<Bytes> ceiling = stack_ceiling();
  if (!ceiling || *ceiling >= limits.stack.value_or(limits.memory) || run.usage.memory < *ceiling) {
    return;
  }
  throw JudgeError(fmt::format(
      "the program crashed, perhaps only because its stack is held to {} here. Start gauntlet "
      "from a shell where `ulimit -Hs` says unlimited.",
      describe(*ceiling)));
}

}  // namespace

std::optional<Bytes> stack_ceiling() {
  rlimit stack{};
  checked(::getrlimit(RLIMIT_STACK, &stack), "read the limit on the stack");
  return stack.rlim_max == RLIM_INFINITY ? std::nullopt : std::optional(Bytes{stack.rlim_max});
}

Run SupervisedBox::run(const CommandLine& command, const Content& input, const Limits& limits) {
  throw_if_interrupted();
  const bool small = input.size() <= small_stream;
  const Descriptor in = small ? open_small_input(input) : open_large_input(input);
  Descriptor out = memory_file();
  const Pipe errors;
  supervisor_.start(command, std::array{in.get(), out.get(), errors.writer.get()}, limits,
                    Supervisor::Timing::whole_run);
  std::string excerpt = collect_errors(errors.reader);

  Run run = supervisor_.finish();
  refuse_doubtful_crash(run, limits);
  run.errors = std::move(excerpt);
  if (small) {
    run.read_input = was_accessed(in);
  } else if (::lseek(in.get(), 0, SEEK_CUR) > 0) {
    run.read_input = true;
  }
  const Bytes printed = size_of(out);
  if (printed > limits.output) {
    run.output = Content(read_start(out, std::min(flood_excerpt, limits.output)));
  } else if (printed > small_stream) {
    run.output = Content::of_descriptor(std::move(out));
  } else {
    run.output = Content(read_start(out, printed));
  }
  return run;
}

/// A copy, so that nothing a program does to its input reaches the test data.
Descriptor SupervisedBox::open_large_input(const Content& input) {
  constexpr std::string_view action = "copy the input to the temporary folder";
  if (!large_input_) {
    large_input_ = unnamed_disk_file();
    supervisor_.allow_reading(large_input_);
  }
  const int file = large_input_.get();
  checked(::fchmod(file, S_IRUSR | S_IRGRP | S_IROTH), action);
  checked(::lseek(file, 0, SEEK_SET), action);
  if (!write_all(file, input)) fail_to(action);
  checked(::ftruncate(file, static_cast<off_t>(input.size().count)), action);
  return Descriptor(checked(::open(path_of(file).c_str(), O_RDONLY | O_CLOEXEC), action));
}

/// Returns once the run has ended. We hold the pipe's other end too, so it never closes.
std::string SupervisedBox::collect_errors(const Descriptor& pipe) const {
  std::array<pollfd, 3> events{
      {{pipe.get(), POLLIN}, {supervisor_.descriptor(), POLLIN}, {interrupt_descriptor(), POLLIN}}};
  const auto& [written, ended, stop] = events;
  Excerpt excerpt;
  for (bool over = false;;) {
    checked(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), -1)), "wait for a program");
    throw_if_interrupted();
    if (written.revents != 0) {
      std::array<char, kibibytes(64).count> piece;
      const ssize_t size = checked(::read(pipe.get(), piece.data(), piece.size()), "read a pipe");
      excerpt.add({piece.data(), static_cast<std::size_t>(size)});
    } else if (ended.revents != 0 && std::exchange(over, true)) {
      // The pipe is polled first, so only a look after the end proves that it is empty.
      return std::move(excerpt).text();
    }
  }
}

}  // namespace gauntlet
