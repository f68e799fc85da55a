#include "runner/search/growth.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "generator/edit/edit.hpp"
#include "generator/edit/roles.hpp"
#include "runner/search/coverage.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t most_work_measured = 100'000'000;

struct Measured {
  Content input;
  std::string size_name = "size";
  double size = 0;
  Observation seen;
};

/// By its largest count where it has one, and otherwise by its bytes.
Measured sized(const Problem& problem, const std::string& input) {
  Measured measured{.input = Content(input), .size = static_cast<double>(input.size())};
  if (!problem.format) return measured;
  try {
    const Document document = read_document(problem.format, input);
    const std::int64_t count = largest_count(document);
    for (FieldId id = 0; id < problem.format->fields.size(); ++id) {
      if (!is_count(*problem.format, id) || std::ranges::count(document.column(id), count) == 0)
        continue;
      const Field& field = problem.format->fields[id];
      measured.size_name = field.kind == Field::Kind::length ? "length" : field.name;
      measured.size = static_cast<double>(count);
      break;
    }
  } catch (const IllegalInput&) {
    // An own generator's input need not fit the format.
  }
  return measured;
}

/// The key of `after` whose count has risen most.
template <typename Counts>
std::optional<typename Counts::key_type> most_risen(Counts& before, const Counts& after) {
  std::optional<typename Counts::key_type> most;
  std::uint64_t greatest = 0;
  for (const auto& [key, count] : after) {
    if (count <= before[key] + greatest) continue;
    greatest = count - before[key];
    most = key;
  }
  return most;
}

std::map<std::uint32_t, std::uint64_t> edges_of(const Measured& measured) {
  std::map<std::uint32_t, std::uint64_t> counts;
  for (const auto [edge, count] : measured.seen.edges) counts[edge] = count;
  return counts;
}

}  // namespace

std::string law_of(double exponent, const std::string& size) {
  if (exponent < 0.75) return fmt::format("less than {}", size);
  if (exponent < 1.08) return fmt::format("about {}", size);
  if (exponent < 1.35) return fmt::format("about {0} log {0}", size);
  if (exponent < 1.7) return fmt::format("about {}^1.5", size);
  if (exponent < 4.5) return fmt::format("about {}^{:.0f}", size, std::max(exponent - 0.1, 2.0));
  return "exponential";
}

Growing growth_over(const Problem& problem, const ObservedProgram& program,
                    std::span<const std::string> inputs) {
  constexpr double least_step = 1.25;
  Observer observer(program, most_work_measured);
  std::vector<Measured> finished;
  Content largest;
  for (const std::string& input : inputs) {
    Measured measured = sized(problem, input);
    largest = measured.input;
    if (!finished.empty() && measured.size < least_step * finished.back().size) continue;
    measured.seen = observer.observe(measured.input);
    if (measured.seen.cut_short || measured.seen.work == 0) break;
    finished.push_back(std::move(measured));
  }

  Growing growing;
  LineCoverage coverage(program);
  LineHits before = finished.size() < 2 ? LineHits() : coverage.lines_of(finished.front().input);
  growing.line = most_risen(before, coverage.lines_of(largest));
  if (finished.size() < 2) return growing;

  // The whole work hides the highest power under reading and setting up. The hottest edge shows it.
  const Measured& small = finished[finished.size() - 2];
  const Measured& large = finished.back();
  auto few = edges_of(small);
  const auto many = edges_of(large);
  const auto edge = most_risen(few, many);
  const double ratio =
      edge && few[*edge] > 0
          ? static_cast<double>(many.at(*edge)) / static_cast<double>(few[*edge])
          : static_cast<double>(large.seen.work) / static_cast<double>(small.seen.work);
  growing.law = law_of(std::log(ratio) / std::log(large.size / small.size), large.size_name);
  return growing;
}

}  // namespace gauntlet
