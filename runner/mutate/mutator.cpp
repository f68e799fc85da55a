#include "runner/mutate/mutator.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "checker/range.hpp"
#include "runner/diagnose/sanitized_search.hpp"
#include "runner/language/dialect.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t most_tokens_to_mutate = 10'000;
/// Some errors show only once others are gone.
constexpr int most_compile_rounds = 8;
/// An error that points at no change is hemmed in by halving, and then costs a sixteenth of them.
constexpr int most_splits = 4;

std::size_t leading_count(std::string_view text) {
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The line of `file` that one line of a compiler's output speaks of, or 0.
std::size_t line_named(std::string_view message, std::string_view file) {
  const std::size_t at = message.find(file);
  if (at == std::string_view::npos) return 0;
  message.remove_prefix(at + file.size());
  for (const std::string_view lead : {":", "\", line "}) {
    if (message.starts_with(lead)) return leading_count(message.substr(lead.size()));
  }
  return 0;
}

template <typename Item>
void erase_numbered(std::vector<Item>& items, const std::set<std::size_t>& numbers) {
  std::vector<Item> kept;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (!numbers.contains(at)) kept.push_back(std::move(items[at]));
  }
  items = std::move(kept);
}

}  // namespace

std::chrono::milliseconds time_until(Instant deadline) {
  const auto left = deadline - std::chrono::steady_clock::now();
  return std::chrono::ceil<std::chrono::milliseconds>(std::max(left, decltype(left)::zero()));
}

std::optional<std::string> obstacle_to_mutating(const Problem& problem, const Program& program) {
  if (problem.start_referee)
    return "changes cannot be tried on an interactive or multi-pass problem";
  const Idioms* idioms = program.dialect().idioms;
  if (idioms == nullptr) {
    return fmt::format("gauntlet changes sources in C, C++, Python, Java and JavaScript, not {}",
                       program.language);
  }
  const std::size_t tokens = lex(program.sources->files.front().text, idioms->syntax).size();
  if (tokens <= most_tokens_to_mutate) return std::nullopt;
  return fmt::format("its source has {} tokens, and gauntlet changes those of up to {}", tokens,
                     most_tokens_to_mutate);
}

Mutator::Mutator(Toolchain toolchain, Program program, bool sanitized)
    : toolchain_(std::move(toolchain)),
      program_(std::move(program)),
      sanitized_(sanitized),
      parsed_(program_.sources->files.front().text, *program_.dialect().idioms),
      places_(switch_places(parsed_)) {}

Build Mutator::build(std::string text, bool quick) const {
  return toolchain_.rebuild(program_, {.texts = {{program_.sources->main_file(), std::move(text)}},
                                       .sanitize = quick && sanitized_,
                                       .quick = quick,
                                       .cached = false});
}

std::shared_ptr<const Program> Mutator::build_plain(const SourceChange& change) const {
  Build built = build(with_edits(parsed_.source, change.edits), false);
  auto* program = std::get_if<Program>(&built);
  return program ? std::make_shared<const Program>(std::move(*program)) : nullptr;
}

std::shared_ptr<const Program> Mutator::probed() {
  std::vector<Mutant> none;
  if (!probed_) build_batch({}, 0, Instant::max(), none);
  return probed_;
}

std::vector<Mutant> Mutator::build_switched(std::vector<SourceChange> changes, Instant deadline) {
  drop_malformed(changes);
  std::vector<Mutant> mutants;
  for (auto first = changes.begin(); first != changes.end();) {
    const auto last = first + std::min(changes.end() - first,
                                       static_cast<std::ptrdiff_t>(parsed_.idioms.most_changes));
    build_batch({first, last}, most_splits, deadline, mutants);
    first = last;
  }
  return mutants;
}

void Mutator::drop_malformed(std::vector<SourceChange>& changes) const {
  if (parsed_.idioms.syntax_filter.empty() || changes.empty()) return;
  std::string snippets;
  std::vector<std::size_t> change_of;
  for (std::size_t at = 0; at < changes.size(); ++at) {
    for (const PlacedEdits& placed : place_edits(changes[at], places_)) {
      snippets += as_snippet(parsed_, places_[placed.place], placed) + '\0';
      change_of.push_back(at);
    }
  }
  const Build filter = build(std::string(parsed_.idioms.syntax_filter), true);
  if (!std::holds_alternative<Program>(filter)) return;
  const Limits ample{.time = std::chrono::seconds(20), .memory = mebibytes(1024)};
  const std::string numbers = cold_launcher(toolchain_.sandbox(), std::get<Program>(filter), ample)
                                  ->run(Content(std::move(snippets)))
                                  .output.text();
  std::set<std::size_t> malformed;
  for (const std::string_view number : words_in(numbers)) {
    malformed.insert(change_of.at(leading_count(number)));
  }
  erase_numbered(changes, malformed);
}

void Mutator::build_batch(std::vector<SourceChange> changes, int splits_left, Instant deadline,
                          std::vector<Mutant>& mutants) {
  for (int round = 0; round < most_compile_rounds; ++round) {
    if (time_until(deadline).count() == 0) return;
    std::vector<std::vector<PlacedEdits>> placed;
    placed.reserve(changes.size());
    for (const SourceChange& change : changes) placed.push_back(place_edits(change, places_));
    SwitchedSource source = switched_source(parsed_, places_, placed);
    Build built = build(std::move(source.text), true);
    if (const auto* error = std::get_if<CompileError>(&built)) {
      if (drop_refused(error->whole, source, changes)) continue;
      break;
    }
    const auto program =
        std::make_shared<const Program>(failing_fast(std::get<Program>(std::move(built))));
    if (!probed_) probed_ = program;
    for (std::size_t at = 0; at < changes.size(); ++at) {
      mutants.push_back({std::move(changes[at]), placed[at].empty() ? nullptr : program,
                         std::move(source.selections[at])});
    }
    return;
  }
  if (splits_left == 0 || changes.size() < 2 || !probed()) return;
  const auto middle = changes.begin() + std::ssize(changes) / 2;
  build_batch({changes.begin(), middle}, splits_left - 1, deadline, mutants);
  build_batch({middle, changes.end()}, splits_left - 1, deadline, mutants);
}

bool Mutator::drop_refused(std::string_view errors, const SwitchedSource& source,
                           std::vector<SourceChange>& changes) {
  std::set<std::size_t> refused;
  std::set<std::size_t> faulty_places;
  std::set<std::size_t> named_places;
  for (const std::string_view message : lines_of(errors)) {
    const std::size_t line = line_named(message, program_.sources->main_file());
    if (line == 0 || line > source.owners.size()) continue;
    const auto& [place, change] = source.owners[line - 1];
    if (change) {
      refused.insert(*change);
    } else if (place) {
      (mentions(message, "error") ? faulty_places : named_places).insert(*place);
    }
  }
  // A note may point at a place that is only where something was declared.
  if (refused.empty() && faulty_places.empty()) faulty_places = named_places;
  for (const std::size_t place : faulty_places) places_[place].usable = false;
  erase_numbered(changes, refused);
  return !refused.empty() || !faulty_places.empty();
}

}  // namespace gauntlet
