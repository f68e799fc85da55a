#include "runner/cli/parser.hpp"

#include <algorithm>
#include <cmath>

#include <boost/program_options/parsers.hpp>
#include <boost/program_options/variables_map.hpp>
#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace po = boost::program_options;

template <typename Value>
const po::value_semantic* typed_value(const Parser::Take<Value>& take) {
  if constexpr (std::is_same_v<Value, bool>) {
    return po::bool_switch()->notifier(take);
  } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
    return po::value<Value>()->multitoken()->composing()->notifier(take);
  } else {
    return po::value<Value>()->notifier(take);
  }
}

}  // namespace

void Parser::flag(const Option& option, bool& target, bool to) {
  bindings_.push_back({option, "", Take<bool>([&target, to](bool set) {
                         if (set) target = to;
                       })});
}

void Parser::texts(const Option& option, std::vector<std::string>& target) {
  bindings_.push_back(
      {option, "", Take<std::vector<std::string>>([&target](const auto& all) { target = all; })});
}

void Parser::seconds(const Option& option, std::optional<std::chrono::milliseconds>& target,
                     double most) {
  on_decimal(option, 0.001, most, [&target](double seconds) {
    target = std::chrono::milliseconds(std::llround(seconds * 1000));
  });
}

void Parser::on_text(const Option& option, const Take<std::string>& take) {
  bindings_.push_back({option, "", take});
}

void Parser::on_whole(const Option& option, std::uint64_t least, std::uint64_t most,
                      const Take<std::uint64_t>& take) {
  const Take<std::uint64_t> checked = [=, this, name = option.name](std::uint64_t number) {
    // The library reads -1 as the largest number.
    const bool negative = given_.find(name)->second.front().starts_with('-');
    if (negative || number < least || number > most) refuse_value(name);
    take(number);
  };
  bindings_.push_back({option, fmt::format("a whole number from {} to {}", least, most), checked});
}

void Parser::on_decimal(const Option& option, double least, double most, const Take<double>& take) {
  const Take<double> checked = [=, this, name = option.name](double number) {
    if (std::isnan(number) || number < least || number > most) refuse_value(name);
    take(number);
  };
  bindings_.push_back({option, fmt::format("a number from {} to {}", least, most), checked});
}

void Parser::on_choice(const Option& option, const Take<std::size_t>& take) {
  on_text(option, [=](const std::string& typed) {
    const auto found = std::ranges::find(option.choices, typed);
    if (found == option.choices.end()) {
      throw UsageError(unknown_word(fmt::format("--{}", option.name), typed, option.choices));
    }
    take(found - option.choices.begin());
  });
}

std::vector<Option> Parser::list() const {
  std::vector<Option> options;
  options.reserve(bindings_.size());
  for (const Binding& binding : bindings_) options.push_back(binding.option);
  return options;
}

std::vector<std::string> Parser::parse(std::span<const std::string> words) {
  po::options_description description;
  std::vector<std::string> spellings;
  for (const Binding& binding : bindings_) {
    const std::string name(binding.option.name);
    description.add_options()(
        name.c_str(), std::visit([](const auto& take) { return typed_value(take); }, binding.take));
    spellings.push_back("--" + name);
  }
  // An abbreviation that works today would break scripts once another option shared its start.
  const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    po::parsed_options parsed = po::command_line_parser({words.begin(), words.end()})
                                    .options(description)
                                    .style(style)
                                    .run();
    for (po::option& word : parsed.options) {
      if (word.position_key >= 0) {
        operands_.push_back(word.value.front());
        continue;
      }
      const Option& option = binding_named(word.string_key).option;
      // A repeated flag does no harm, and the library passes over a word that has no key.
      if (option.value.empty() && given(option.name)) word.string_key.clear();
      std::vector<std::string>& values = given_[std::string(option.name)];
      for (const std::string& value : word.value) {
        if (value.empty() || value.starts_with("--")) {
          throw UsageError(fmt::format("--{} needs its {}", option.name, option.value));
        }
        values.push_back(value);
      }
    }
    po::variables_map values;
    po::store(parsed, values);
    po::notify(values);
  } catch (const po::unknown_option& error) {
    const std::string typed = error.get_option_name();
    throw UsageError(unknown_word("option", typed.substr(0, typed.find('=')), spellings));
  } catch (const po::multiple_occurrences& error) {
    throw UsageError(error.get_option_name() + " is given twice");
  } catch (const po::invalid_option_value& error) {
    refuse_value(error.get_option_name().substr(2));
  } catch (const po::error& error) {
    throw UsageError(printable_line(error.what()));
  }
  return operands_;
}

std::string Parser::as_typed(const std::vector<std::string_view>& left_out) const {
  std::string line;
  for (const std::string& operand : operands_) {
    line += " " + shell_operand(operand);
  }
  for (const auto& [name, values] : given_) {
    if (std::ranges::find(left_out, name) != left_out.end()) continue;
    line += " --" + name;
    for (const std::string& value : values) line += " " + shell_word(value);
  }
  return line;
}

const Parser::Binding& Parser::binding_named(std::string_view name) const {
  return *std::ranges::find(bindings_, name, [](const Binding& one) { return one.option.name; });
}

void Parser::refuse_value(std::string_view name) const {
  throw UsageError(fmt::format("--{} is '{}', but must be {}", name,
                               printable_line(given_.find(name)->second.front()),
                               binding_named(name).expected));
}

}  // namespace gauntlet
