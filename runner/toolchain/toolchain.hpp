#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "runner/toolchain/build_options.hpp"
#include "runner/toolchain/program.hpp"

namespace gauntlet {

class Builder;
class Cache;

struct CompileError {
  std::string language;
  std::string message;  ///< The compiler's first errors. Safe to print.
  std::string whole;    ///< What it said, as raw bytes and with the names of the copies.
};

using Build = std::variant<Program, CompileError>;

/// Whether a language can be used on this machine.
struct LanguageStatus {
  std::string name;
  bool works = false;
  std::string detail;  ///< The tool and its version, or the package to install.
};

/// Turns submissions into programs. Cheap to copy; may be used from any thread.
class Toolchain {
 public:
  /// Hears, in a sentence, why a program is run in a slower way.
  using Notes = std::function<void(std::string_view)>;

  /// Reads the table of languages and the user's additions to it.
  explicit Toolchain(
      Sandbox sandbox, Notes notes = [](std::string_view) {});

  /// Builds an executable, a source file, or a folder that holds one program.
  /// UsageError when `submission` is no program at all; JudgeError when its compiler is missing.
  Build build(const std::filesystem::path& submission, const BuildOptions& options) const;

  /// Builds a program of gauntlet's own, such as a warm driver, in `language` unless `name` has
  /// another's extension: Kotlin's driver is Java's.
  Build build_text(const std::string& name, std::string_view text,
                   const std::string& language) const;

  /// `program` with changes, by the one of its language's commands that built it.
  Build rebuild(const Program& program, const Variant& variant) const;

  /// The same sources with checks of memory and undefined behaviour, if their language has any.
  Build with_sanitizers(const Program& program) const;

  /// Whether `file` is a source in a known language, or an executable.
  bool recognises(const std::filesystem::path& file) const;

  std::vector<LanguageStatus> probe_languages() const;
  /// Changes whenever the table of languages, or a compiler or interpreter in it, does.
  std::string fingerprint() const;
  const Sandbox& sandbox() const;
  Cache& cache() const;
  /// `clause` follows the program's name.
  void note(const Program& program, std::string_view clause) const;

 private:
  LanguageStatus probe(const Language& language) const;

  std::shared_ptr<Builder> builder_;
  Notes notes_;
};

}  // namespace gauntlet
