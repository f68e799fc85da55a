#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

/// The extra time and memory that a judge gives a slower language.
struct Allowance {
  int time_factor = 1;
  std::chrono::milliseconds extra_time{};
  int memory_factor = 1;
  Bytes extra_memory;
};

Limits with_allowance(Limits limits, const Allowance& allowance);

/// A submission that is ready to run. Cheap to copy; its files last as long as any copy.
struct Program {
  std::filesystem::path source;  ///< The file or folder, as the user named it.
  std::string language;
  std::string fingerprint;  ///< Changes whenever the sources, flags or compiler do.
  Allowance allowance;
  CommandLine command;
  Policy policy;
  std::shared_ptr<const void> files;
};

/// The command that runs `program`; a virtual machine sizes its heap and stack by `limits`.
CommandLine command_for(const Program& program, const Limits& limits);

}  // namespace gauntlet
