#include <algorithm>

#include <fmt/format.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* ruby_rows = R"(
ruby:
  package: ruby
  extensions: [.rb]
  compile: ruby -W0 -c {main}
  run: ruby -W0 {main}
  environment: RUBY_THREAD_VM_STACK_SIZE={stack_kib}000
  readable: /var/lib/gems
  time: {factor: 2, extra_seconds: 1}
  memory: {extra_mib: 512}
  example: puts "ok"
)";

Outline outline_ruby(const Code& code) {
  Outline outline{.can_start = true};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (!code.has(at, "require_relative")) continue;
    const std::string name(code[code.has(at + 1, "(") ? at + 2 : at + 1].content());
    outline.uses.push_back(name.ends_with(".rb") ? name : name + ".rb");
  }
  return outline;
}

/// `a.rb:3:in 'f': what went wrong (ItsClass)`, and then the callers.
std::optional<Fault> ruby_fault(const Run& run) {
  const auto lines = report_lines(run);
  const auto raised = std::ranges::find_if(
      lines, [](std::string_view line) { return mentions(line, ":in ") && mentions(line, "': "); });
  if (ended_well(run) || raised == lines.end()) return std::nullopt;
  const std::string_view said = text_after(*raised, "': ");
  const std::size_t kind = said.ends_with(')') ? said.rfind(" (") : std::string_view::npos;
  Fault fault{.what = fmt::format("raises {}", said), .whole_paths = true};
  if (kind < said.size()) {
    fault.what =
        fmt::format("raises {}: {}", text_after(said.substr(kind), "(", ")"), said.substr(0, kind));
  }
  add_place(fault, *raised);
  add_stack(fault, {raised, lines.end()}, "\tfrom ", "");
  return fault;
}

}  // namespace

const Dialect& ruby_dialect() {
  static const Dialect dialect{.name = "ruby",
                               .rows = ruby_rows,
                               .syntax = {.line_comment = "#",
                                          .comment_start = "=begin",
                                          .comment_end = "\n=end",
                                          .single_quoted_text = true,
                                          .patterns = true,
                                          .operators = "** .. => =~ ||= &&="},
                               .where = {{{"-e", "puts RbConfig.ruby"}}},
                               .search_variables = {"RUBYLIB"},
                               .outline = outline_ruby,
                               .read_fault = ruby_fault};
  return dialect;
}

}  // namespace gauntlet
