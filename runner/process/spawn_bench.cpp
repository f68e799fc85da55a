// The bare spawn loop: starts a command on each of the files INPUTS/0.in, 1.in, ... and waits.
// Prints the seconds that this took, and the largest peak of memory in KiB.

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>

int main(int count, char** words) {
  if (count < 4) {
    std::fputs("usage: spawn_bench INPUTS RUNS COMMAND...\n", stderr);
    return 2;
  }
  char** command = words + 3;
  const auto start = std::chrono::steady_clock::now();
  for (int run = 0, runs = std::stoi(words[2]); run < runs; ++run) {
    const std::string input = std::string(words[1]) + "/" + std::to_string(run) + ".in";
    posix_spawn_file_actions_t streams;
    ::posix_spawn_file_actions_init(&streams);
    ::posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
    ::posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    if (::posix_spawn(&child, command[0], &streams, nullptr, command, environ) != 0 ||
        ::waitpid(child, &status, 0) != child || status != 0) {
      std::fprintf(stderr, "%s failed on %s\n", command[0], input.c_str());
      return 1;
    }
    ::posix_spawn_file_actions_destroy(&streams);
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  std::printf("%f %ld\n", taken.count(), usage.ru_maxrss);
}
