#include "runner/toolchain/starts.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> customary_names{"__main__", "main", "Main", "index"};

std::ptrdiff_t depth_of(const fs::path& name) { return std::distance(name.begin(), name.end()); }

std::size_t custom_of(const Unit& unit) {
  return std::find(customary_names.begin(), customary_names.end(), unit.outline.title) -
         customary_names.begin();
}

/// The lower, the likelier.
auto rank_of(const Unit& unit) {
  return std::tuple(depth_of(unit.name), custom_of(unit), unit.outline.title != unit.name.stem());
}

}  // namespace

bool Unit::uses(const fs::path& other) const {
  return other != name && (outline.looks_upward || depth_of(other) >= depth_of(name)) &&
         used_names.contains(other.filename());
}

Unit unit_of(const fs::path& name, std::string_view text, const Language& language) {
  Unit unit{name, &language, language.dialect->outline({text, language.dialect->syntax})};
  if (unit.outline.title.empty()) unit.outline.title = name.stem();
  unit.outline.can_start &= name.stem() != "__init__";
  for (const std::string& used : unit.outline.uses)
    unit.used_names.insert(fs::path(used).filename());
  return unit;
}

std::vector<const Unit*> starts_among(const std::vector<Unit>& units) {
  std::vector<const Unit*> starts;
  std::vector<const Unit*> modules;
  for (const Unit& unit : units) {
    if (!unit.outline.can_start) continue;
    const bool is_used = std::any_of(units.begin(), units.end(), [&](const Unit& user) {
      return user.language->dialect == unit.language->dialect && user.uses(unit.name);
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
