#include "runner/toolchain/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Nothing if `bytes` are not valid in that encoding.
std::optional<std::string> converted_from(const char* encoding, std::string_view bytes) {
  iconv_t opened = ::iconv_open("UTF-8", encoding);
  if (opened == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);

  constexpr std::size_t most_growth = 3;
  std::string text(bytes.size() * most_growth, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  if (::iconv(opened, &from, &left, &to, &room) == static_cast<std::size_t>(-1)) {
    return std::nullopt;
  }
  text.resize(text.size() - room);
  return text;
}

/// By its byte order mark, or else by the zero half of its first character.
const char* utf16_kind(std::string_view bytes) {
  if (bytes.size() < 2) return nullptr;
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return "UTF-16BE";
  return nullptr;
}

/// For a file that was pasted together from several encodings.
std::string decode_each_line(std::string_view bytes) {
  std::string text;
  for (const std::string_view line : lines_of(bytes)) {
    auto decoded = converted_from("UTF-8", line);
    if (!decoded) decoded = converted_from("CP949", line);
    if (!decoded) decoded = converted_from("ISO-8859-1", line);
    text.append(decoded.value_or(std::string(line))).push_back('\n');
  }
  return text;
}

std::string as_utf8(std::string_view bytes) {
  if (const char* kind = utf16_kind(bytes)) {
    if (auto text = converted_from(kind, bytes)) return *std::move(text);
  }
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  if (std::all_of(bytes.begin(), bytes.end(), [](unsigned char c) { return c < 0x80; })) {
    return std::string(bytes);
  }
  for (const char* encoding : {"UTF-8", "CP949"}) {
    if (auto text = converted_from(encoding, bytes)) return *std::move(text);
  }
  return decode_each_line(bytes);
}

}  // namespace

std::string decode_source(std::string_view saved) {
  std::string text = as_utf8(saved);
  if (text.starts_with(utf8_mark)) text.erase(0, utf8_mark.size());
  return replaced(text, "\r\n", "\n");
}

std::string without_coding_comment(std::string source) {
  // PEP 263: only a comment on one of the first two lines counts.
  std::size_t start = 0;
  for (int line = 0; line < 2 && start < source.size(); ++line) {
    const std::size_t end = std::min(source.find('\n', start), source.size());
    const std::size_t first = source.find_first_not_of(" \t\f", start);
    if (first < end && source[first] == '#' &&
        mentions(std::string_view(source).substr(first, end - first), "coding")) {
      source.replace(first, end - first, end - first, ' ');
    }
    start = end + 1;
  }
  return source;
}

}  // namespace gauntlet
