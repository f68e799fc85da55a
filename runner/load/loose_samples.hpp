#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/process/limits.hpp"

namespace gauntlet {

struct LooseSample {
  std::string name;
  std::string input;  ///< Tidy text.
  std::optional<std::string> answer;
};

/// The samples that a user named, and the limits that came with them.
struct LooseSamples {
  std::vector<LooseSample> samples;
  std::optional<std::chrono::milliseconds> time_limit;
  std::optional<Bytes> memory_limit;
};

/// Each path is an input file, whose answer may lie beside it; a folder of tests; a `.prob` file as
/// cph saves it; or samples pasted under their headings. With no path, those that `statement`
/// prints are taken. UsageError for a path that holds no sample.
LooseSamples read_loose_samples(const std::vector<std::string>& paths, std::string_view statement);

/// A statement as tidy text. UsageError for a file that is no text, such as a PDF.
std::string read_statement_file(const std::filesystem::path& file);

}  // namespace gauntlet
