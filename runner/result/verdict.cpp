#include "runner/result/verdict.hpp"

#include <array>

namespace gauntlet {
namespace {

struct VerdictWords {
  std::string_view code;
  std::string_view name;
};

// In the order of the enumeration.
constexpr std::array<VerdictWords, 9> verdict_words{{
    {"AC", "Accepted"},
    {"WA", "Wrong answer"},
    {"PE", "Presentation error"},
    {"TLE", "Time limit exceeded"},
    {"MLE", "Memory limit exceeded"},
    {"OLE", "Output limit exceeded"},
    {"RE", "Runtime error"},
    {"CE", "Compile error"},
    {"JE", "Judge error"},
}};

}  // namespace

std::string_view code_of(Verdict verdict) {
  return verdict_words.at(static_cast<std::size_t>(verdict)).code;
}

std::string_view name_of(Verdict verdict) {
  return verdict_words.at(static_cast<std::size_t>(verdict)).name;
}

bool gave_answer(Verdict verdict) {
  return verdict == Verdict::accepted || verdict == Verdict::wrong_answer ||
         verdict == Verdict::presentation_error;
}

std::optional<Verdict> verdict_with_code(std::string_view code) {
  for (std::size_t index = 0; index < verdict_words.size(); ++index) {
    if (verdict_words[index].code == code) return static_cast<Verdict>(index);
  }
  return std::nullopt;
}

}  // namespace gauntlet
