#include "reference/format/document.hpp"

#include <array>
#include <charconv>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "reference/format/walk.hpp"

namespace gauntlet {
namespace {

/// Hands a walk the values that a document already holds.
class ColumnVisitor {
 public:
  explicit ColumnVisitor(const Document& document)
      : document_(document), format_(*document.format()), taken_(format_.fields.size()) {}

  std::int64_t value(FieldId id, const Bindings& /*at*/) {
    const Column& column = document_.column(id);
    if (taken_[id] == column.size()) refuse(id, "fewer");
    return column[taken_[id]++];
  }
  void begin(SequenceId /*id*/, std::int64_t /*length*/, const Bindings& /*at*/) {}
  void mark(const Step& step) { line_ += step.kind == Step::Kind::end_of_line ? 1 : 0; }
  int line() const { return line_; }

  void expect_end() const {
    for (FieldId id = 0; id < taken_.size(); ++id) {
      if (taken_[id] != document_.column(id).size()) refuse(id, "more");
    }
  }

 protected:
  const Format& format() const { return format_; }

 private:
  [[noreturn]] void refuse(FieldId id, std::string_view relation) const {
    throw IllegalInput(
        {0, fmt::format("{} has {} values, {} than the counts call for", format_.fields[id].name,
                        document_.column(id).size(), relation)});
  }

  const Document& document_;
  const Format& format_;
  std::vector<std::size_t> taken_;
  int line_ = 1;
};

class PrintVisitor : public ColumnVisitor {
 public:
  using ColumnVisitor::ColumnVisitor;

  std::int64_t value(FieldId id, const Bindings& at) {
    const std::int64_t held = ColumnVisitor::value(id, at);
    const Field& field = format().fields[id];
    if (!field.is_written()) return held;
    if (static_cast<std::size_t>(held) < field.alphabet.size()) {
      text += field.alphabet[held];
      return held;
    }
    separate();
    if (field.kind == Field::Kind::number && field.places == 0 && field.digits == 0) {
      std::array<char, 20> digits;
      const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), held).ptr;
      // Most numbers are so short that this beats one call of `append`.
      for (const char* digit = digits.data(); digit != end; ++digit) text += *digit;
    } else {
      text += value_text(field, held);
    }
    return held;
  }

  void begin(SequenceId id, std::int64_t length, const Bindings& /*at*/) {
    if (length > 0 && format().sequences[id].kind == Sequence::Kind::string) separate();
  }

  void mark(const Step& step) {
    if (step.kind == Step::Kind::text) {
      separate();
      text += format().texts[step.id];
      return;
    }
    if (step.kind == Step::Kind::end_of_line) text += '\n';
    needs_space_ = false;
  }

  std::string text;

 private:
  void separate() {
    if (std::exchange(needs_space_, true)) text += ' ';
  }

  bool needs_space_ = false;
};

class LayoutVisitor : public ColumnVisitor {
 public:
  explicit LayoutVisitor(const Document& document) : ColumnVisitor(document) {
    layout.starts.assign(format().sequences.size(), {0});
  }

  void begin(SequenceId id, std::int64_t length, const Bindings& /*at*/) {
    layout.starts[id].push_back(layout.starts[id].back() + static_cast<std::size_t>(length));
  }

  Layout layout;
};

template <typename Visitor, bool checks>
Visitor visited(const Document& document) {
  Visitor visitor(document);
  Walk<Visitor, checks>(document, visitor).run();
  visitor.expect_end();
  return visitor;
}

FieldId field_named(const Format& format, std::string_view name) {
  if (const auto id = format.find(name)) return *id;
  throw std::out_of_range(fmt::format("the format has no field named {}", name));
}

}  // namespace

Document::Document(FormatPtr format)
    : format_(std::move(format)), columns_(format_->fields.size()) {}

const Column& Document::operator[](std::string_view field) const {
  return columns_[field_named(*format_, field)];
}

Column& Document::operator[](std::string_view field) {
  return columns_[field_named(*format_, field)];
}

std::optional<Violation> find_violation(const Document& document) {
  try {
    visited<ColumnVisitor, true>(document);
    const FormatPtr& format = document.format();
    if (!format->can_misread || read_document(format, to_text(document)) == document) {
      return std::nullopt;
    }
    return Violation{0, "a value is read back as another part of the format"};
  } catch (const IllegalInput& error) {
    return error.violation();
  }
}

std::string to_text(const Document& document) {
  return visited<PrintVisitor, false>(document).text;
}

Layout layout_of(const Document& document) {
  return visited<LayoutVisitor, false>(document).layout;
}

}  // namespace gauntlet
