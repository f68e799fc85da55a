#include "runner/mutate/switched_source.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

namespace gauntlet {
namespace {

using PlaceKind = SwitchPlace::Kind;

bool is_expression(const SwitchPlace& place) { return place.kind >= PlaceKind::condition; }

std::optional<std::size_t> smallest_place(std::span<const SwitchPlace> places,
                                          const TextEdit& edit) {
  const auto& [begin, end, text] = edit;
  std::optional<std::size_t> smallest;
  for (std::size_t at = 0; at < places.size() && places[at].begin <= begin; ++at) {
    const SwitchPlace& place = places[at];
    const bool fits = (place.kind == PlaceKind::gap) == (begin == end) && end <= place.end;
    // Blocks that end together have gaps that only indentation tells apart.
    const bool is_another_gap = begin == end && text.starts_with('\n') &&
                                text.find_first_not_of(" \t", 1) != place.indent.size() + 1;
    if (fits && place.usable && !is_another_gap) smallest = at;
  }
  return smallest;
}

/// `later` comes after `place` in the order of places.
bool lies_within(const SwitchPlace& later, const SwitchPlace& place) {
  if (later.begin != place.end) return later.begin < place.end;
  return later.kind == PlaceKind::gap && place.kind == PlaceKind::compound &&
         later.indent.size() > place.indent.size();
}

std::string_view without_leading_space(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

class SwitchWriter {
 public:
  SwitchWriter(const ParsedSource& parsed, std::span<const SwitchPlace> places,
               std::span<const std::vector<PlacedEdits>> changes)
      : parsed_(parsed), idioms_(parsed.idioms), places_(places), texts_(places.size()) {
    made_.owners.emplace_back();
    for (std::size_t change = 0; change < changes.size(); ++change) {
      auto& selections = made_.selections.emplace_back();
      for (const PlacedEdits& placed : changes[change]) {
        texts_[placed.place].push_back({change, &placed.edits});
        selections.push_back({placed.place, static_cast<int>(texts_[placed.place].size()),
                              places[placed.place].kind == PlaceKind::compound});
      }
    }
  }

  SwitchedSource finish() {
    // After the `#include` lines, since a precompiled header must come before any code.
    const TokenSpan code = parsed_.root.span;
    const std::size_t start =
        code.empty() || parsed_.tokens[code.first].conditional ? 0 : parsed_.begin(code);
    write(parsed_.source.substr(0, start));
    if (!idioms_.probes_last) write(idioms_.probes);
    write_switching(start, parsed_.source.size(), 0, places_.size());
    if (idioms_.probes_last) write(idioms_.probes);
    return std::move(made_);
  }

 private:
  struct OtherText {
    std::size_t change = 0;
    const std::vector<TextEdit>* edits = nullptr;
  };

  void write(std::string_view text) {
    for (const char letter : text) {
      if (letter == '\n') {
        made_.owners.emplace_back();
        at_margin_ = true;
      } else if (letter != ' ' && letter != '\t') {
        // After the line's own indentation, which may be tabs.
        if (std::exchange(at_margin_, false) && idioms_.indented) made_.text.append(depth_, ' ');
        if (!made_.owners.back().change && owner_.place) made_.owners.back() = owner_;
      }
      made_.text += letter;
    }
  }

  /// The source between two offsets, with a switch at each of the places that are numbered so.
  void write_switching(std::size_t begin, std::size_t end, std::size_t first, std::size_t last) {
    for (std::size_t at = first; at < last; ++at) {
      const SwitchPlace& place = places_[at];
      if (!place.usable || (place.kind == PlaceKind::compound && texts_[at].empty())) continue;
      if (place.begin < begin || place.end > end) continue;
      std::size_t past = at + 1;
      while (past < last && lies_within(places_[past], place)) ++past;
      write(parsed_.source.substr(begin, place.begin - begin));
      const SwitchedSource::Owner outer = std::exchange(owner_, {at});
      write_choice(
          place, fmt::format(fmt::runtime(idioms_.probe), at) + " == 0",
          [&] {
            write_text(place, [&] { write_switching(place.begin, place.end, at + 1, past); });
          },
          [&] { write_others(at, 0, texts_[at].size()); }, true);
      owner_ = outer;
      // A statement that started here must start a line again.
      if (place.kind == PlaceKind::gap) write("\n" + place.indent);
      begin = place.end;
      at = past - 1;
    }
    write(parsed_.source.substr(begin, end - begin));
  }

  /// Halves the texts at each step, so that neither a run nor the compiler goes through them all.
  void write_others(std::size_t at, std::size_t first, std::size_t last) {
    const SwitchPlace& place = places_[at];
    if (last - first > 1) {
      const std::size_t middle = (first + last) / 2;
      write_choice(
          place, fmt::format("{} <= {}", fmt::format(fmt::runtime(idioms_.choice), at), middle),
          [&] { write_others(at, first, middle); }, [&] { write_others(at, middle, last); }, false);
      return;
    }
    const OtherText* other = first < last ? &texts_[at][first] : nullptr;
    if (other) owner_.change = other->change;
    write_text(place,
               [&] { write_edited(place, other ? *other->edits : std::vector<TextEdit>()); });
    owner_.change.reset();
  }

  void write_choice(const SwitchPlace& place, const std::string& test,
                    const std::function<void()>& then, const std::function<void()>& otherwise,
                    bool outermost) {
    if (is_expression(place)) {
      const std::string_view use =
          outermost && place.kind == PlaceKind::effect ? idioms_.use : "{}";
      write(use.substr(0, use.find("{}")));
      write(idioms_.indented ? "(" : fmt::format("({} ?", test));
      then();
      write(idioms_.indented ? fmt::format("if {} else", test) : ":");
      otherwise();
      write(")");
      write(use.substr(use.find("{}") + 2));
      return;
    }
    const auto clause = [&](const std::string& head, const std::function<void()>& body) {
      write(fmt::format("\n{}{}", idioms_.indented ? place.indent : "", head));
      ++depth_;
      body();
      --depth_;
    };
    clause(idioms_.indented ? fmt::format("if {}:", test) : fmt::format("if ({}) {{", test), then);
    clause(idioms_.indented ? "else:" : "} else {", otherwise);
    if (!idioms_.indented) write("}");
  }

  /// One of a place's texts, on lines of its own so that an error in it can be told from others.
  void write_text(const SwitchPlace& place, const std::function<void()>& body) {
    std::string pattern = "{}";
    if (place.kind == PlaceKind::condition) pattern = idioms_.truth;
    if (place.kind == PlaceKind::effect) pattern = idioms_.effect;
    if (place.kind == PlaceKind::value) {
      pattern = place.type.empty() ? "({})" : "(" + place.type + ")({})";
    }
    const std::size_t blank = pattern.find("{}");
    write("\n" + place.indent + pattern.substr(0, blank));
    const std::size_t before = made_.text.size();
    body();
    if (idioms_.indented &&
        without_leading_space(std::string_view(made_.text).substr(before)).empty()) {
      write(idioms_.nothing);
    }
    write(pattern.substr(blank + 2) + "\n");
  }

  void write_edited(const SwitchPlace& place, const std::vector<TextEdit>& edits) {
    std::size_t begin = place.begin;
    for (const TextEdit& edit : edits) {
      write_probing(place, begin, edit.begin);
      write(place.kind == PlaceKind::gap ? without_leading_space(edit.text) : edit.text);
      begin = edit.end;
    }
    write_probing(place, begin, place.end);
  }

  /// A copy of part of a compound place. Its conditions count steps, or its loops could not be
  /// ended.
  void write_probing(const SwitchPlace& outer, std::size_t begin, std::size_t end) {
    for (std::size_t at = 0; outer.kind == PlaceKind::compound && at < places_.size(); ++at) {
      const SwitchPlace& place = places_[at];
      if (place.kind != PlaceKind::condition || !place.usable) continue;
      if (place.begin < begin || place.end > end) continue;
      write(parsed_.source.substr(begin, place.begin - begin));
      write(fmt::format("{} >= 0 {} ({})", fmt::format(fmt::runtime(idioms_.probe), at),
                        idioms_.both, parsed_.source.substr(place.begin, place.end - place.begin)));
      begin = place.end;
    }
    write(parsed_.source.substr(begin, end - begin));
  }

  const ParsedSource& parsed_;
  const Idioms& idioms_;
  std::span<const SwitchPlace> places_;
  std::vector<std::vector<OtherText>> texts_;  ///< By place.
  SwitchedSource made_;
  SwitchedSource::Owner owner_;
  std::size_t depth_ = 0;
  bool at_margin_ = true;
};

}  // namespace

std::vector<PlacedEdits> place_edits(const SourceChange& change,
                                     std::span<const SwitchPlace> places) {
  if (change.of_storage) return {};
  std::vector<TextEdit> edits = change.edits;
  std::sort(edits.begin(), edits.end());
  std::vector<PlacedEdits> placed;
  for (TextEdit& edit : edits) {
    const std::optional<std::size_t> at = smallest_place(places, edit);
    if (!at) return {};
    if (!placed.empty() &&
        (*at == placed.back().place || lies_within(places[std::max(*at, placed.back().place)],
                                                   places[std::min(*at, placed.back().place)]))) {
      // One place lies within the other, and so does not run when the outer one is changed.
      placed.back().place = std::min(placed.back().place, *at);
    } else {
      placed.push_back({*at});
    }
    placed.back().edits.push_back(std::move(edit));
  }
  return placed;
}

std::string as_snippet(const ParsedSource& parsed, const SwitchPlace& place,
                       const PlacedEdits& placed) {
  std::string text(parsed.source.substr(place.begin, place.end - place.begin));
  for (const TextEdit& edit : std::vector(placed.edits.rbegin(), placed.edits.rend())) {
    text.replace(edit.begin - place.begin, edit.end - edit.begin, edit.text);
  }
  if (is_expression(place)) return fmt::format("({})", text);
  const std::string_view code = without_leading_space(text);
  const bool needs_a_head = parsed.idioms.indented && !place.indent.empty() && !code.empty();
  return needs_a_head ? fmt::format("if 1:\n{}{}\n", place.indent, code)
                      : fmt::format("{}\n", code);
}

SwitchedSource switched_source(const ParsedSource& parsed, std::span<const SwitchPlace> places,
                               std::span<const std::vector<PlacedEdits>> changes) {
  return SwitchWriter(parsed, places, changes).finish();
}

}  // namespace gauntlet
