#include "runner/report/findings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/report/board.hpp"
#include "runner/report/dialogue.hpp"
#include "runner/report/layout.hpp"

namespace gauntlet {
namespace {

bool is_one_short_line(std::string_view text) {
  return text.size() <= 70 && text.find('\n') + 1 >= text.size();
}

/// Two short answers side by side show their difference better than a sentence does.
bool detail_adds_something(const Counterexample& run) {
  return !run.detail.empty() && run.verdict != Verdict::judge_error &&
         (run.verdict != Verdict::wrong_answer || !run.transcript.empty() ||
          !is_one_short_line(run.expected) || !is_one_short_line(run.actual));
}

std::string describe_outputs(const Counterexample& run, bool has_answer = true) {
  std::string text = (run.answered ? (has_answer ? labelled("expected", run.expected) : "") : "") +
                     labelled("got", run.actual);
  if (!run.transcript.empty()) text = describe_dialogue(run.transcript);
  if (!run.errors.empty()) text += labelled("stderr", run.errors);
  if (detail_adds_something(run)) {
    text += fmt::format("{} {}\n", gave_answer(run.verdict) ? "why      " : "It",
                        printable(run.detail));
  }
  return text;
}

std::string describe_input(const Counterexample& found) {
  const std::string size =
      counted(found.truncated ? found.original_bytes : found.input.size(), "byte");
  if (found.truncated) return fmt::format("The start of the input, which has {}:", size);
  if (found.input.size() >= found.original_bytes) return fmt::format("Input, {}:", size);
  return fmt::format("Shrunk from {} to {}:", fmt::group_digits(found.original_bytes), size);
}

class Findings {
 public:
  Findings(const SubmissionResult& result, const TerminalStyle& style)
      : result_(result), style_(style), unshown_causes_(result.causes) {}

  std::string text() {
    if (!result_.properties.empty()) add_properties();
    if (result_.tried) {
      text_ += "\n" + describe_outputs(*result_.tried, !result_.cases.empty());
      // The first counterexample is that same run.
      if (!result_.counterexamples.empty()) add_explanation(result_.counterexamples.front());
    }
    for (std::size_t at = result_.tried ? 1 : 0; at < result_.counterexamples.size(); ++at) {
      add_counterexample(at);
    }
    if (!unshown_causes_.empty()) text_ += "\n";
    for (const Cause& cause : unshown_causes_) {
      text_ +=
          describe_cause(cause, result_.counterexamples.empty() ? "Hidden fault" : "Also found");
    }
    if (result_.explained && result_.causes.empty() && !result_.counterexamples.empty()) {
      text_ += "\nNo known cause matches this program's behaviour.\n";
    }
    for (const std::string& warning : result_.warnings) {
      text_ += fmt::format("\n{} {}\n", ink("Warning:", Ink::caution), printable(warning));
    }
    return std::move(text_);
  }

 private:
  std::string ink(std::string_view text, Ink ink) const { return inked(text, ink, style_.colour); }

  void add_properties() {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(result_.properties.size());
    for (const PropertyResult& property : result_.properties) {
      rows.push_back({property.passed ? ink("passed", Ink::good) : ink("falsified", Ink::bad),
                      printable_line(property.name), counted(property.runs, "input"),
                      printable_line(property.description)});
    }
    text_ += "\n" + aligned(rows, "<<><");
    std::vector<const PropertyResult*> shown;
    for (const PropertyResult& property : result_.properties) {
      if (property.passed) continue;
      // A crash or a hang falsifies every property alike.
      const auto twin = std::find_if(shown.begin(), shown.end(), [&](const PropertyResult* other) {
        return other->message == property.message && other->inputs == property.inputs;
      });
      const std::string heading = ink(printable_line(property.name) + ":", Ink::strong);
      if (twin != shown.end()) {
        text_ += fmt::format("\n{} as for {}\n", heading, printable_line((*twin)->name));
        continue;
      }
      text_ += fmt::format("\n{} {}\n", heading, printable(property.message));
      add_breach(property);
      shown.push_back(&property);
    }
  }

  void add_breach(const PropertyResult& property) {
    const auto& examples = result_.counterexamples;
    if (property.outputs.size() == 1 && !examples.empty() &&
        property.inputs == std::vector{examples.front().input}) {
      text_ += "Its input is the counterexample below.\n";
      return;
    }
    for (std::size_t run = 0; run < property.outputs.size(); ++run) {
      if (run < property.inputs.size()) {
        text_ += (run == 0 ? "input\n" : "changed input\n") + indented(property.inputs[run]);
      }
      text_ += labelled(run < property.inputs.size() ? "got" : "then got", property.outputs[run]);
    }
  }

  void add_counterexample(std::size_t at) {
    const Counterexample& found = result_.counterexamples[at];
    const std::size_t count = result_.counterexamples.size();
    text_ += "\n";
    if (count > 1 || !result_.properties.empty()) {
      const std::string place = count > 1 ? fmt::format(" {} of {}", at + 1, count) : "";
      text_ += fmt::format("{} {}\n", ink(fmt::format("Counterexample{}:", place), Ink::strong),
                           ink(name_of(found.verdict), Ink::bad));
    }
    text_ += describe_input(found) + "\n" + indented(found.input) + describe_outputs(found);
    if (!found.note.empty()) text_ += printable(found.note) + "\n";
    add_explanation(found);
  }

  void add_explanation(const Counterexample& found) {
    if (found.playback) {
      text_ +=
          "\n" + draw_outcome(*found.playback, {.colour = style_.colour, .width = style_.width});
    }
    std::string closing;
    const auto cause = std::find_if(unshown_causes_.begin(), unshown_causes_.end(),
                                    [&](const Cause& known) { return known.id == found.cause; });
    if (cause != unshown_causes_.end()) {
      closing += describe_cause(*cause, "Likely cause");
      unshown_causes_.erase(cause);
    } else if (!found.cause.empty()) {
      closing += fmt::format("Likely cause: {}, as above.\n", printable_line(found.cause));
    }
    if (!found.saved_as.empty() && found.playback && style_.replay_command) {
      closing += fmt::format("Watch it: {}\n", style_.replay_command(found));
    } else if (!found.saved_as.empty()) {
      closing += fmt::format("Saved as {}\n", printable_line(found.saved_as, 4096));
    }
    if (!closing.empty()) text_ += "\n" + closing;
  }

  std::string describe_cause(const Cause& cause, std::string_view heading) const {
    const std::string line = cause.line ? fmt::format(", line {}", *cause.line) : "";
    const std::string label = fmt::format("{} ({}{}):", heading, printable_line(cause.id), line);
    return fmt::format("{} {}\n", ink(label, Ink::strong), printable(cause.message));
  }

  const SubmissionResult& result_;
  const TerminalStyle& style_;
  std::vector<Cause> unshown_causes_;
  std::string text_;
};

}  // namespace

std::string describe_findings(const SubmissionResult& result, const TerminalStyle& style) {
  return Findings(result, style).text();
}

}  // namespace gauntlet
