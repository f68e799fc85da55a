#include "runner/supervisor/process_tree.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <string>

#include "runner/supervisor/calls.hpp"

namespace gauntlet::supervisor {
namespace {

using std::chrono::microseconds;

std::string proc_path(pid_t id, const char* rest) { return "/proc/" + std::to_string(id) + rest; }

/// Empty when the process is gone.
std::string read_proc(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 1024> piece;
  for (ssize_t size = 0; (size = ::read(file.get(), piece.data(), piece.size())) > 0;) {
    text.append(piece.data(), static_cast<std::size_t>(size));
  }
  return text;
}

std::string read_thread(pid_t thread, const char* file) {
  return read_proc(proc_path(thread, "/task/") + std::to_string(thread) + file);
}

std::vector<long> numbers_in(const char* text) {
  std::vector<long> numbers;
  for (char* end = nullptr;; text = end) {
    const long number = std::strtol(text, &end, 10);
    if (end == text) return numbers;
    numbers.push_back(number);
  }
}

std::vector<long> children_of(pid_t thread) {
  return numbers_in(read_thread(thread, "/children").c_str());
}

/// A `stat` file, whose fields proc(5) numbers from 1. They are 0 when the process is gone.
class StatLine {
 public:
  enum Field : std::uint8_t {
    user_time = 14,
    system_time = 15,
    children_user_time = 16,
    children_system_time = 17,
    resident_pages = 24,
  };

  explicit StatLine(const std::string& line) {
    const std::size_t name_end = line.rfind(") ");
    if (name_end == std::string::npos) return;
    state_ = line[name_end + 2];
    numbers_ = numbers_in(&line[name_end + 3]);
  }

  char state() const { return state_; }
  long operator[](Field field) const {
    constexpr std::size_t first_number = 4;
    return field - first_number < numbers_.size() ? numbers_[field - first_number] : 0;
  }

 private:
  char state_ = 0;
  std::vector<long> numbers_;
};

/// Whether a thread sleeps, with no time limit, on a pipe that it shares with its partner.
bool waits_for_stream(pid_t thread) {
  std::string line = read_thread(thread, "/syscall");
  std::array<long, 5> call{};  // Its number and its first arguments.
  char* end = line.data();
  for (long& number : call) number = static_cast<long>(std::strtoul(end, &end, 0));
  if (end == line.data()) return false;
  switch (call[0]) {
    case SYS_read:
    case SYS_readv:
    case SYS_write:
    case SYS_writev: {
      const auto target = [&](long descriptor) {
        std::string name(64, '\0');
        const std::string link = proc_path(thread, "/fd/") + std::to_string(descriptor);
        return ::readlink(link.c_str(), name.data(), name.size()) < 0 ? link : name;
      };
      // It may have opened /dev/stdin anew.
      return target(call[1]) == target(STDIN_FILENO) || target(call[1]) == target(STDOUT_FILENO);
    }
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
      // An event loop, as Node has, that listens to its input.
      return static_cast<int>(call[4]) < 0 &&
             read_proc(proc_path(thread, "/fdinfo/") + std::to_string(call[1]))
                     .find("tfd:        0 ") != std::string::npos;
    default: return false;
  }
}

microseconds duration_of(timeval time) {
  return std::chrono::seconds(time.tv_sec) + microseconds(time.tv_usec);
}

}  // namespace

bool ProcessTree::collect_one(int options) {
  int status = 0;
  rusage usage{};
  const pid_t id = ::wait4(-1, &status, options | __WALL, &usage);
  anyone_left_ = id >= 0;
  if (id <= 0) return false;
  if (id == head_ && !status_) status_ = status;
  collected_.cpu += duration_of(usage.ru_utime) + duration_of(usage.ru_stime);
  collected_.memory = std::max(collected_.memory, kibibytes(usage.ru_maxrss));
  return true;
}

void ProcessTree::reap() {
  while (collect_one(WNOHANG)) continue;
}

void ProcessTree::end() {
  // Under seccomp none can leave the group, so one signal ends them all, however fast they fork.
  if (anyone_left_) ::kill(-head_, SIGKILL);
  while (anyone_left_) {
    for (const long child : children_of(::getpid())) ::kill(static_cast<pid_t>(child), SIGKILL);
    if (collect_one(0)) reap();
  }
}

Census::Census() {
  for (const long child : children_of(::getpid())) processes_.push_back(static_cast<pid_t>(child));
  // Counting one adds its children, so the list grows while it is walked.
  for (std::size_t counted = 0; counted < processes_.size();) count(processes_[counted++]);
}

void Census::count(pid_t process) {
  static const long ticks_a_second = ::sysconf(_SC_CLK_TCK);
  const StatLine line(read_proc(proc_path(process, "/stat")));
  const long ticks = line[StatLine::user_time] + line[StatLine::system_time] +
                     line[StatLine::children_user_time] + line[StatLine::children_system_time];
  cpu_ += microseconds(std::chrono::seconds(ticks)) / ticks_a_second;

  long pages = line[StatLine::resident_pages];
  const Descriptor threads(::open(proc_path(process, "/task").c_str(), O_DIRECTORY | O_CLOEXEC));
  for_each_entry(threads.get(), [&](const char* name) {
    const pid_t thread = std::atoi(name);
    threads_.push_back(thread);
    // Once the first thread has ended, only the others know the size of the process.
    if (pages == 0) pages = StatLine(read_thread(thread, "/stat"))[StatLine::resident_pages];
    for (const long child : children_of(thread)) processes_.push_back(static_cast<pid_t>(child));
    return threads_.size() <= max_threads;
  });
  memory_.count += static_cast<std::uint64_t>(pages * ::getpagesize());
}

bool Census::is_working() const {
  return std::ranges::any_of(threads_, [](pid_t thread) {
    const char state = StatLine(read_thread(thread, "/stat")).state();
    return state == 'R' || state == 'D';
  });
}

std::uint64_t Census::stream_wait() const {
  std::uint64_t sleeps = 0;
  for (const pid_t thread : threads_) {
    if (!waits_for_stream(thread)) continue;
    constexpr std::string_view field = "\nvoluntary_ctxt_switches:";
    const std::string status = read_thread(thread, "/status");
    const std::size_t at = status.find(field);
    if (at != std::string::npos)
      sleeps += 1 + std::strtoull(&status[at + field.size()], nullptr, 10);
  }
  return sleeps == 0 || is_working() ? 0 : sleeps;
}

Footprint Census::unnamed_files(dev_t device) const {
  Footprint sum;
  std::vector<ino_t> seen;
  for (const pid_t process : processes_) {
    const Descriptor open(::open(proc_path(process, "/fd").c_str(), O_DIRECTORY | O_CLOEXEC));
    for_each_entry(open.get(), [&](const char* name) {
      struct stat file = {};
      struct stat link = {};
      if (::fstatat(open.get(), name, &file, 0) == 0 && file.st_nlink == 0 &&
          file.st_dev == device && std::ranges::count(seen, file.st_ino) == 0 &&
          ::fstatat(open.get(), name, &link, AT_SYMLINK_NOFOLLOW) == 0 &&
          (link.st_mode & S_IWUSR) != 0) {
        seen.push_back(file.st_ino);
        sum.bytes += file.st_size;
        ++sum.files;
      }
      return true;
    });
  }
  return sum;
}

}  // namespace gauntlet::supervisor
