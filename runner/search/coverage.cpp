#include "runner/search/coverage.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/guide/record.h"
#include "runner/language/lexer.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/toolchain/tool.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t most_work_covered = 150'000'000;

const SourceFile& main_file_of(const Program& program) { return program.sources->files.front(); }

/// The compiler puts jumps and destructors on braces, which nobody would call a line of code.
std::set<int> lines_with_code(const SourceFile& file) {
  std::set<int> lines;
  for (const SourceToken& token : lex(file.text, c_syntax)) {
    const bool is_filler = token.kind == SourceToken::Kind::symbol || token.text == "else";
    if (!is_filler && !token.in_directive) lines.insert(token.line);
  }
  return lines;
}

struct Location {
  std::string function;
  int line = 0;  ///< 0 outside the main file.
};

/// Asks binutils, which come with the compiler. Without an answer, no address has a line.
std::vector<Location> locations_of(const ObservedProgram& observed,
                                   const std::vector<std::uint32_t>& addresses) {
  std::vector<Location> locations(addresses.size());
  if (addresses.empty()) return locations;
  Tool tool;
  try {
    tool = find_tool(observed.toolchain.sandbox(), *observed.program.sources->language, "addr2line",
                     {});
  } catch (const JudgeError&) {
    return locations;
  }
  Policy policy = observed.program.policy;
  policy.readable.insert(policy.readable.end(), tool.readable.begin(), tool.readable.end());
  const CommandLine command{
      .words = {tool.path, "-f", "-s", "-e", observed.program.command.words.front()}};
  const Run run = observed.toolchain.sandbox().open(policy)->run(
      command, Content(fmt::format("{:x}\n", fmt::join(addresses, "\n"))),
      {.time = std::chrono::seconds(20), .memory = mebibytes(1024), .output = mebibytes(64)});
  std::vector<std::string> rows;
  boost::split(rows, run.output.text(), [](char mark) { return mark == '\n'; });
  const std::string file =
      std::filesystem::path(main_file_of(observed.program).name.copy).filename().string() + ":";
  for (std::size_t at = 0; at < locations.size() && 2 * at + 1 < rows.size(); ++at) {
    const std::string& place = rows[2 * at + 1];
    locations[at].function = rows[2 * at];
    if (place.starts_with(file)) {
      locations[at].line = static_cast<int>(std::strtol(&place[file.size()], nullptr, 10));
    }
  }
  return locations;
}

}  // namespace

LineCoverage::LineCoverage(const ObservedProgram& observed)
    : observed_(observed), observer_(observed, most_work_covered, true) {}

std::vector<BlockHits> LineCoverage::blocks_of(const Content& input) {
  const Observation seen = observer_.observe(input);
  cut_short_ = seen.cut_short || seen.work == 0;
  const bool is_native = observed_.program.dialect().host == Host::native;
  if (is_native) locate(seen.places);
  std::vector<BlockHits> blocks;
  for (const auto [place, count] : seen.places) {
    if (!is_native) {
      blocks.push_back({blocks.size(), {static_cast<int>(place)}, count});
    } else if (!lines_[place].empty()) {
      blocks.push_back({place, lines_[place], count});
    }
  }
  return blocks;
}

LineHits LineCoverage::lines_of(const Content& input) {
  LineHits hits;
  for (const BlockHits& block : blocks_of(input)) {
    for (const int line : block.lines) hits[line] = std::max(hits[line], block.hits);
  }
  return hits;
}

/// Unoptimised blocks lie in order, so a block's lines are those of the addresses from its own call
/// of the observer to the next, as long as they are in one function.
void LineCoverage::locate(const std::vector<Hits>& places) {
  constexpr std::uint32_t call_bytes = 5;
  constexpr std::uint32_t longest_block = 4096;
  std::vector<std::uint32_t> fresh;
  for (const Hits& hits : places) {
    if (lines_.try_emplace(hits.where).second) fresh.push_back(hits.where);
  }
  if (fresh.empty()) return;
  const auto is_inner = [](std::uint32_t place) { return (place & record_inner_place) != 0; };
  const auto call_at = [](std::uint32_t place) { return (place & ~record_inner_place) - 1; };
  std::vector<std::uint32_t> calls(fresh.size());
  std::ranges::transform(fresh, calls.begin(), call_at);
  const std::vector<Location> starts = locations_of(observed_, calls);

  std::vector<std::uint32_t> addresses;
  std::vector<std::size_t> owners;
  for (std::size_t at = 0; at < fresh.size(); ++at) {
    if (starts[at].line == 0) continue;
    const auto next = lines_.upper_bound(fresh[at]);
    std::uint32_t end = is_inner(fresh[at]) ? calls[at] + 1 : fresh[at] + longest_block;
    if (next != lines_.end()) end = std::min(end, next->first - call_bytes);
    for (std::uint32_t address = calls[at]; address == calls[at] || address < end; address += 2) {
      addresses.push_back(address);
      owners.push_back(at);
    }
  }
  const std::set<int> with_code = lines_with_code(main_file_of(observed_.program));
  const std::vector<Location> locations = locations_of(observed_, addresses);
  for (std::size_t at = 0; at < addresses.size(); ++at) {
    const auto& [function, line] = locations[at];
    std::vector<int>& lines = lines_[fresh[owners[at]]];
    if (function == starts[owners[at]].function && with_code.contains(line) &&
        std::ranges::count(lines, line) == 0) {
      lines.push_back(line);
    }
  }
}

std::vector<int> lines_never_run(const ObservedProgram& observed,
                                 const std::vector<Content>& inputs) {
  constexpr std::chrono::seconds patience{5};
  const auto began = working_time();
  LineCoverage coverage(observed);
  LineHits most;
  const auto has_run = [](const auto& line) { return line.second > 0; };
  for (const Content& input : inputs) {
    for (const auto& [line, hits] : coverage.lines_of(input))
      most[line] = std::max(most[line], hits);
    // A line that a cut kept from running would be named wrongly.
    const bool cut_off = coverage.was_cut_short() || working_time() - began > patience;
    if (cut_off || std::ranges::all_of(most, has_run)) return {};
  }
  std::vector<int> lines;
  for (const auto& line : most) {
    if (!has_run(line)) lines.push_back(line.first);
  }
  return lines;
}

}  // namespace gauntlet
