#include "runner/classroom/sheet.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace gauntlet {

std::vector<SheetRow> read_sheet(std::string_view text, char separator) {
  std::vector<SheetRow> rows(1);
  SheetCell cell;
  bool quoted = false;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char letter = at < text.size() ? text[at] : '\n';
    if (letter == '"' && quoted && text.substr(at + 1).starts_with('"')) {
      cell.value += text[at++];
    } else if (letter == '"' &&
               (quoted || cell.value.find_first_not_of(' ') == std::string::npos)) {
      quoted = !quoted;
    } else if ((quoted && at < text.size()) ||
               (letter != separator && letter != '\n' && letter != '\r')) {
      cell.value += letter;
    } else {
      boost::replace_all(cell.value, "\u00A0", " ");
      boost::trim(cell.value);
      cell.end = at;
      rows.back().push_back(std::move(cell));
      if (text.substr(at).starts_with("\r\n")) ++at;
      if (letter != separator && at < text.size()) rows.emplace_back();
      cell = {.begin = at + 1};
    }
  }
  return rows;
}

}  // namespace gauntlet
