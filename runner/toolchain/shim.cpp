#include "runner/toolchain/shim.hpp"

#include <poll.h>

#include <array>

#include "runner/language/words.hpp"
#include "runner/process/content.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/process/launch.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr int shim_patience_ms = 20'000;

/// What the user's own tool prints when it runs unconfined. It starts in the root folder, so that
/// no `rust-toolchain.toml` or `.python-version` among submissions picks what is run.
std::string answer_of(const fs::path& file, Words words) {
  words.insert(words.begin(), file);
  auto [reader, writer] = Pipe();
  const Descriptor no_input = sealed_file("");
  const ChildProcess child(words, std::array{no_input.get(), writer.get(), writer.get()},
                           ChildProcess::Kind::users_tool);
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

std::optional<fs::path> program_behind(const fs::path& file, const Dialect& dialect) {
  std::error_code absent;
  const fs::path real = fs::canonical(file, absent);
  if (absent || has_word({"ccache", "sccache", "distcc"}, real.filename().string())) {
    return std::nullopt;
  }
  const auto& question = dialect.where;
  if (!question || !looks_like_shim(file, real)) return file;

  std::string answer;
  try {
    answer = answer_of(file, question->arguments);
  } catch (const JudgeError&) {
    return std::nullopt;  // Its own interpreter is gone.
  }
  for (const std::string_view line : lines_of(answer)) {
    if (!line.starts_with(question->prefix)) continue;
    fs::path program = line.substr(question->prefix.size());
    if (!question->to_bin.empty()) {
      program = (program / question->to_bin / file.filename()).lexically_normal();
    }
    if (program.is_absolute() && fs::is_regular_file(program, absent)) return program;
  }
  return std::nullopt;
}

}  // namespace gauntlet
