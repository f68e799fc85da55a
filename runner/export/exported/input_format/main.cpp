// An input validator: it exits with 42 if standard input is the clean form of an input that fits
// the format file named as its argument, and with 43 if it is not.
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "reference/format/document.hpp"

namespace {

std::string all_of(const std::istream& stream) {
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

}  // namespace

int main(int count, char** words) {
  if (count < 2) return 1;
  std::ios::sync_with_stdio(false);
  const gauntlet::FormatPtr format = gauntlet::parse_format(all_of(std::ifstream(words[1])));
  const std::string input = all_of(std::cin);
  try {
    const gauntlet::Reading reading = gauntlet::read_saved(format, input);
    if (to_text(reading.document) == input) return 42;
    std::cerr << (reading.quirks.empty() ? "the input is not in its clean form"
                                         : describe(reading.quirks.front()));
  } catch (const gauntlet::IllegalInput& error) {
    std::cerr << error.what();
  }
  std::cerr << '\n';
  return 43;
}
