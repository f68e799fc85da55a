#include "runner/cli/arguments.hpp"

#include <algorithm>
#include <charconv>

#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace po = boost::program_options;

bool takes_many(const Option& option) { return option.value.ends_with("..."); }

std::vector<po::option> split_words(const std::vector<Option>& options,
                                    std::span<const std::string> words) {
  po::options_description description;
  std::vector<std::string> spellings;
  for (const Option& option : options) {
    const std::string name(option.name);
    spellings.push_back("--" + name);
    if (option.value.empty()) {
      description.add_options()(name.c_str(), "");
    } else if (takes_many(option)) {
      description.add_options()(name.c_str(), po::value<std::vector<std::string>>()->multitoken());
    } else {
      description.add_options()(name.c_str(), po::value<std::string>());
    }
  }
  // An abbreviation that works today would break scripts once another option shared its start.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    const std::vector<std::string> copy(words.begin(), words.end());
    return po::command_line_parser(copy).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name();
    throw UsageError(unknown_word("option", typed.substr(0, typed.find('=')), spellings));
  } catch (const po::error& error) {
    throw UsageError(printable_line(error.what()));
  }
}

template <typename Number>
std::optional<Number> number_in(std::string_view text, Number least, Number most) {
  Number number{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  if (error == std::errc{} && end == last && number >= least && number <= most) return number;
  return std::nullopt;
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words)
    : command_(command.name) {
  std::vector<Option> known = command.options;
  known.push_back({"json"});
  for (const po::option& parsed : split_words(known, words)) {
    if (parsed.position_key >= 0) {
      operands_.push_back(parsed.value.front());
      continue;
    }
    const auto option = std::find_if(known.begin(), known.end(), [&](const Option& candidate) {
      return candidate.name == parsed.string_key;
    });
    if (has(option->name) && !option->value.empty() && !takes_many(*option)) {
      throw UsageError(fmt::format("--{} is given twice", option->name));
    }
    for (const std::string& value : parsed.value) {
      if (value.empty() || value.starts_with("--")) {
        throw UsageError(fmt::format("--{} needs its {}", option->name, option->value));
      }
    }
    auto& values = options_[parsed.string_key];
    values.insert(values.end(), parsed.value.begin(), parsed.value.end());
  }

  const std::string usage = fmt::format("Usage: gauntlet {} {}", command.name, command.operands);
  if (operands_.size() < command.least_operands) {
    std::string hint;
    for (const Option& option : known) {
      if (!takes_many(option) || !has(option.name)) continue;
      hint = fmt::format(": --{} takes all the words after it, so put it last", option.name);
    }
    throw UsageError(
        fmt::format("too few arguments{}\n{}\nExample: {}", hint, usage, command.example));
  }
  if (operands_.size() > command.most_operands) {
    throw UsageError(fmt::format("unexpected argument '{}'\n{}",
                                 printable_line(operands_[command.most_operands]), usage));
  }
}

std::optional<std::string> Arguments::operand(std::size_t position) const {
  if (position >= operands_.size()) return std::nullopt;
  return operands_[position];
}

std::vector<std::string> Arguments::texts(std::string_view option) const {
  const auto found = options_.find(option);
  return found == options_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const std::vector<std::string> values = texts(option);
  if (values.empty()) return std::nullopt;
  return values.front();
}

std::optional<std::uint64_t> Arguments::integer(std::string_view option, std::uint64_t least,
                                                std::uint64_t most) const {
  const auto typed = text(option);
  if (!typed) return std::nullopt;
  if (const auto number = number_in(*typed, least, most)) return number;
  throw UsageError(fmt::format("--{} is '{}', but must be a whole number from {} to {}", option,
                               printable_line(*typed), least, most));
}

std::optional<double> Arguments::decimal(std::string_view option, double least, double most) const {
  const auto typed = text(option);
  if (!typed) return std::nullopt;
  if (const auto number = number_in(*typed, least, most)) return number;
  throw UsageError(fmt::format("--{} is '{}', but must be a number from {} to {}", option,
                               printable_line(*typed), least, most));
}

std::optional<std::size_t> Arguments::choice(std::string_view option,
                                             const std::vector<std::string>& choices) const {
  const auto typed = text(option);
  if (!typed) return std::nullopt;
  const auto found = std::find(choices.begin(), choices.end(), *typed);
  if (found == choices.end()) {
    throw UsageError(unknown_word(fmt::format("--{}", option), *typed, choices));
  }
  return found - choices.begin();
}

std::string Arguments::command_line(const std::vector<std::string_view>& left_out) const {
  std::string line = fmt::format("gauntlet {}", command_);
  for (const std::string& operand : operands_) {
    line += " " + shell_word(operand.starts_with('-') ? "./" + operand : operand);
  }
  for (const auto& [option, values] : options_) {
    if (std::find(left_out.begin(), left_out.end(), option) != left_out.end()) continue;
    line += " --" + option;
    for (const std::string& value : values) line += " " + shell_word(value);
  }
  return line;
}

}  // namespace gauntlet
