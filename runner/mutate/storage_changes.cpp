#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "runner/mutate/change_list.hpp"

namespace gauntlet {
namespace {

/// More items than this may break a memory limit by themselves.
constexpr std::int64_t most_array_items = 20'000'000;

TextEdit edit_of(const ParsedSource& parsed, TokenSpan span, std::string text) {
  return {parsed.begin(span), parsed.end(span), std::move(text)};
}

SourceChange storage_change(const ParsedSource& parsed, std::size_t token,
                            std::vector<TextEdit> edits) {
  return {std::move(edits), Rarity::common, parsed.tokens[token].line, true};
}

std::string_view conversion_for(std::string_view type) {
  if (type == "long long") return "%lld";
  if (type == "double") return "%lf";
  return type == "float" ? "%f" : "%d";
}

/// Whether a value takes its type from a variable that is declared with one of `types`.
bool is_typed_by(const ParsedSource& parsed, TokenSpan value, const std::set<std::size_t>& types) {
  for (std::size_t at = value.first; at < value.last;) {
    const SourceVariable* variable = parsed.variable_at(at);
    if (variable && !variable->type.empty() && types.contains(variable->type.first)) return true;
    at = parsed.word(at) == "[" ? parsed.after(at) : at + 1;
  }
  return false;
}

/// Gives the declarations at `types` another type, and what `printf` and `scanf` are told of it.
SourceChange retyped(const ParsedSource& parsed, const std::vector<TokenSpan>& types,
                     std::string_view type) {
  std::vector<TextEdit> edits;
  std::set<std::size_t> firsts;
  for (const TokenSpan span : types) {
    edits.push_back(edit_of(parsed, span, std::string(type)));
    firsts.insert(span.first);
  }
  for (std::size_t at = 0; parsed.idioms.syntax.directives && at < parsed.tokens.size(); ++at) {
    if (!parsed.is(at, "printf scanf") || parsed.word(at + 1) != "(") continue;
    const std::vector<TokenSpan> arguments = parsed.split(parsed.inside(at + 1), ",");
    const std::vector<std::string_view> conversions = conversions_in(parsed.word(at + 2));
    for (std::size_t value = 0; value < conversions.size() && value + 1 < arguments.size();
         ++value) {
      const std::string_view old = conversions[value];
      const bool keeps_places = old.find('.') != std::string_view::npos;
      if (keeps_places || old == "%s" || !is_typed_by(parsed, arguments[value + 1], firsts))
        continue;
      const auto begin = static_cast<std::size_t>(old.data() - parsed.source.data());
      edits.push_back({begin, begin + old.size(), std::string(conversion_for(type))});
    }
  }
  return storage_change(parsed, types.front().first, std::move(edits));
}

/// One change for each declaration of type `from`, and one for all of them at once.
void add_retypings(const ParsedSource& parsed, std::string_view from, std::string_view to,
                   std::vector<SourceChange>& changes) {
  std::vector<TokenSpan> types;
  for (const SourceVariable& variable : parsed.variables) {
    const std::string type = parsed.text(variable.type);
    const bool counts_a_loop = parsed.word(variable.type.first - 2) == "for";
    if ((type == from || type == fmt::format("{} int", from)) && !counts_a_loop &&
        !parsed.is(variable.token, "argc argv") &&
        (types.empty() || types.back().first != variable.type.first)) {
      types.push_back(variable.type);
    }
  }
  for (const TokenSpan type : types) changes.push_back(retyped(parsed, {type}, to));
  // What a function returns must hold as much as its variables do.
  const std::size_t declarations = types.size();
  for (std::size_t at = 0; at < parsed.tokens.size(); ++at) {
    if (parsed.word(at) == from && !parsed.is(at - 1, "long unsigned") &&
        parsed.word(at + 1) != "main" && parsed.word(at + 2) == "(" &&
        parsed.word(parsed.after(at + 2)) == "{") {
      types.push_back({at, at + 1});
    }
  }
  if (declarations > 0 && types.size() > 1) changes.push_back(retyped(parsed, types, to));
}

/// Zero where the size is no plain number.
std::int64_t size_of(const ParsedSource& parsed, TokenSpan size) {
  std::int64_t value = 0;
  const std::string text = parsed.text(size);
  const bool whole = std::from_chars(text.data(), text.data() + text.size(), value).ptr ==
                     text.data() + text.size();
  return whole && value < most_array_items ? value : 0;
}

SourceChange resized(const ParsedSource& parsed, const SourceVariable& array, std::int64_t times,
                     std::int64_t parts) {
  std::vector<TextEdit> edits;
  for (const TokenSpan size : array.sizes) {
    const std::int64_t items = size_of(parsed, size);
    const std::string old = parsed.text(size);
    const bool is_sum = parsed.find(size, "+ - <<") < size.last;
    edits.push_back(edit_of(parsed, size,
                            items > 0
                                ? fmt::to_string((items * times + parts - 1) / parts)
                                : fmt::format("{} {} {}", is_sum ? "(" + old + ")" : old,
                                              parts > 1 ? '/' : '*', std::max(times, parts))));
  }
  return storage_change(parsed, array.token, std::move(edits));
}

bool is_sized_array(const SourceVariable& variable) {
  return !variable.sizes.empty() && std::none_of(variable.sizes.begin(), variable.sizes.end(),
                                                 [](TokenSpan size) { return size.empty(); });
}

void add_first_values(const ParsedSource& parsed, const SourceVariable& variable,
                      std::vector<SourceChange>& changes) {
  const TokenSpan declared{variable.token, variable.scope.first};
  const auto start_at = [&](std::string_view value) {
    changes.push_back(storage_change(
        parsed, variable.token,
        {edit_of(parsed, declared, fmt::format("{} = {}", parsed.text(declared), value))}));
  };
  if (is_sized_array(variable)) return start_at("{0}");
  std::size_t use = variable.scope.first;
  while (use < variable.scope.last && parsed.word(use) != parsed.word(variable.token)) ++use;
  const bool is_read_in = parsed.is(use - 1, "& >>");
  const bool counts_a_loop = parsed.word(use - 2) == "for";
  if (!variable.shape.empty() || use == variable.scope.last || is_read_in || counts_a_loop) return;
  start_at("0");
  start_at("1");
  changes.back().rarity = Rarity::uncommon;
}

}  // namespace

std::vector<SourceChange> roomier_storage(const ParsedSource& parsed) {
  std::vector<SourceChange> changes;
  for (const SourceVariable& variable : parsed.variables) {
    if (variable.unset && parsed.idioms.unset_locals) add_first_values(parsed, variable, changes);
    if (!is_sized_array(variable) || variable.start.size() > 3) continue;
    // Room to spare comes first, since the judge's inputs may be larger than any that was tried.
    const std::int64_t items = size_of(parsed, variable.sizes.front());
    if (variable.sizes.size() == 1 && items > 0 && items * 10 <= most_array_items) {
      changes.push_back(resized(parsed, variable, 10, 1));
      if (items * 1000 <= most_array_items) changes.push_back(resized(parsed, variable, 1000, 1));
    } else {
      changes.push_back(resized(parsed, variable, 2, 1));
    }
  }
  for (const auto& [narrow, wide] : parsed.idioms.widenings) {
    add_retypings(parsed, narrow, wide, changes);
  }
  return changes;
}

std::vector<SourceChange> tighter_storage(const ParsedSource& parsed) {
  std::vector<SourceChange> changes;
  for (const SourceVariable& variable : parsed.variables) {
    if (is_sized_array(variable) && variable.start.size() <= 3) {
      changes.push_back(resized(parsed, variable, 1, 2));
    }
  }
  for (const auto& [narrow, wide] : parsed.idioms.widenings) {
    if (wide != "int") add_retypings(parsed, wide, narrow, changes);
  }
  return changes;
}

}  // namespace gauntlet
