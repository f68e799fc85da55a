#include "runner/load/case_content.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <utility>

#include "runner/load/listing.hpp"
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

Content without_crlf(const Content& saved, std::size_t skipped) {
  Spool spool;
  bool after_return = false;
  saved.for_each_piece([&](std::string_view piece) {
    std::string plain;
    for (const char byte : piece.substr(std::exchange(skipped, 0))) {
      if (after_return && byte != '\n') plain += '\r';
      after_return = byte == '\r';
      if (!after_return) plain += byte;
    }
    spool.append(plain);
  });
  if (after_return) spool.append("\r");
  return std::move(spool).finish();
}

}  // namespace

Content with_plain_encoding(const std::filesystem::path& file) {
  Content saved = Content::of_file(file);
  const std::string start = saved.head(3);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    return held_content(read_text(file, largest_utf16_case));
  }
  if (start == "\xEF\xBB\xBF") return without_crlf(saved, start.size());
  bool has_return = false;
  saved.for_each_piece([&](std::string_view piece) {
    has_return = has_return || piece.find('\r') != std::string_view::npos;
  });
  return has_return ? without_crlf(saved, 0) : saved;
}

Content held_content(std::string_view bytes) {
  Spool spool;
  spool.append(bytes);
  return std::move(spool).finish();
}

}  // namespace gauntlet
