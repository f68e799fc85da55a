#include "runner/toolchain/program.hpp"

#include <algorithm>
#include <array>

namespace gauntlet {
namespace {

/// The most that a JVM accepts for a thread.
constexpr Bytes largest_vm_stack = mebibytes(1024);
constexpr Bytes smallest_vm_stack = mebibytes(1);

/// A little less than the real stack, so that a virtual machine notices an overflow first.
Bytes vm_stack(const Limits& limits) {
  const Bytes real = limits.stack.value_or(limits.memory);
  return std::clamp(Bytes{real.count - real.count / 16}, smallest_vm_stack, largest_vm_stack);
}

}  // namespace

Limits with_allowance(Limits limits, const Allowance& allowance) {
  limits.time = limits.time * allowance.time_factor + allowance.extra_time;
  limits.memory.count =
      limits.memory.count * allowance.memory_factor + allowance.extra_memory.count;
  return limits;
}

Limits with_sanitizer_room(Limits limits) {
  // AddressSanitizer takes no stack for more than 1 GiB, and widens every frame.
  limits.stack = std::min(Bytes{limits.memory.count * 2}, mebibytes(1000));
  return with_allowance(limits, {.time_factor = 10,
                                 .extra_time = std::chrono::seconds(2),
                                 .memory_factor = 4,
                                 .extra_memory = mebibytes(512)});
}

CommandLine command_for(const Program& program, const Limits& limits) {
  CommandLine command = program.command;
  const std::uint64_t memory = limits.memory.count / mebibytes(1).count;
  // The rest is for the runtime itself and for the stack.
  const std::uint64_t heap = memory < 96 ? 32 : memory - std::max<std::uint64_t>(64, memory / 4);
  const std::array<std::pair<std::string_view, std::uint64_t>, 4> blanks{
      {{"{stack_kib}", vm_stack(limits).count / kibibytes(1).count},
       {"{memory_mib}", memory},
       {"{most_heap_mib}", std::max<std::uint64_t>(memory, 96) - 56},
       {"{heap_mib}", std::min<std::uint64_t>(heap, 4096)}}};
  for (Words* words : {&command.words, &command.environment}) {
    for (std::string& word : *words) {
      for (const auto& [blank, value] : blanks) word = replaced(word, blank, std::to_string(value));
    }
  }
  return command;
}

Run with_true_ending(const Dialect& dialect, Run run) {
  const bool failed =
      run.ending == Ending::signalled || (run.ending == Ending::exited && run.code != 0);
  if (failed && !dialect.out_of_memory.empty() && mentions(run.errors, dialect.out_of_memory)) {
    run.ending = Ending::memory_limit;
    run.code = 0;
  }
  return run;
}

std::string with_original_names(const Program& program, std::string_view text) {
  // A compiler's workspace, which debugging information names, differs only in its random end.
  const std::string folder = program.folder.string() + "/";
  const std::string start = folder.substr(0, folder.rfind('-') + 1);
  std::string renamed;
  for (auto at = text.find(start); !start.empty() && at < text.size(); at = text.find(start)) {
    renamed += text.substr(0, at);
    text.remove_prefix(std::min(at + folder.size(), text.size()));
  }
  renamed += text;
  for (const SourceFile& file : program.sources->files) {
    renamed = replaced(renamed, file.name.copy, file.name.original);
  }
  return renamed;
}

}  // namespace gauntlet
