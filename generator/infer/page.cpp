#include "generator/infer/page.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "reference/text/text.hpp"

namespace gauntlet::infer {
namespace {

bool is_web_page(const std::string& lowered) {
  const auto has = [&](const char* tag) { return lowered.find(tag) != std::string::npos; };
  return std::ranges::any_of(
      std::array{"</p>", "</div>", "</li>", "</body>", "</sup>", "</pre>", "<br"}, has);
}

/// A browser saves each formula as it was drawn, beside its source. Only the source is wanted.
bool is_hidden(std::string_view name, std::string_view tag) {
  static const std::set<std::string_view> hidden{"style", "head", "mjx-math", "mi",     "mn",
                                                 "mo",    "svg",  "mtext",    "button", "nav"};
  const auto has = [&](const char* part) { return tag.find(part) != std::string_view::npos; };
  return hidden.contains(name) || (name == "script" && !has("math/tex")) ||
         has("class=\"mathjax") || has("katex-html") || has("btn-copy") || has("output-copier");
}

std::string_view stand_in_for(std::string_view name, bool closes) {
  static const std::set<std::string_view> blocks{"p",  "div", "li", "br", "pre", "tr", "section",
                                                 "h1", "h2",  "h3", "h4", "h5",  "ul", "td"};
  if (name == "sup") return closes ? "}" : "^{";
  if (name == "sub") return closes ? "}" : "_{";
  if (name == "var" || name == "script") return "$";
  return blocks.contains(name) && !(name == "div" && !closes) ? "\n" : "";
}

std::string without_markup(std::string_view page, std::string_view lowered) {
  std::string text;
  std::string_view skipped;
  int depth = 0;
  for (std::size_t at = 0; at < page.size(); ++at) {
    const std::string_view rest = lowered.substr(at);
    const bool closes = rest.starts_with("</");
    if (rest[0] != '<' || rest.size() < 2 ||
        !(closes || rest[1] == '!' || std::isalpha(static_cast<unsigned char>(rest[1])) != 0) ||
        (skipped == "script" && depth > 0 && !rest.starts_with("</script"))) {
      if (depth == 0) text += page[at];
      continue;
    }
    const std::string_view tag = rest.substr(0, rest.find('>'));
    std::string_view name = tag.substr(closes ? 2 : 1);
    name = name.substr(0, name.find_first_of(" \t\n/"));
    at += tag.size();
    if (depth > 0) {
      if (name == skipped) depth += closes ? -1 : 1;
    } else if (!closes && !tag.ends_with('/') && is_hidden(name, tag)) {
      skipped = name;
      depth = 1;
    } else {
      text += stand_in_for(name, closes);
    }
  }
  return rewritten(text, {{"&lt;", "<"},     {"&gt;", ">"},     {"&le;", "≤"},    {"&ge;", "≥"},
                          {"&leq;", "≤"},    {"&ne;", "≠"},     {"&nbsp;", " "},  {"&thinsp;", " "},
                          {"&times;", "×"},  {"&middot;", "·"}, {"&minus;", "-"}, {"&ndash;", "-"},
                          {"&hellip;", "…"}, {"&quot;", "\""},  {"&#39;", "'"},   {"&#8804;", "≤"},
                          {"&#x2264;", "≤"}, {"&#60;", "<"},    {"&#160;", " "},  {"&amp;", "&"}});
}

enum class Heading : std::uint8_t {
  none,
  input,
  output,
  limits,
  examples,
  sample_input,
  sample_output,
  other
};

Heading heading_of(std::string_view line) {
  using enum Heading;
  static const std::map<std::string, Heading, std::less<>> known{{"input", input},
                                                                 {"inputformat", input},
                                                                 {"inputspecification", input},
                                                                 {"inputfile", input},
                                                                 {"입력", input},
                                                                 {"입력형식", input},
                                                                 {"output", output},
                                                                 {"outputformat", output},
                                                                 {"outputspecification", output},
                                                                 {"outputfile", output},
                                                                 {"출력", output},
                                                                 {"출력형식", output},
                                                                 {"constraints", limits},
                                                                 {"limits", limits},
                                                                 {"제한", limits},
                                                                 {"제약조건", limits},
                                                                 {"제한사항", limits},
                                                                 {"example", examples},
                                                                 {"examples", examples},
                                                                 {"sample", examples},
                                                                 {"samples", examples},
                                                                 {"sampleinput", sample_input},
                                                                 {"exampleinput", sample_input},
                                                                 {"예제입력", sample_input},
                                                                 {"sampleoutput", sample_output},
                                                                 {"exampleoutput", sample_output},
                                                                 {"예제출력", sample_output},
                                                                 {"note", other},
                                                                 {"notes", other},
                                                                 {"explanation", other},
                                                                 {"scoring", other},
                                                                 {"subtasks", other},
                                                                 {"힌트", other},
                                                                 {"노트", other},
                                                                 {"서브태스크", other},
                                                                 {"출처", other}};
  if (line.size() > 60) return none;
  std::string key = rewritten(
      lower_case(line), {{"copy", ""}, {"복사", ""}, {"\\section", ""}, {"\\subsection", ""}});
  std::erase_if(key, [](unsigned char byte) { return byte < 0x80 && std::isalpha(byte) == 0; });
  const auto found = known.find(key);
  return found == known.end() ? none : found->second;
}

/// Without the blank lines around it. Prose after a blank line explains it, and is no part of it.
std::string sample_text(std::string_view text, bool ends_at_blank) {
  text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
  if (ends_at_blank) text = text.substr(0, text.find("\n\n"));
  text = text.substr(0, text.find_last_not_of(" \n") + 1);
  return text.empty() ? "" : std::string(text) + '\n';
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter += 'A' <= letter && letter <= 'Z' ? 'a' - 'A' : 0;
  return lowered;
}

std::string rewritten(std::string_view text,
                      const std::vector<std::pair<std::string_view, std::string_view>>& pairs) {
  std::string result;
  while (!text.empty()) {
    const auto pair = std::ranges::find_if(pairs, [&](const auto& one) {
      return one.first[0] == text[0] && text.starts_with(one.first);
    });
    result += pair == pairs.end() ? text.substr(0, 1) : pair->second;
    text.remove_prefix(pair == pairs.end() ? 1 : pair->first.size());
  }
  return result;
}

Page read_page(std::string_view statement) {
  const std::string lowered = lower_case(statement);
  const std::string text =
      is_web_page(lowered) ? without_markup(statement, lowered) : std::string(statement);
  Page page{.whole = text};
  std::string ignored;
  std::string* part = &page.story;
  bool has_examples = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    Heading heading = heading_of(line);
    if (has_examples && heading == Heading::input) heading = Heading::sample_input;
    if (has_examples && heading == Heading::output) heading = Heading::sample_output;
    has_examples |= heading == Heading::examples;
    if (heading == Heading::none) {
      const bool is_button = line == "Copy" || line.starts_with("```");
      if (!is_button) (*part += line) += '\n';
    } else if (heading == Heading::sample_input) {
      part = &page.samples.emplace_back().input;
    } else if (heading == Heading::sample_output && !page.samples.empty()) {
      part = &page.samples.back().answer.emplace();
    } else {
      part = heading == Heading::input    ? &page.input
             : heading == Heading::limits ? &page.limits
                                          : &ignored;
    }
  }
  for (PrintedSample& sample : page.samples) {
    sample.input = sample_text(sample.input, false);
    if (sample.answer) sample.answer = sample_text(*sample.answer, true);
  }
  std::erase_if(page.samples, [](const PrintedSample& sample) { return sample.input.empty(); });
  if (page.input.empty()) page.input = page.story;
  return page;
}

}  // namespace gauntlet::infer
