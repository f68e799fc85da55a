#include "runner/export/standalone_validator.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/format/format.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

std::string python_string(std::string_view text) {
  return '"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

/// Writes the function `read_input`, which calls on exported/input_format.py.
class ValidatorWriter {
 public:
  explicit ValidatorWriter(const Format& format) : format_(format) {}

  std::string write() && {
    write_steps(format_.sequences.front());
    return fmt::format("\n\ndef read_input(reader):\n{}\n\nvalidate(read_input)\n", body_);
  }

 private:
  void line(std::string_view text) { body_ += fmt::format("{:{}}{}\n", "", 4 * depth_, text); }

  /// The underscore keeps a user's name apart from Python's and from ours.
  std::string variable(FieldId id) const { return format_.fields[id].name + "_"; }

  /// Holds the values of a field within one run of a sequence.
  std::string column(FieldId id, SequenceId within) const {
    return fmt::format("{}list{}", variable(id), within);
  }

  std::string python(const Expression& expression, bool nested = false) const {
    using enum Expression::Kind;
    if (expression.kind == number) return fmt::to_string(expression.value);
    if (expression.kind == field) return variable(expression.value);
    if (expression.kind == index) return fmt::format("index{}", expression.value);
    const std::map<Expression::Kind, std::string_view> signs{
        {add, "+"}, {subtract, "-"}, {multiply, "*"}, {divide, "//"}};
    const bool is_call = !signs.contains(expression.kind);
    const std::string left = python(expression.operands[0], !is_call);
    const std::string right = python(expression.operands[1], !is_call);
    if (is_call) {
      const auto* name = expression.kind == power ? "power"
                         : expression.kind == min ? "min"
                                                  : "max";
      return fmt::format("{}({}, {})", name, left, right);
    }
    const std::string text = fmt::format("{} {} {}", left, signs.at(expression.kind), right);
    return nested ? "(" + text + ")" : text;
  }

  void write_steps(const Sequence& sequence) {
    for (const Step& step : sequence.steps) {
      if (step.kind == Step::Kind::field) write_field(step.id);
      if (step.kind == Step::Kind::sequence) write_sequence(step.id);
      if (step.kind == Step::Kind::end_of_line) line("reader.end_line()");
    }
  }

  void write_read(FieldId id, std::string_view method, std::string_view arguments) {
    line(fmt::format("{} = reader.{}({}, {})", variable(id), method,
                     python_string(format_.fields[id].name), arguments));
    for (const SequenceId within : gathered_[id]) {
      line(fmt::format("{}.append({})", column(id, within), variable(id)));
    }
  }

  /// A string's length is read with the string.
  void write_field(FieldId id) {
    const Field& field = format_.fields[id];
    if (field.kind == Field::Kind::word) {
      Words words;
      for (const std::string& word : field.words) words.push_back(python_string(word));
      write_read(id, "choice", fmt::format("[{}]", fmt::join(words, ", ")));
    } else if (field.kind == Field::Kind::number) {
      write_read(id, "number",
                 fmt::format("{}, {}{}", python(field.low), python(field.high),
                             field.places == 0 ? "" : fmt::format(", places={}", field.places)));
    }
  }

  void write_string(const Sequence& string) {
    const FieldId id = string.steps.front().id;
    const Field* length = id > 0 ? &format_.fields[id - 1] : nullptr;
    const bool ranges = length != nullptr && length->kind == Field::Kind::length;
    write_read(id, "string",
               fmt::format("{}, {}, {}", python(ranges ? length->low : string.count),
                           python(ranges ? length->high : string.count),
                           python_string(format_.fields[id].alphabet)));
  }

  void write_sequence(SequenceId id) {
    const Sequence& sequence = format_.sequences[id];
    for (const Constraint& constraint : sequence.constraints) {
      for (const FieldId field : constraint.fields) {
        if (gathered_[field].insert(id).second) line(column(field, id) + " = []");
      }
    }
    if (sequence.kind == Sequence::Kind::string) {
      write_string(sequence);
    } else {
      line(fmt::format("for index{} in range(1, {} + 1):", id, python(sequence.count)));
      ++depth_;
      write_steps(sequence);
      --depth_;
    }
    for (const Constraint& constraint : sequence.constraints) {
      line(fmt::format("reader.require({}, {})", test_of(constraint, id),
                       python_string(constraint.text)));
    }
  }

  std::string test_of(const Constraint& rule, SequenceId within) const {
    Words lists;
    for (const FieldId field : rule.fields) lists.push_back(column(field, within));
    const auto call = [&](std::string_view name, std::string_view more = "") {
      return fmt::format("{}({}{})", name, fmt::join(lists, ", "), more);
    };
    const Field& first = format_.fields[rule.fields.front()];
    const std::string vertices = fmt::format(", {}, {}", python(rule.low), python(rule.high));
    using enum Constraint::Kind;
    switch (rule.kind) {
      case distinct: return call("distinct");
      case increasing: return call("increasing");
      case decreasing: return call("decreasing");
      case sorted: return call("is_sorted");
      case different: return call("different");
      case simple: return call("simple");
      case connected: return call("connected", vertices);
      case tree: return call("tree", vertices);
      case acyclic: return call("acyclic");
      case sum:
        if (first.kind == Field::Kind::character) lists = {"map(len", lists.front() + ")"};
        return fmt::format("{} <= {}", call("sum"), python(rule.high));
      case once: return call("once", ", " + python_string(first.alphabet.substr(rule.low.value)));
    }
    return "";
  }

  const Format& format_;
  std::map<FieldId, std::set<SequenceId>> gathered_;  ///< The sequences with a rule on each field.
  std::string body_;
  int depth_ = 1;
};

}  // namespace

std::string standalone_validator(const Format& format) {
  return std::string(content_of(exported_files(), "input_format.py")) +
         ValidatorWriter(format).write();
}

}  // namespace gauntlet
