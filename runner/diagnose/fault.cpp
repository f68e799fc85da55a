#include "runner/diagnose/fault.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <span>

#include <fmt/format.h>

#include "runner/toolchain/words.hpp"

namespace gauntlet {
namespace {

using ReportLines = std::span<const std::string_view>;

/// The lines from the first that mentions `mark`; none if none does.
ReportLines from_first(ReportLines lines, std::string_view mark) {
  const auto has_mark = [&](std::string_view line) { return mentions(line, mark); };
  return {std::find_if(lines.begin(), lines.end(), has_mark), lines.end()};
}

ReportLines from_last(ReportLines lines, std::string_view mark) {
  for (std::size_t count = 1; count <= lines.size(); ++count) {
    if (mentions(lines.last(count).front(), mark)) return lines.last(count);
  }
  return {};
}

/// What follows the first `mark`, up to `end`. Empty without the mark.
std::string_view text_after(std::string_view line, std::string_view mark,
                            std::string_view end = "\n") {
  if (!mentions(line, mark)) return {};
  line.remove_prefix(line.find(mark) + mark.size());
  return line.substr(0, line.find(end));
}

std::optional<int> leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number > 0 ? std::optional(number) : std::nullopt;
}

/// Reads `file:line`, which may go on with a column or anything else.
std::optional<Place> place_in(std::string_view text) {
  for (auto at = text.find(':'); at != std::string_view::npos; at = text.find(':', at + 1)) {
    if (const auto line = leading_number(text.substr(at + 1))) {
      return Place{std::string(text.substr(0, at)), *line};
    }
  }
  return std::nullopt;
}

/// The places in the first run of lines that start with `mark`. `where` picks each line's text.
template <typename Where>
std::vector<Place> first_stack(ReportLines lines, std::string_view mark, Where where) {
  std::vector<Place> stack;
  for (const std::string_view line : from_first(lines, mark)) {
    if (!line.starts_with(mark)) break;
    if (auto place = place_in(where(line.substr(mark.size())))) stack.push_back(*std::move(place));
  }
  return stack;
}

std::vector<Place> sanitizer_stack(ReportLines lines) {
  return first_stack(lines, "    #", [](std::string_view frame) { return text_after(frame, " "); });
}

/// For Java and Node: `at name (file:line)`, or without the name and the brackets.
std::vector<Place> virtual_machine_stack(ReportLines lines, std::string_view mark) {
  return first_stack(lines, mark, [](std::string_view frame) -> std::string_view {
    if (frame.starts_with("java.") || frame.starts_with("jdk.")) return {};
    return mentions(frame, "(") ? text_after(frame, "(") : frame;
  });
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
    if (auto reason = reason_to_abort(lines)) return Fault{*reason, sanitizer_stack(opening)};
  }
  if (kind.empty()) return std::nullopt;
  return Fault{describe_address_fault(kind, report), sanitizer_stack(report)};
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
  if (auto place = place_in(report.front())) fault.stack.push_back(*std::move(place));
  if (report.size() > 1 && report[1].starts_with("    #")) {
    for (Place& place : sanitizer_stack(report)) fault.stack.push_back(std::move(place));
  }
  return fault;
}

/// A bad index comes first, since it explains whatever follows. An overflow often does no harm, so
/// it comes after a crash.
std::optional<Fault> native_fault(ReportLines lines, const Run& run) {
  const auto first = from_first(lines, undefined_mark);
  for (auto rest = first; !rest.empty(); rest = from_first(rest.subspan(1), undefined_mark)) {
    if (mentions(rest.front(), "out of bounds")) return undefined_behaviour(rest);
  }
  if (auto fatal = fatal_fault(lines, run)) return fatal;
  if (first.empty()) return std::nullopt;
  const bool was_fatal = run.ending == Ending::exited && run.code != 0;
  return undefined_behaviour(was_fatal ? from_last(lines, undefined_mark) : first);
}

std::optional<Fault> python_fault(ReportLines lines) {
  const auto traceback = from_last(lines, "Traceback (most recent call last):");
  Fault fault;
  for (const std::string_view line : traceback.empty() ? traceback : traceback.subspan(1)) {
    if (line.starts_with("  File \"")) {
      if (const auto number = leading_number(text_after(line, "\", line "))) {
        fault.stack.insert(fault.stack.begin(),
                           {std::string(text_after(line, "\"", "\"")), *number});
      }
    } else if (!line.empty() && std::isalpha(static_cast<unsigned char>(line.front())) != 0) {
      fault.what = fmt::format("raises {}", line);
      return fault;
    }
  }
  return std::nullopt;
}

std::optional<Fault> java_fault(ReportLines lines) {
  const auto uncaught = from_first(lines, "Exception in thread \"");
  if (uncaught.empty()) return std::nullopt;
  const auto cause = from_last(uncaught, "Caused by: ");
  const auto thrown = cause.empty() ? text_after(text_after(uncaught.front(), "thread \""), "\" ")
                                    : text_after(cause.front(), "Caused by: ");
  Fault fault{"throws " + replaced(thrown, "java.lang.", ""),
              virtual_machine_stack(cause, "\tat ")};
  for (Place& place : virtual_machine_stack(uncaught, "\tat "))
    fault.stack.push_back(std::move(place));
  return fault;
}

/// Node prints the place, the source line, a caret, and then what was thrown.
std::optional<Fault> node_fault(ReportLines lines) {
  const auto is_caret = [](std::string_view line) {
    return mentions(line, "^") && line.find_first_not_of(" \t^") == std::string_view::npos;
  };
  const auto caret = std::find_if(lines.rbegin(), lines.rend(), is_caret);
  if (lines.rend() - caret < 3) return std::nullopt;
  const auto thrown =
      std::find_if(caret.base(), lines.end(), [](std::string_view line) { return !line.empty(); });
  if (thrown == lines.end()) return std::nullopt;
  Fault fault{fmt::format("throws {}", *thrown),
              virtual_machine_stack({thrown, lines.end()}, "    at ")};
  if (auto place = place_in(caret[2])) fault.stack.push_back(*std::move(place));
  return fault;
}

std::optional<Fault> rust_fault(ReportLines lines) {
  if (!from_last(lines, "has overflowed its stack").empty()) return Fault{"overflows its stack"};
  const auto panic = from_first(lines, " panicked at ");
  if (panic.empty()) return std::nullopt;
  // Before Rust 1.73 the message came first, in quotes, on the same line.
  const std::string_view rest = text_after(panic.front(), " panicked at ");
  const bool is_old = rest.starts_with('\'') && mentions(rest, "', ");
  const std::size_t split = rest.rfind("', ");
  const auto message = is_old ? rest.substr(1, split - 1) : panic.size() > 1 ? panic[1] : "";
  Fault fault{fmt::format("panics: {}", message)};
  if (auto place = place_in(is_old ? rest.substr(split + 3) : rest)) {
    fault.stack.push_back(*std::move(place));
  }
  return fault;
}

}  // namespace

std::optional<Fault> read_fault(Family family, const Run& run) {
  const std::vector<std::string_view> lines = lines_of(run.errors);
  const bool failed = run.ending != Ending::exited || run.code != 0;
  switch (family) {
    case Family::python:
      // An exception ends a thread without changing the exit status.
      if (!failed && !mentions(run.errors, "Exception in thread")) return std::nullopt;
      return python_fault(lines);
    case Family::java: return java_fault(lines);
    case Family::node: return failed ? node_fault(lines) : std::nullopt;
    case Family::rust: return rust_fault(lines);
    default: return native_fault(lines, run);
  }
}

}  // namespace gauntlet
