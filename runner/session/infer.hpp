#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/result/format_used.hpp"
#include "runner/sandbox/sandbox.hpp"
#include "runner/session/listener.hpp"

namespace gauntlet {

struct InferRequest {
  std::vector<std::string> samples;  ///< Files and folders, as `read_loose_samples` takes them.
  std::optional<std::filesystem::path> statement;
  std::optional<std::filesystem::path> program;  ///< A trusted one, to see how it reads.
  std::optional<SandboxLevel> sandbox;
};

/// The narrowest reading of the input format. UsageError if there is none.
Inferred infer_format(const InferRequest& request, Listener& listener);

}  // namespace gauntlet
