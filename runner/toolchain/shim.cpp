#include "runner/toolchain/shim.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "runner/process/content.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/system.hpp"
#include "runner/toolchain/words.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr int shim_patience_ms = 20'000;

/// How to make a tool say where it lives.
struct WhereQuestion {
  Words arguments;
  std::string_view prefix;  ///< Starts the line of the answer.
  bool names_tree = false;  ///< The answer is the folder above `bin`.
};

std::optional<WhereQuestion> where_question(Family family) {
  switch (family) {
    case Family::python: return {{{"-I", "-S", "-c", "import sys; print(sys.executable)"}}};
    case Family::node: return {{{"-p", "process.execPath"}}};
    case Family::rust: return {{{"--print", "sysroot"}, "", true}};
    case Family::java:
      return {{{"-J-XshowSettings:properties", "-version"}, "    java.home = ", true}};
    default: return std::nullopt;
  }
}

/// What the user's own tool prints when it runs unconfined. It starts in the root folder, so that
/// no `rust-toolchain.toml` or `.python-version` among submissions picks what is run.
std::string answer_of(const fs::path& file, Words words) {
  words.insert(words.begin(), file);
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  auto [reader, writer] = Pipe();
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&actions, writer.get(), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, writer.get(), STDERR_FILENO);
  ::posix_spawn_file_actions_addchdir_np(&actions, "/");
  pid_t child = 0;
  const int error =
      ::posix_spawn(&child, file.c_str(), &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return "";
  writer = {};

  std::string answer;
  std::array<char, kibibytes(4).count> piece = {};
  std::array<pollfd, 2> watched = {{{reader.get(), POLLIN}, {interrupt_descriptor(), POLLIN}}};
  while (answer.size() < kibibytes(64).count &&
         ::poll(watched.data(), watched.size(), shim_patience_ms) > 0 && !interrupted()) {
    const ssize_t count = ::read(reader.get(), piece.data(), piece.size());
    if (count <= 0) break;
    answer.append(piece.data(), count);
  }
  ::kill(child, SIGKILL);
  ::waitpid(child, nullptr, 0);
  throw_if_interrupted();
  return answer;
}

/// A script, or a program that goes by many names.
bool looks_like_shim(const fs::path& file, const fs::path& real) {
  std::error_code absent;
  if (fs::equivalent(real, file.parent_path() / "rustup", absent)) return true;
  if (has_word({"rustup", "mise", "volta-shim", "snap"}, real.filename().string())) return true;
  return ::access(real.c_str(), R_OK) == 0 && Content::of_file(real).head(2) == "#!";
}

}  // namespace

std::optional<fs::path> program_behind(const fs::path& file, Family family) {
  std::error_code absent;
  const fs::path real = fs::canonical(file, absent);
  if (absent || has_word({"ccache", "sccache", "distcc"}, real.filename().string())) {
    return std::nullopt;
  }
  const auto question = where_question(family);
  if (!question || !looks_like_shim(file, real)) return file;

  const std::string answer = answer_of(file, question->arguments);
  for (const std::string_view line : lines_of(answer)) {
    if (!line.starts_with(question->prefix)) continue;
    fs::path program = line.substr(question->prefix.size());
    if (question->names_tree) program /= "bin" / file.filename();
    if (program.is_absolute() && fs::is_regular_file(program, absent)) return program;
  }
  return std::nullopt;
}

}  // namespace gauntlet
