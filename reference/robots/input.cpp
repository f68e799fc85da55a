#include "reference/columns.hpp"
#include "reference/embedded.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {

const FormatPtr& format() {
  static const FormatPtr parsed =
      parse_format(content_of(builtin_formats(), "robots/input.format"));
  return parsed;
}

Input from_document(const Document& document) {
  Input input{static_cast<int>(document["A"][0]), static_cast<int>(document["B"][0])};
  const Column& xs = document["x"];
  const Column& ys = document["y"];
  const Column& headings = document["heading"];
  for (std::size_t i = 0; i < xs.size(); ++i) {
    input.robots.push_back(
        {static_cast<int>(xs[i]), static_cast<int>(ys[i]), static_cast<Heading>(headings[i])});
  }
  const Column& numbers = document["robot"];
  const Column& actions = document["action"];
  const Column& times = document["times"];
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    input.commands.push_back({static_cast<int>(numbers[i]), static_cast<Action>(actions[i]),
                              static_cast<int>(times[i])});
  }
  return input;
}

Document to_document(const Input& input) {
  Document document(format());
  document["A"] = {input.width};
  document["B"] = {input.height};
  document["N"] = {std::ssize(input.robots)};
  document["M"] = {std::ssize(input.commands)};
  document["x"] = column_of(input.robots, &Robot::x);
  document["y"] = column_of(input.robots, &Robot::y);
  document["heading"] = column_of(input.robots, &Robot::heading);
  document["robot"] = column_of(input.commands, &Command::robot);
  document["action"] = column_of(input.commands, &Command::action);
  document["times"] = column_of(input.commands, &Command::times);
  return document;
}

Input parse(std::string_view text) { return from_document(read_document(format(), text)); }

std::string to_text(const Input& input) { return gauntlet::to_text(to_document(input)); }

}  // namespace gauntlet::robots
