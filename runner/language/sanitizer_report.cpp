#include <array>

#include <fmt/format.h>

#include "runner/language/fault.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

Fault with_stack(Fault fault, ReportLines report) {
  add_stack(fault, report, "    #", " ");
  return fault;
}

struct FaultPhrase {
  std::string_view sign;
  std::string_view words;
};

std::optional<std::string_view> phrase_for(std::string_view text,
                                           std::span<const FaultPhrase> phrases) {
  for (const auto& [sign, words] : phrases) {
    if (mentions(text, sign)) return words;
  }
  return std::nullopt;
}

/// Why the program called `abort`, from what the library printed first.
std::optional<std::string> reason_to_abort(ReportLines lines) {
  constexpr std::array<FaultPhrase, 3> checks = {{
      {"__n < this->size()", "uses an index past the end of a container"},
      {"__pos <= size()", "uses an index past the end of a string"},
      {"empty()", "takes an element from an empty container"},
  }};
  if (const auto failed = from_last(lines, ": Assertion '"); !failed.empty()) {
    const auto check = text_after(failed.front(), ": Assertion '", "' failed");
    return fmt::format("{} (the library checks that {})",
                       phrase_for(check, checks).value_or("misuses the standard library"), check);
  }
  if (const auto failed = from_last(lines, ": Assertion `"); !failed.empty()) {
    return fmt::format("fails its own assert({})",
                       text_after(failed.front(), ": Assertion `", "' failed"));
  }
  if (const auto thrown = from_last(lines, "after throwing an instance of '"); !thrown.empty()) {
    const auto what = thrown.size() > 1 ? text_after(thrown[1], "what():  ") : "";
    return fmt::format("throws {}{}{}", text_after(thrown.front(), "of '", "'"),
                       what.empty() ? "" : ": ", what);
  }
  return std::nullopt;
}

std::string describe_address_fault(std::string_view kind, ReportLines report) {
  constexpr std::array<FaultPhrase, 7> accesses = {{
      {"heap-buffer-overflow", "outside a block from new, malloc or a container"},
      {"stack-buffer-", "outside a local array"},
      {"global-buffer-overflow", "outside a global array"},
      {"container-overflow", "past the end of a container"},
      {"heap-use-after-free", "memory that was freed, or that a container has moved"},
      {"stack-use-after-", "a local variable that no longer exists"},
      {"unknown-crash", "outside an array"},
  }};
  constexpr std::array<FaultPhrase, 11> others = {{
      {"SEGV", "uses a null or wild pointer, or an index far outside an array"},
      {"BUS", "uses a wild pointer"},
      {"stack-overflow", "overflows its stack, by endless recursion or a huge local array"},
      {"double-free", "frees the same memory twice"},
      {"bad-free", "frees memory that it did not allocate"},
      {"FPE", "divides by zero"},
      {"ABRT", "calls abort"},
      {"out-of-memory", "asks for a huge amount of memory"},
      {"allocation-size", "asks for a huge or negative amount of memory"},
      {"negative-size", "passes a negative size"},
      {"param-overlap", "copies between ranges that overlap"},
  }};
  if (const auto where = phrase_for(kind, accesses)) {
    const bool writes = !from_first(report, "WRITE").empty();
    return fmt::format("{} {} ({})", writes ? "writes" : "reads", *where, kind);
  }
  return fmt::format("{} ({})", phrase_for(kind, others).value_or("has a memory fault"), kind);
}

/// The fault that ended a C or C++ program.
std::optional<Fault> fatal_fault(ReportLines lines, const Run& run) {
  const auto summary = from_last(lines, "SUMMARY: AddressSanitizer: ");
  const auto opening = from_last(lines, "ERROR: AddressSanitizer");
  // The start of a long report may have been cut out.
  const auto report = opening.empty() ? lines : opening;
  const auto kind = summary.empty() ? "" : text_after(summary.front(), "Sanitizer: ", " ");
  if (kind == "ABRT" || (kind.empty() && run.ending == Ending::signalled)) {
    if (auto reason = reason_to_abort(lines)) return with_stack({*reason}, opening);
  }
  if (kind.empty()) return std::nullopt;
  return with_stack({describe_address_fault(kind, report)}, report);
}

constexpr std::string_view undefined_mark = ": runtime error: ";

Fault undefined_behaviour(ReportLines report) {
  const std::string_view said = text_after(report.front(), undefined_mark);
  // Addresses change from run to run.
  std::string steady;
  for (const std::string& word : split_words(std::string(said))) {
    if (!word.starts_with("0x")) steady.append(steady.empty() ? "" : " ").append(word);
  }
  Fault fault{"has undefined behaviour: " + steady};
  add_place(fault, report.front());
  return report.size() > 1 && report[1].starts_with("    #") ? with_stack(fault, report) : fault;
}

}  // namespace

// A bad index comes first, since it explains whatever follows. An overflow often does no harm, so
// it comes after a crash.
std::optional<Fault> sanitizer_fault(const Run& run) {
  const auto lines = report_lines(run);
  const auto first = from_first(lines, undefined_mark);
  for (auto rest = first; !rest.empty(); rest = from_first(rest.subspan(1), undefined_mark)) {
    if (mentions(rest.front(), "out of bounds")) return undefined_behaviour(rest);
  }
  if (auto fatal = fatal_fault(lines, run)) return fatal;
  if (first.empty()) return std::nullopt;
  const bool was_fatal = run.ending == Ending::exited && run.code != 0;
  return undefined_behaviour(was_fatal ? from_last(lines, undefined_mark) : first);
}

}  // namespace gauntlet
