#include "runner/sandbox/box.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/system.hpp"
#include "runner/sandbox/inherited_limits.hpp"

namespace gauntlet {
namespace {

/// Larger inputs and outputs stay in files.
constexpr Bytes small_stream = mebibytes(1);
/// What is kept of an output that broke the limit.
constexpr Bytes flood_excerpt = kibibytes(64);

/// How much an Excerpt keeps of each end.
constexpr std::size_t excerpt_part = kibibytes(16).count;

bool uses_files(const RunRequest& request) {
  return !request.files.empty() || !request.wanted.empty();
}

bool is_readable(const Descriptor& pipe) {
  pollfd event{pipe.get(), POLLIN};
  return ::poll(&event, 1, 0) > 0;
}

/// A sealed file whose time of access tells whether it was read, by whatever means.
Descriptor open_small_input(const Content& input) {
  Descriptor file = sealed_file(input.text());
  const std::array<timespec, 2> never{{{0, 0}, {0, UTIME_OMIT}}};
  checked(::futimens(file.get(), never.data()), "prepare the input");
  return file;
}

/// A pipe in packet mode, where a read ends with the write that it takes from: see pipe(2).
Descriptor open_cut_input(const RunRequest& request) {
  constexpr std::string_view action = "prepare the input";
  Pipe pipe;
  checked(::fcntl(pipe.writer.get(), F_SETFL, O_DIRECT | O_NONBLOCK), action);
  const std::string text = request.input.text();
  std::size_t start = 0;
  for (const std::size_t cut : request.cuts) {
    if (!write_all(pipe.writer.get(), std::string_view(text).substr(start, cut - start)))
      fail_to(action);
    start = cut;
  }
  if (!write_all(pipe.writer.get(), std::string_view(text).substr(start))) fail_to(action);
  return std::move(pipe.reader);
}

std::size_t bytes_left_in(const Descriptor& pipe) {
  int bytes = 0;
  checked(::ioctl(pipe.get(), FIONREAD, &bytes), "look at the input");
  return bytes;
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

}  // namespace

void Excerpt::add(std::string_view bytes) {
  kept_ += bytes;
  if (kept_.size() <= 2 * excerpt_part) return;
  dropped_ += kept_.size() - 2 * excerpt_part;
  kept_.erase(excerpt_part, kept_.size() - 2 * excerpt_part);
}

void Excerpt::read_from(const Descriptor& pipe) {
  std::array<char, kibibytes(64).count> piece;
  const ssize_t size = checked(::read(pipe.get(), piece.data(), piece.size()), "read a pipe");
  add({piece.data(), static_cast<std::size_t>(size)});
}

std::string Excerpt::text() const {
  if (dropped_ == 0) return kept_;
  return std::string(kept_).insert(excerpt_part, fmt::format("\n[{} bytes left out]\n", dropped_));
}

void SupervisedBox::start(CommandLine command, const RunRequest& request, const Limits& limits,
                          std::array<int, 2> input_and_output, bool in_dialogue) {
  throw_if_interrupted();
  command.words.insert(command.words.end(), request.arguments.begin(), request.arguments.end());
  command.environment.insert(command.environment.end(), request.environment.begin(),
                             request.environment.end());
  errors_pipe_ = {};  // The last program may have changed its flags.
  errors_ = {};
  std::vector descriptors{input_and_output[0], input_and_output[1], errors_pipe_.writer.get()};
  if (!shared_.bytes().empty()) {
    shared_.reset_to(request.shared);
    descriptors.push_back(shared_.descriptor());
    command.environment.emplace_back(shared_memory_setting);
  }
  supervisor_.folder().put(request.files);
  supervisor_.start(command, descriptors, limits,
                    {.keeps_files = uses_files(request), .in_dialogue = in_dialogue});
}

Run SupervisedBox::finish(const RunRequest& request, const Limits& limits, Bytes printed) {
  Run run = supervisor_.finish();
  while (is_readable(errors_pipe_.reader)) read_errors();
  run.errors = errors_.text();
  run.shared = shared_.text();
  run.files = supervisor_.folder().take(request.wanted);
  if (uses_files(request)) supervisor_.ask(supervisor::Order::tidy);
  refuse_doubtful_failure(supervisor_.last_reply(), limits, printed);
  return run;
}

Run SupervisedBox::run(const CommandLine& command, const Content& input, const Limits& limits) {
  return run(command, RunRequest{.input = input}, limits);
}

Run SupervisedBox::run(const CommandLine& command, const RunRequest& request,
                       const Limits& limits) {
  const bool small = request.input.size() <= small_stream;
  const bool is_cut = !request.cuts.empty();
  const Descriptor in = is_cut  ? open_cut_input(request)
                        : small ? open_small_input(request.input)
                                : open_large_input(request.input);
  Descriptor out = memory_file();
  start(command, request, limits, {in.get(), out.get()}, false);
  await_end(limits);

  const Bytes printed = size_of(out);
  Run run = finish(request, limits, printed);
  if (is_cut) {
    run.unread = bytes_left_in(in);
  } else if (small) {
    run.read_input = was_accessed(in);
  } else if (::lseek(in.get(), 0, SEEK_CUR) > 0) {
    run.read_input = true;
  }
  const Bytes all_output{printed.count + errors_.size().count +
                         supervisor_.last_reply().written.count};
  if (limits.output_counts_all && all_output > limits.output && run.ending != Ending::time_limit &&
      run.ending != Ending::memory_limit) {
    run.ending = Ending::output_limit;
    run.code = 0;
  }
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

void SupervisedBox::await_end(const Limits& limits) {
  std::array<pollfd, 3> events{{{errors_descriptor(), POLLIN},
                                {supervisor_.descriptor(), POLLIN},
                                {interrupt_descriptor(), POLLIN}}};
  auto& [written, ended, stop] = events;
  while (ended.revents == 0) {
    checked(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), -1)), "wait for a program");
    throw_if_interrupted();
    if (written.revents != 0) read_errors();
    if (limits.output_counts_all && errors_.size() > limits.output) {
      supervisor_.tell(supervisor::Order::stop);
      written.fd = -1;
    }
  }
}

}  // namespace gauntlet
