#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace gauntlet {

struct Option {
  std::string_view name;   ///< Without its dashes.
  std::string_view value;  ///< "SECONDS"; "FILE..." for one or more; empty for a flag.
  std::string_view help;
  std::vector<std::string> choices;  ///< The values that it takes, where they are few.
};

/// A command's options, each bound to the place where its value goes.
class Parser {
 public:
  template <typename Value>
  using Take = std::function<void(const Value&)>;

  /// Sets `target` to `to`.
  void flag(const Option& option, bool& target, bool to = true);
  void texts(const Option& option, std::vector<std::string>& target);
  void seconds(const Option& option, std::optional<std::chrono::milliseconds>& target, double most);

  void on_text(const Option& option, const Take<std::string>& take);
  void on_whole(const Option& option, std::uint64_t least, std::uint64_t most,
                const Take<std::uint64_t>& take);
  void on_decimal(const Option& option, double least, double most, const Take<double>& take);
  /// Takes the place of the value among the option's choices.
  void on_choice(const Option& option, const Take<std::size_t>& take);

  void text(const Option& option, auto& target) {
    on_text(option, [&target](const std::string& text) { target = text; });
  }
  void whole(const Option& option, auto& target, std::uint64_t least, std::uint64_t most) {
    on_whole(option, least, most, [&target](std::uint64_t number) { target = number; });
  }

  std::vector<Option> list() const;

  /// Fills in the targets, and returns the operands. Whatever is wrong is a UsageError.
  std::vector<std::string> parse(std::span<const std::string> words);

  bool given(std::string_view name) const { return given_.contains(name); }
  /// The operands and options that were given, less those in `left_out`, as words for a shell.
  std::string as_typed(const std::vector<std::string_view>& left_out) const;

 private:
  struct Binding {
    Option option;
    std::string expected;  ///< "a number from 0 to 1".
    std::variant<Take<bool>, Take<std::string>, Take<std::vector<std::string>>, Take<std::uint64_t>,
                 Take<double>>
        take;
  };

  const Binding& binding_named(std::string_view name) const;
  [[noreturn]] void refuse_value(std::string_view name) const;

  std::vector<Binding> bindings_;
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>, std::less<>> given_;
};

}  // namespace gauntlet
