#include "runner/result/answers.hpp"

#include "runner/result/codec.hpp"

namespace gauntlet {

std::string to_json(std::string_view command, const Answer& answer) {
  return std::visit(
      [&](const auto& value) {
        std::optional<std::string> problem;
        if constexpr (requires { value.problem; }) problem = value.problem;
        return json_document(command, problem, value);
      },
      answer);
}

}  // namespace gauntlet
