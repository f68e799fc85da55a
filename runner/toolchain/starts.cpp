#include "runner/toolchain/starts.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> customary_names{"__main__", "main", "Main", "index"};

std::ptrdiff_t depth_of(const fs::path& name) { return std::distance(name.begin(), name.end()); }

std::size_t custom_of(const Unit& unit) {
  return std::ranges::find(customary_names, unit.outline.title) - customary_names.begin();
}

bool has_customary_name(const Unit& unit) { return custom_of(unit) < customary_names.size(); }

/// The lower, the likelier.
auto rank_of(const Unit& unit) {
  return std::tuple(depth_of(unit.name), unit.outline.only_defines, custom_of(unit),
                    unit.outline.title != unit.name.stem());
}

/// How many tokens, or strings' contents, are among `words`.
std::size_t count_among(const Code& code, const Words& words) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    count += has_word(words, code.is_string(at) ? code[at].content() : code[at].text) ? 1 : 0;
  }
  return count;
}

bool reads_input(const Code& code) {
  static const Words readers = split_words(
      "input stdin Stdin STDIN ARGF /dev/stdin cin scanf getchar gets fread read readline readLine "
      "ReadLine readln readFileSync open Scan Scanf Scanner BufferedReader getLine getContents "
      "interact");
  return count_among(code, readers) > 0;
}

/// Many call their program test.py, so a name alone proves nothing.
bool looks_like_test(const fs::path& name, const Code& code) {
  static const Words frameworks = split_words(
      "unittest pytest junit gtest/gtest.h catch.hpp doctest.h catch2/catch_test_macros.hpp "
      "node:test chai testing NUnit Xunit minitest/autorun test/unit");
  const std::string stem = boost::to_lower_copy(name.stem().string(), std::locale::classic());
  const bool is_named = stem.starts_with("test") || stem.ends_with("test") ||
                        stem.ends_with("tests") || stem.ends_with("spec") ||
                        has_word({"test", "tests", "__tests__"}, name.begin()->string());
  const bool has_framework = count_among(code, frameworks) > 0;
  return (is_named && has_framework) || ((is_named || has_framework) && !reads_input(code));
}

/// Tests are set aside only where there is a program besides.
bool has_program_to_test(const std::vector<Unit>& units) {
  return std::ranges::any_of(units, [](const Unit& unit) {
    return !unit.is_test && unit.outline.can_start && !unit.outline.only_defines;
  });
}

bool is_used(const Unit& unit, const std::vector<Unit>& units, bool by_tests_too) {
  return std::ranges::any_of(units, [&](const Unit& user) {
    return user.language->dialect == unit.language->dialect && (by_tests_too || !user.is_test) &&
           user.uses(unit.name);
  });
}

const Unit* told_start(const std::vector<Unit>& units, const fs::path& entry) {
  const Unit* named = nullptr;
  for (const Unit& unit : units) {
    const bool fits =
        unit.name == entry || unit.name.filename() == entry || unit.name.stem() == entry;
    if (fits && (named == nullptr || depth_of(unit.name) < depth_of(named->name))) named = &unit;
  }
  if (named != nullptr && named->is_extra) return named;
  for (const Unit& extra : units) {
    const auto is_called = [&](const Unit& own) { return !own.is_extra && extra.uses(own.name); };
    const bool drives = extra.outline.is_program || std::ranges::any_of(units, is_called);
    if (extra.is_extra && extra.outline.can_start && drives && !is_used(extra, units, true)) {
      return &extra;
    }
  }
  return named != nullptr && named->outline.can_start ? named : nullptr;
}

}  // namespace

bool Unit::uses(const fs::path& other) const {
  return other != name && (outline.looks_upward || depth_of(other) >= depth_of(name)) &&
         used_names.contains(other.filename());
}

Unit unit_of(const fs::path& name, std::string_view text, const Language& language) {
  const Code code(text, language.dialect->syntax);
  Unit unit{name, &language, language.dialect->outline(code), {}, looks_like_test(name, code)};
  if (unit.outline.title.empty()) unit.outline.title = name.stem();
  unit.outline.can_start &= name.stem() != "__init__";
  for (const fs::path used : unit.outline.uses) unit.used_names.insert(used.filename());
  return unit;
}

std::vector<const Unit*> starts_among(const std::vector<Unit>& units) {
  const bool tests_count = !has_program_to_test(units);
  std::vector<const Unit*> starts;
  std::vector<const Unit*> modules;
  for (const Unit& unit : units) {
    if (!unit.outline.can_start || (unit.is_test && !tests_count)) continue;
    const bool is_module = !has_customary_name(unit) && is_used(unit, units, tests_count);
    (is_module ? modules : starts).push_back(&unit);
  }
  if (starts.empty()) starts = std::move(modules);
  std::ranges::stable_sort(starts, {}, [](const Unit* unit) { return rank_of(*unit); });
  return starts;
}

Selection::Selection(const std::vector<Unit>& units, const fs::path& entry)
    : units_(units),
      start_(told_start(units, entry)),
      was_told_(start_ != nullptr),
      rivals_(starts_among(units)) {
  // With no `main` to be seen, the compiler has the last word.
  if (!was_told_) start_ = rivals_.empty() ? &units.front() : rivals_.front();
  std::erase_if(rivals_,
                [&](const Unit* unit) { return unit == start_ || start_->uses(unit->name); });
}

Words Selection::undecided() const {
  Words names{start_->name};
  for (const Unit* rival : rivals_) {
    // Such as generate.py above src/main.cpp.
    const bool may_serve_it = start_->language != rival->language && has_customary_name(*rival) &&
                              !has_customary_name(*start_);
    if (rank_of(*start_) >= rank_of(*rival) || may_serve_it) names.push_back(rival->name);
  }
  return was_told_ || names.size() == 1 ? Words{} : names;
}

bool Selection::leaves_out(const Unit& unit) const {
  if (&unit == start_) return false;
  if (unit.is_test && !is_used(unit, units_, false)) {
    // One that cannot start, and uses none of the others, may be a part with an unlucky name.
    const auto is_tested = [&](const Unit& other) { return unit.uses(other.name); };
    if (unit.outline.can_start || unit.name.stem().string().find("_test") != std::string::npos ||
        unit.name.stem().string().starts_with("test_") || std::ranges::any_of(units_, is_tested)) {
      return true;
    }
  }
  const auto is_beside = [&](const Unit* rival) {
    return rival->name.parent_path() == unit.name.parent_path();
  };
  const auto is_namesake = [&](const Unit& other) {
    return &other != &unit && other.name.filename() == unit.name.filename();
  };
  return std::ranges::count(rivals_, &unit) > 0 ||
         (!is_beside(start_) && std::ranges::any_of(rivals_, is_beside) &&
          std::ranges::any_of(units_, is_namesake));
}

const Language& Selection::language() const {
  for (const Unit& unit : units_) {
    if (!has_word(start_->language->extensions, unit.name.extension().string()) &&
        has_extension(start_->name, unit.language->extensions) && !leaves_out(unit)) {
      return *unit.language;
    }
  }
  return *start_->language;
}

std::string Selection::description() const {
  const std::string start = printable_line(start_->name.string());
  Words names;
  for (const Unit* rival : rivals_) {
    if (!was_told_ || (start_->is_extra && rival->outline.is_program)) names.push_back(rival->name);
  }
  if (!names.empty()) {
    return fmt::format("Chose {}, not {}.", start,
                       printable_line(fmt::to_string(fmt::join(names, ", "))));
  }
  const auto could_start = [](const Unit& unit) { return unit.outline.can_start && !unit.is_test; };
  const bool is_plain =
      was_told_ || has_customary_name(*start_) || std::ranges::count_if(units_, could_start) <= 1;
  return is_plain ? "" : fmt::format("Chose {}, which no other file uses.", start);
}

bool is_function_only(const Sources& sources) {
  const Dialect& dialect = *sources.language->dialect;
  std::size_t mentions = 0;
  bool acts = false;
  for (const SourceFile& file : sources.files) {
    const Code code(file.text, dialect.syntax);
    const Outline outline = dialect.outline(code);
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (code.has(at, "solution") || code.has(at, "Solution")) ++mentions;
      const bool is_main = code.has(at, "main") || code.has(at, "Main");
      if (is_main && !code.has(at - 1, "package")) return false;
    }
    if (outline.is_program || (outline.can_start && reads_input(code))) return false;
    acts = acts || (outline.can_start && !outline.only_defines);
  }
  // A script that names it only once never calls it.
  return acts ? mentions == 1 : mentions > 0;
}

}  // namespace gauntlet
