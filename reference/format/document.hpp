#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/text/violation.hpp"

namespace gauntlet {

class Format;
using FormatPtr = std::shared_ptr<const Format>;

/// Reads the text of an `input.format`. Throws FormatError with the line, column and cure.
FormatPtr parse_format(std::string_view text);

/// Every value of one field, in input order. A choice such as `{N E S W}` is held as its index.
using Column = std::vector<std::int64_t>;

/// An input, held as one column for each field of its format.
class Document {
 public:
  /// A document whose columns are all empty, to be filled in.
  explicit Document(FormatPtr format);

  const Column& operator[](std::string_view field) const;
  Column& operator[](std::string_view field);

  /// A column by its field's position in the format.
  const Column& column(std::size_t field) const { return columns_[field]; }
  Column& column(std::size_t field) { return columns_[field]; }

  const FormatPtr& format() const { return format_; }
  bool operator==(const Document&) const = default;

 private:
  FormatPtr format_;
  std::vector<Column> columns_;
};

/// Reads an input, forgiving the ways in which people save files. Throws IllegalInput.
Document read_document(const FormatPtr& format, std::string_view text);

/// A saved input as it was understood.
struct Reading {
  Document document;
  std::vector<Violation> quirks;  ///< Each kind of thing that was forgiven, at its first line.
  /// For each blank line that was skipped, the line of the clean text that it stood before.
  std::vector<int> skipped_lines;
};

/// As `read_document`, and tells what it forgave.
Reading read_saved(const FormatPtr& format, std::string_view saved);

/// The first rule of its format that a document breaks.
std::optional<Violation> find_violation(const Document& document);

/// The clean text of a document: single spaces, LF, one final newline.
/// Throws IllegalInput when its columns and its counts disagree.
std::string to_text(const Document& document);

}  // namespace gauntlet
