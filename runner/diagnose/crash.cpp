#include "runner/diagnose/crash.hpp"

#include <csignal>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/large_array.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

/// The user's file that a frame names, or null for a library's.
const SourceFile* own_file(const Program& program, const Fault& fault, const Place& place) {
  if (place.file.starts_with("/usr/") || place.file.starts_with("../")) return nullptr;
  for (const SourceFile& file : program.sources->files) {
    // A Java frame has no folders, and a native one has those of the compiler's workspace.
    const std::string& copy = file.name.copy;
    const bool same = fault.whole_paths ? place.file.ends_with((program.folder / copy).string())
                                        : place.file == copy || place.file.ends_with("/" + copy) ||
                                              copy.ends_with("/" + place.file);
    if (same) return &file;
  }
  return nullptr;
}

std::string_view code_on_line(const SourceFile& file, int number) {
  const auto lines = lines_of(file.text);
  if (static_cast<std::size_t>(number) > lines.size()) return "";
  const std::string_view line = lines[number - 1];
  const std::size_t start = line.find_first_not_of(" \t");
  if (start == std::string_view::npos) return "";
  return line.substr(start, line.find_last_not_of(" \t") + 1 - start);
}

std::optional<Program> checked_build(const BuiltSubmission& built) {
  try {
    Build build = built.toolchain.with_sanitizers(built.program);
    if (auto* program = std::get_if<Program>(&build)) return std::move(*program);
  } catch (const JudgeError&) {
    // Without the sanitizers' libraries the verdict stands, only unexplained.
  }
  return std::nullopt;
}

bool crashes_only_on_a_small_stack(const BuiltSubmission& built, const Judgement& failure) {
  Contestant roomy = in_a_hurry(built.contestant);
  roomy.limits.stack = mebibytes(1 << 20);  // Only what is touched counts as memory.
  return !same_kind(Judge(built.problem, roomy).judge_once(failure.test), failure);
}

}  // namespace

std::optional<Cause> read_crash(const Program& program, const Run& run) {
  const auto fault = program.dialect().read_fault(run);
  if (!fault) return std::nullopt;
  constexpr std::size_t longest_quote = 100;
  const std::string what = printable_line(with_original_names(program, fault->what), 300);
  for (const Place& place : fault->stack) {
    const SourceFile* file = own_file(program, *fault, place);
    // Kotlin numbers the library code that it inlines from the end of the file on.
    if (file == nullptr || place.line > std::ssize(lines_of(file->text))) continue;
    return Cause{"crash",
                 fmt::format("At {}:{}, `{}` {}.", printable_line(file->name.original), place.line,
                             printable_line(code_on_line(*file, place.line), longest_quote), what),
                 place.line};
  }
  return Cause{"crash", fmt::format("The program {}.", what)};
}

std::optional<Cause> find_crash(const BuiltSubmission& built, const Content& input) {
  const Program program = checked_build(built).value_or(built.program);
  Limits limits = built.contestant.limits;
  if (program.sanitized && !built.program.sanitized) {
    // A program that hangs is not worth the whole of a sanitizer's allowance.
    const auto time = limits.time * 2 + std::chrono::seconds(1);
    limits = with_sanitizer_room(limits);
    limits.time = time;
  }
  return read_crash(program, cold_launcher(built.toolchain.sandbox(), program, limits)->run(input));
}

std::optional<Cause> find_large_array(const BuiltSubmission& built, const Judgement& failure) {
  const Idioms* idioms = built.program.dialect().idioms;
  const Limits& limits = built.contestant.limits;
  const bool crashed = failure.run.ending == Ending::signalled && failure.run.code == SIGSEGV;
  if (!idioms || !idioms->unset_locals || (!crashed && failure.verdict != Verdict::memory_limit))
    return std::nullopt;
  const auto named = [&](const SourceFile& file, const DeclaredArray& array,
                         const std::string& trouble) {
    return Cause{"large-array",
                 fmt::format("At {}:{}, {}. {}", printable_line(file.name.original), array.line,
                             printable_line(array.words()), trouble),
                 array.line};
  };
  for (const SourceFile& file : built.program.sources->files) {
    const auto local = largest_array(file.text, *idioms, Storage::stack);
    if (crashed && local && crashes_only_on_a_small_stack(built, failure)) {
      return named(
          file, *local,
          fmt::format(
              "A local array lies on the stack, which holds {}: make it smaller, or global.",
              describe(limits.stack.value_or(limits.memory))));
    }
    // One that the system cannot even set aside ends the program before it starts.
    const auto fixed = largest_array(file.text, *idioms, Storage::fixed);
    if (fixed && fixed->size > limits.memory &&
        (!crashed || !failure.run.read_input.value_or(true))) {
      return named(file, *fixed, fmt::format("The memory limit is {}.", describe(limits.memory)));
    }
  }
  return std::nullopt;
}

}  // namespace gauntlet
