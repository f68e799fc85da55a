#include "checker/checker.hpp"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

Validation validate_even_pair(std::string_view saved) {
  const Rule second_is_even = [](const Document& document) -> std::optional<Violation> {
    if (document["b"][0] % 2 == 0) return std::nullopt;
    return Violation{2, "b is odd"};
  };
  return validate_input(parse_format("a: 1..9\nb: 1..9\n"), second_is_even, saved);
}

TEST(ValidateInput, GivesTheCleanTextAndWhatWasForgiven) {
  const Validation validation = validate_even_pair("1 \r\n2\r\n");
  EXPECT_FALSE(validation.violation);
  EXPECT_EQ(validation.clean, "1\n2\n");
  EXPECT_EQ(validation.quirks.size(), 2);
}

TEST(ValidateInput, AsksTheRuleOnlyAboutWhatFitsTheFormat) {
  EXPECT_EQ(describe(validate_even_pair("1\n11\n").violation.value()),
            "line 2: b is 11, but must be in 1..9");
}

TEST(ValidateInput, PlacesABrokenRuleInTheFileAsItWasSaved) {
  const Validation validation = validate_even_pair("\n1\n\n\n3\n\n");
  EXPECT_EQ(describe(validation.violation.value()), "line 5: b is odd");
  EXPECT_EQ(validation.clean, "");
}

}  // namespace
}  // namespace gauntlet
