// Damages formats and inputs at random. Whatever is accepted must work all the way through.
#include <algorithm>
#include <array>

#include <gtest/gtest.h>

#include "generator/plain/plain.hpp"
#include "generator/plain/testing.hpp"
#include "reference/format/fixtures/formats.hpp"
#include "reference/format/format.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

std::string damaged(std::string text, Random& random) {
  constexpr std::array pieces = {"0",
                                 "1",
                                 "-1",
                                 "9",
                                 "N",
                                 "M",
                                 "u",
                                 "index",
                                 "2^63",
                                 "1e-9",
                                 "0.5",
                                 "..",
                                 ":",
                                 ",",
                                 "[",
                                 "]",
                                 "(",
                                 ")",
                                 "{",
                                 "}",
                                 "*",
                                 "-",
                                 "/",
                                 "^",
                                 "\n",
                                 "\t",
                                 "\r",
                                 " ",
                                 "#",
                                 "\\",
                                 "\xFF",
                                 "\xC2\xA0",
                                 "\x01",
                                 " distinct",
                                 " sorted",
                                 "\"",
                                 "\" \"",
                                 "1..3",
                                 " where N > 2",
                                 " sep \"\"",
                                 " once {1}",
                                 " symmetric",
                                 " sum >= 3",
                                 "one of:\n ",
                                 " sum <= 3",
                                 "repeat 2:\n ",
                                 "max(N, 3)",
                                 "-9223372036854775808",
                                 "\xFF\xFE"};
  for (int edits = random.between(1, 3); edits > 0; --edits) {
    const std::size_t at = random.between<std::size_t>(0, text.size());
    const std::size_t length = random.between<std::size_t>(0, 3);
    const std::string_view donor = random.pick(fixtures::all);
    const std::size_t from = random.between<std::size_t>(0, donor.size());
    const int kind = random.between(0, 5);
    text.replace(at, length,
                 kind == 0   ? ""
                 : kind == 1 ? donor.substr(from, 12)
                             : random.pick(pieces));
  }
  return text;
}

bool is_safe_line(std::string_view message) { return printable_line(message, 10'000) == message; }

/// Whether it is small enough to try thousands like it.
bool is_quick(const Format& format) {
  return std::all_of(format.sequences.begin(), format.sequences.end(),
                     [](const Sequence& sequence) { return sequence.most_items <= 5000; });
}

TEST(Fuzz, AFormatIsRefusedAtAPlaceOrCanBeGeneratedReadAndShrunk) {
  Random random(1);
  int worked = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = damaged(std::string(random.pick(fixtures::all)), random);
    SCOPED_TRACE(printable(text));
    try {
      const FormatPtr format = parse_format(text);
      if (!is_quick(*format)) continue;
      const Document document = mutated(random_document(format, random, 15), random);
      const std::string input = to_text(document);
      ASSERT_EQ(read_document(format, input), document) << input;
      const auto is_legal_and_long = [&](const std::string& candidate) {
        EXPECT_EQ(validate_input(format, {}, candidate).clean, candidate);
        return 2 * candidate.size() > input.size();
      };
      if (++worked % 4 == 0)
        plain_generator(format, {}).shrink(input, is_legal_and_long, {.runs = 40});
    } catch (const FormatError& error) {
      ASSERT_TRUE(error.line() >= 1 && error.column() >= 1 && is_safe_line(error.what()));
    } catch (const NoLegalInput& error) {
      ASSERT_TRUE(is_safe_line(error.what()));
    }
  }
  EXPECT_GT(worked, 500);
}

TEST(Fuzz, AnInputIsRefusedWithASafeMessageOrHasOneCleanForm) {
  Random random(2);
  int accepted = 0;
  for (const std::string_view text : fixtures::all) {
    const FormatPtr format = parse_format(text);
    for (int round = 0; round < 1000; ++round) {
      const std::string input = damaged(to_text(random_document(format, random, 12)), random);
      const Validation first = validate_input(format, {}, input);
      if (first.violation) {
        ASSERT_TRUE(is_safe_line(first.violation->message)) << printable(input);
        continue;
      }
      ++accepted;
      ASSERT_EQ(first.quirks.empty(), first.clean == input) << text << printable(input);
      ASSERT_EQ(validate_input(format, {}, first.clean).clean, first.clean) << printable(input);
    }
  }
  EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace gauntlet
