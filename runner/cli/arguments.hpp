#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reference/text/phrases.hpp"
#include "runner/cli/command.hpp"

namespace gauntlet {

/// The words that follow a command's name. Whatever is wrong with them is a UsageError.
class Arguments {
 public:
  Arguments(const Command& command, std::span<const std::string> words);

  std::string_view command() const { return command_; }
  const std::vector<std::string>& operands() const { return operands_; }
  std::optional<std::string> operand(std::size_t position) const;

  bool has(std::string_view option) const { return options_.contains(option); }
  std::optional<std::string> text(std::string_view option) const;
  std::vector<std::string> texts(std::string_view option) const;
  std::optional<std::uint64_t> integer(std::string_view option, std::uint64_t least,
                                       std::uint64_t most) const;
  std::optional<double> decimal(std::string_view option, double least, double most) const;
  /// The place of the option's value among `choices`.
  std::optional<std::size_t> choice(std::string_view option,
                                    const std::vector<std::string>& choices) const;

  /// The call as a shell command, without the options in `left_out`.
  std::string command_line(const std::vector<std::string_view>& left_out) const;

 private:
  std::string_view command_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>, std::less<>> options_;
};

}  // namespace gauntlet
