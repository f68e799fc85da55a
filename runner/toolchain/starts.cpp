#include "runner/toolchain/starts.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <tuple>

#include "runner/toolchain/java_outline.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> customary_names{"__main__", "main", "Main", "index"};

/// How a family's sources name other files: on lines with one of `marks`, between `separators`.
struct ReferenceSyntax {
  Words marks;
  std::string_view separators;
};

ReferenceSyntax reference_syntax(Family family) {
  constexpr std::string_view around_paths = "\"'`<>/";
  if (family == Family::gcc) return {{"include"}, around_paths};
  if (family == Family::node) return {{"require", "import", "from"}, around_paths};
  if (family == Family::python) return {{"import "}, " \t,.;()"};
  if (family == Family::rust) return {{"mod "}, " \t;"};
  if (family == Family::java) return {{""}, " \t,.;:()[]{}<>=!&|?+-*/"};
  return {{""}, around_paths};
}

void read_references(std::string_view text, Unit& unit) {
  const auto [marks, separators] = reference_syntax(unit.language->family);
  for (std::string_view line : lines_of(text)) {
    const auto is_in_line = [&](const std::string& mark) { return mentions(line, mark); };
    if (std::none_of(marks.begin(), marks.end(), is_in_line)) continue;
    while (!line.empty()) {
      const std::string_view word = line.substr(0, line.find_first_of(separators));
      unit.references.emplace(word);
      line.remove_prefix(std::min(word.size() + 1, line.size()));
    }
  }
}

/// The length of the comment or string that `rest` starts with, or 0.
std::size_t c_filler_length(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest.starts_with('"')) return std::min(rest.find_first_of("\"\n", 1), rest.size() - 1) + 1;
  return 0;
}

/// For C, C++ and Rust. A `main` under `#if` does not count: modules keep their self-tests there.
bool defines_main(std::string_view rest) {
  const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  int conditions = 0;
  while (!rest.empty()) {
    if (rest.starts_with("#if")) ++conditions;
    if (rest.starts_with("#endif")) --conditions;
    const std::size_t name = std::find_if_not(rest.begin(), rest.end(), in_name) - rest.begin();
    if (conditions <= 0 && rest.substr(0, name) == "main") {
      const std::size_t next = rest.find_first_not_of(" \t\n", name);
      if (next != std::string_view::npos && rest[next] == '(') return true;
    }
    rest.remove_prefix(std::max({name, c_filler_length(rest), std::size_t{1}}));
  }
  return false;
}

std::ptrdiff_t depth_of(const fs::path& name) { return std::distance(name.begin(), name.end()); }

std::size_t custom_of(const Unit& unit) {
  return std::find(customary_names.begin(), customary_names.end(), unit.title) -
         customary_names.begin();
}

/// The lower, the likelier.
auto rank_of(const Unit& unit) {
  return std::tuple(depth_of(unit.name), custom_of(unit), unit.title != unit.name.stem());
}

}  // namespace

bool Unit::uses(const fs::path& other) const {
  if (other == name) return false;
  const Family family = language->family;
  if (family == Family::gcc || family == Family::other) {
    return references.contains(other.filename().string());
  }
  // Python finds no module above a script, and a Java class that names itself uses no namesake.
  if (family == Family::python && depth_of(other) < depth_of(name)) return false;
  if (family == Family::java && other.stem() == title) return false;
  return references.contains(other.stem().string()) ||
         references.contains(other.filename().string());
}

Unit unit_of(const fs::path& name, std::string_view text, const Language& language) {
  Unit unit{.name = name, .language = &language, .title = name.stem()};
  read_references(text, unit);
  if (language.family == Family::java) {
    const JavaOutline outline = outline_java(text);
    unit.can_start = !outline.main_classes.empty();
    if (unit.can_start) {
      const std::string& first = outline.main_classes.front();
      unit.title = outline.public_class.value_or(first.substr(first.rfind('.') + 1));
    }
  } else if (language.family == Family::gcc || language.family == Family::rust) {
    unit.can_start = defines_main(text);
  } else {
    unit.can_start = unit.title != "__init__";
  }
  return unit;
}

std::vector<const Unit*> starts_among(const std::vector<Unit>& units) {
  std::vector<const Unit*> starts;
  std::vector<const Unit*> modules;
  for (const Unit& unit : units) {
    if (!unit.can_start) continue;
    const bool is_used = std::any_of(units.begin(), units.end(), [&](const Unit& user) {
      return user.language->family == unit.language->family && user.uses(unit.name);
    });
    (is_used && !has_customary_name(unit) ? modules : starts).push_back(&unit);
  }
  if (starts.empty()) starts = std::move(modules);
  std::stable_sort(starts.begin(), starts.end(),
                   [](const Unit* a, const Unit* b) { return rank_of(*a) < rank_of(*b); });
  return starts;
}

bool is_clearly_before(const Unit& first, const Unit& other) {
  // Such as generate.py above src/main.cpp.
  const bool may_serve_it =
      first.language != other.language && has_customary_name(other) && !has_customary_name(first);
  return rank_of(first) < rank_of(other) && !may_serve_it;
}

bool has_customary_name(const Unit& unit) { return custom_of(unit) < customary_names.size(); }

}  // namespace gauntlet
