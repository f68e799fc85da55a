#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "reference/format/tokens.hpp"
#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

bool is_plain_byte(char byte) {
  return (' ' <= byte && byte <= '~') || byte == '\n' || byte == '\t';
}

class Tidier {
 public:
  TidyText tidy(std::string_view saved) && {
    const std::string encoding = marked_encoding(saved);
    const std::string decoded = decode_text(saved);
    if (encoding == "UTF-8") {
      note("a byte order mark (BOM)");
    } else if (!encoding.empty()) {
      note(encoding + " encoding instead of UTF-8");
      if (decoded.find("\uFFFD") != std::string::npos) {
        throw IllegalInput({0, fmt::format("the file starts as {} but is damaged or cut short; "
                                           "save it again as UTF-8",
                                           encoding)});
      }
    }
    saved = decoded;
    result_.text.reserve(saved.size() + 1);
    while (!saved.empty()) {
      std::size_t plain = 0;
      for (; plain < saved.size() && is_plain_byte(saved[plain]); ++plain) {
        if (saved[plain] == '\n') ++line_;
      }
      result_.text += saved.substr(0, plain);
      saved.remove_prefix(plain);
      if (!saved.empty()) saved.remove_prefix(mend(saved));
    }
    if (!result_.text.empty() && result_.text.back() != '\n') {
      note("no final newline");
      result_.text += '\n';
    }
    return std::move(result_);
  }

 private:
  void note(std::string_view quirk) { note_quirk(result_.quirks, line_, quirk); }

  /// Deals with the character that `rest` starts with, and tells how many bytes that took.
  std::size_t mend(std::string_view rest) {
    if (rest.starts_with("\r\n") || rest.starts_with("\r\r\n")) {
      note("a Windows line end (CRLF)");
      return 1;
    }
    if (rest == "\x1A") {
      note("a Ctrl-Z at the end of the file");
      return 1;
    }
    std::string_view after = rest;
    const std::optional<char32_t> code = take_character(after);
    const std::string_view bytes = rest.substr(0, rest.size() - after.size());
    if (code) {
      mend_character(*code, bytes);
    } else {
      note("a byte that is not UTF-8");
      result_.text += bytes;
    }
    return bytes.size();
  }

  void mend_character(char32_t code, std::string_view bytes) {
    std::string& text = result_.text;
    if (code == '\r' || code == 0x2028 || code == 0x2029) {
      note(code == '\r' ? "a line that ends in CR alone" : "a Unicode line separator");
      text += '\n';
      ++line_;
    } else if (code == 0xA0 || code == 0x2007 || code == 0x202F) {
      note("a non-breaking space");
      text += ' ';
    } else if (code == '\f' || code == '\v' || code == 0x3000 ||
               (0x2000 <= code && code <= 0x200A)) {
      note("an unusual kind of space");
      text += ' ';
    } else if (code == 0x200B || code == 0x200E || code == 0x2060 || code == 0xFEFF) {
      note("an invisible character");
    } else if (code == 0x2212) {
      note("a typographic minus sign");
      text += '-';
    } else if (code < ' ' || code == 0x7F) {
      throw IllegalInput(
          {line_, fmt::format("the file is binary, or UTF-16 with no byte order "
                              "mark (it has the byte 0x{:02x}); save it as UTF-8 text",
                              static_cast<unsigned>(code))});
    } else {
      text += bytes;
    }
  }

  TidyText result_;
  int line_ = 1;
};

}  // namespace

bool is_plain_text(std::string_view saved) {
  return (saved.empty() || saved.back() == '\n') &&
         std::all_of(saved.begin(), saved.end(), [](char byte) { return is_plain_byte(byte); });
}

TidyText tidy_text(std::string_view saved) { return Tidier().tidy(saved); }

}  // namespace gauntlet
