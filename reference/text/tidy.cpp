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

/// Whether a file is little-endian UTF-16, or nothing if it is not UTF-16. With no byte order
/// mark, two ASCII characters at the start give it away.
std::optional<bool> utf16_order(std::string_view saved) {
  if (saved.starts_with("\xFF\xFE")) return true;
  if (saved.starts_with("\xFE\xFF")) return false;
  for (const std::size_t low : {0, 1}) {
    const auto is_ascii_unit = [&](std::size_t at) {
      const char byte = saved[at + low];
      return saved[at + 1 - low] == '\0' && (is_plain_byte(byte) || byte == '\r');
    };
    if (saved.size() >= 4 && is_ascii_unit(0) && is_ascii_unit(2)) return low == 0;
  }
  return std::nullopt;
}

class Tidier {
 public:
  TidyText tidy(std::string_view saved) && {
    std::optional<std::string> converted;
    if (const auto little_endian = utf16_order(saved)) {
      converted = utf16_to_utf8(saved, *little_endian);
      if (!converted) {
        throw IllegalInput({0,
                            "the file starts as UTF-16 but is damaged or cut short; save it "
                            "again as UTF-8"});
      }
      note("UTF-16 encoding instead of UTF-8");
      saved = *converted;
    }
    if (saved.starts_with("\xEF\xBB\xBF")) {
      note("a byte order mark (BOM)");
      saved.remove_prefix(3);
    }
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
    const std::optional<Decoded> decoded = decode_utf8(rest);
    if (!decoded) note("a byte that is not UTF-8, read as Latin-1");
    mend_character(decoded ? decoded->code : static_cast<unsigned char>(rest.front()));
    return decoded ? decoded->bytes : 1;
  }

  void mend_character(char32_t code) {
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
      throw IllegalInput({line_, fmt::format("the file is binary, not text (it has the byte "
                                             "0x{:02x}); give a plain text file",
                                             static_cast<unsigned>(code))});
    } else {
      append_utf8(text, code);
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
