#include "runner/load/case_content.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <utility>

#include "reference/text/unicode.hpp"
#include "runner/process/files.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_held_case = kibibytes(256);
constexpr Bytes largest_utf16_case = mebibytes(64);

/// Gathers bytes in memory while they are few, and in a nameless file from then on.
class Spool {
 public:
  void append(std::string_view bytes) {
    if (!file_ && held_.size() + bytes.size() <= largest_held_case.count) {
      held_ += bytes;
      return;
    }
    if (!file_) {
      std::string name = std::filesystem::temp_directory_path() / "gauntlet-XXXXXX";
      file_ = Descriptor(checked(::mkostemp(name.data(), O_CLOEXEC), "make a temporary file"));
      ::unlink(name.c_str());
    }
    if (!write_all(file_.get(), std::exchange(held_, {})) || !write_all(file_.get(), bytes)) {
      fail_to("write a test case to the temporary folder");
    }
  }

  Content finish() && {
    return file_ ? Content::of_descriptor(std::move(file_)) : Content(std::move(held_));
  }

 private:
  std::string held_;
  Descriptor file_;
};

}  // namespace

Content without_mark(const std::filesystem::path& file) {
  Content saved = Content::of_file(file);
  const std::string encoding = marked_encoding(saved.head(4));
  if (encoding.empty()) return saved;
  if (encoding != "UTF-8") return held_content(decode_text(read_file(file, largest_utf16_case)));
  Spool spool;
  std::size_t mark = 3;
  saved.for_each_piece(
      [&](std::string_view piece) { spool.append(piece.substr(std::exchange(mark, 0))); });
  return std::move(spool).finish();
}

Content with_plain_line_ends(const Content& saved) {
  bool has_return = false;
  bool has_feed = false;
  saved.for_each_piece([&](std::string_view piece) {
    has_return = has_return || piece.find('\r') != std::string_view::npos;
    has_feed = has_feed || piece.find('\n') != std::string_view::npos;
  });
  if (!has_return) return saved;

  Spool spool;
  const char lone_return = has_feed ? '\r' : '\n';
  bool after_return = false;
  saved.for_each_piece([&](std::string_view piece) {
    std::string plain;
    for (const char byte : piece) {
      if (after_return && byte != '\n') plain += lone_return;
      after_return = byte == '\r';
      if (!after_return) plain += byte;
    }
    spool.append(plain);
  });
  if (after_return) spool.append({&lone_return, 1});
  return std::move(spool).finish();
}

Content held_content(std::string_view bytes) {
  Spool spool;
  spool.append(bytes);
  return std::move(spool).finish();
}

}  // namespace gauntlet
