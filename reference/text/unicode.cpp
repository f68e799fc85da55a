#include "reference/text/unicode.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include <fmt/format.h>

namespace gauntlet {
namespace {

/// How much of `bytes` a character or a mark can take up.
std::int32_t leading_bytes(std::string_view bytes) {
  return static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), 4));
}

}  // namespace

std::string marked_encoding(std::string_view saved) {
  UErrorCode status = U_ZERO_ERROR;
  const char* name =
      ucnv_detectUnicodeSignature(saved.data(), leading_bytes(saved), nullptr, &status);
  // The mark of UTF-7, "+/v8", is ordinary text.
  return name == nullptr || saved.starts_with('+') ? "" : name;
}

std::string decode_text(std::string_view saved, const std::string& stated) {
  const std::string marked = marked_encoding(saved);
  const std::string& encoding = marked.empty() ? stated : marked;
  if (encoding.empty()) return std::string(saved);
  // To ICU this name is IBM's code page, which lacks the syllables that Windows added.
  const bool is_korean_windows = ucnv_compareNames(encoding.c_str(), "CP949") == 0;
  const icu::UnicodeString units(saved.data(), static_cast<std::int32_t>(saved.size()),
                                 is_korean_windows ? "windows-949" : encoding.c_str());
  if (units.isBogus() != 0) throw std::invalid_argument("no encoding is named " + encoding);
  std::string text;
  return units.tempSubString(marked.empty() ? 0 : 1).toUTF8String(text);
}

std::string encode_like(std::string_view saved, std::string_view text) {
  const std::string encoding = marked_encoding(saved);
  if (encoding.empty()) return std::string(text);
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(text).insert(0, u'\uFEFF');
  std::string bytes(units.extract(0, units.length(), nullptr, 0, encoding.c_str()), '\0');
  units.extract(0, units.length(), bytes.data(), bytes.size(), encoding.c_str());
  return bytes;
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!take_character(bytes)) return false;
  }
  return true;
}

std::string composed(std::string_view utf8) {
  UErrorCode status = U_ZERO_ERROR;
  std::string text;
  icu::StringByteSink<std::string> sink(&text);
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, utf8, sink, nullptr, status);
  return text;
}

std::optional<char32_t> take_character(std::string_view& bytes) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const std::int32_t length = leading_bytes(bytes);
  std::int32_t taken = 0;
  UChar32 code = 0;
  U8_NEXT(start, taken, length, code);
  bytes.remove_prefix(code < 0 ? 1 : taken);
  return code < 0 ? std::nullopt : std::optional<char32_t>(code);
}

std::size_t display_width(std::string_view text) {
  constexpr std::uint32_t unspaced = U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK | U_GC_CC_MASK;
  std::size_t columns = 0;
  while (!text.empty()) {
    const auto code = static_cast<UChar32>(take_character(text).value_or('?'));
    const int jamo = u_getIntPropertyValue(code, UCHAR_HANGUL_SYLLABLE_TYPE);
    const bool ends_a_syllable = jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO;
    if ((U_GET_GC_MASK(code) & unspaced) != 0 || ends_a_syllable) continue;
    const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    columns += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

std::optional<std::string> name_if_obscure(char32_t character) {
  const auto code = static_cast<UChar32>(character);
  const bool is_unseen = u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
  if (code < 0x80 || (u_isalpha(code) != 0 && !is_unseen)) return std::nullopt;
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(code, U_EXTENDED_CHAR_NAME, name.data(), name.size() - 1, &status);
  return fmt::format("U+{:04X} {}", code, name.data());
}

}  // namespace gauntlet
