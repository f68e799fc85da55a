#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::infer {

/// A sample that a statement prints.
struct PrintedSample {
  std::string input;
  std::optional<std::string> answer;
};

/// The parts of a statement, as plain text in which LaTeX is left as it stands.
struct Page {
  std::string story;   ///< What comes before any heading that is known.
  std::string input;   ///< Under "Input". Without such a heading, it is the story.
  std::string limits;  ///< Under "Constraints".
  std::string whole;
  std::vector<PrintedSample> samples;
};

/// Reads pasted text, LaTeX or a saved web page, with headings in English or Korean.
Page read_page(std::string_view statement);

/// `text` with each first string of a pair replaced by the second, the earlier pair first.
std::string rewritten(std::string_view text,
                      const std::vector<std::pair<std::string_view, std::string_view>>& pairs);

std::string lower_case(std::string_view text);

}  // namespace gauntlet::infer
