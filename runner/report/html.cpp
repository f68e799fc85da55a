#include "runner/report/html.hpp"

#include <fmt/format.h>

#include "reference/embedded.hpp"
#include "runner/report/page_data.hpp"
#include "runner/report/seal.hpp"

namespace gauntlet {

EmbeddedFiles page_files();

namespace {

/// Replaces each `<!-- include NAME -->` in page.html with the element that holds that file.
std::string page_around(const std::string& data) {
  constexpr std::string_view opening = "<!-- include ";
  constexpr std::string_view closing = " -->";
  std::string_view rest = content_of(page_files(), "page.html");
  std::string page;
  for (std::size_t at = rest.find(opening); at != std::string_view::npos; at = rest.find(opening)) {
    page += rest.substr(0, at);
    rest.remove_prefix(at + opening.size());
    const std::string_view name = rest.substr(0, rest.find(closing));
    rest.remove_prefix(name.size() + closing.size());
    if (name == "data") {
      page += fmt::format(R"(<script id="data" type="application/json">{}</script>)", data);
    } else {
      page += fmt::format("<{0}>\n{1}</{0}>", name.ends_with(".css") ? "style" : "script",
                          content_of(page_files(), name));
    }
  }
  return sealed(std::move(page.append(rest).append("<!-- ")), " -->\n");
}

}  // namespace

std::string to_html(const Report& report) { return page_around(page_data(report)); }

std::string to_html(const Replay& replay) { return page_around(page_data(replay)); }

}  // namespace gauntlet
