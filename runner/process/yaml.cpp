#include "runner/process/yaml.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

// An alias lets a small file stand for a huge or endless one, so the copy is what is measured.
constexpr int max_yaml_depth = 32;
constexpr std::size_t max_yaml_weight = 16 << 20;

class YamlCopier {
 public:
  explicit YamlCopier(std::string file) : file_(std::move(file)) {}

  Yaml copy(const YAML::Node& node, const YAML::Mark& mark, int depth) {
    Yaml value{.place = fmt::format("{}, line {}", file_, std::max(mark.line, 0) + 1)};
    if (node.IsScalar()) value.scalar = node.Scalar();
    weight_ += sizeof value + value.scalar.size();
    if (depth > max_yaml_depth || weight_ > max_yaml_weight) {
      value.refuse(
          fmt::format("nested more than {} deep, or huge once its aliases are expanded. "
                      "Simplify it",
                      max_yaml_depth));
    }
    // "?" and "!" are what an untagged value has.
    const std::string& tag = node.Tag();
    if (tag.size() > 1 &&
        !std::set<std::string>{"str", "int", "float", "bool", "null", "map", "seq"}.contains(
            tag.substr(tag.rfind(':') + 1))) {
      value.refuse(
          fmt::format("the tag {} is not supported. Write the value itself", printable_line(tag)));
    }
    std::set<std::string> keys;
    for (const auto& child : node) {
      if (node.IsSequence()) {
        value.items.push_back(copy(child, mark, depth + 1));
        continue;
      }
      Yaml& member = value.members.emplace_back(copy(child.second, child.first.Mark(), depth + 1));
      member.key = child.first.Scalar();
      if (!child.first.IsScalar()) member.refuse("a key must be a plain word");
      weight_ += member.key.size();
      if (!keys.insert(member.key).second) member.refuse("given twice. Keep one");
    }
    if (keys.contains("<<")) merge_into(value, keys);
    return value;
  }

 private:
  /// Puts the members of the maps under "<<" in its place. Those in `keys` have priority.
  static void merge_into(Yaml& map, std::set<std::string>& keys) {
    const auto place = std::ranges::find(map.members, "<<", &Yaml::key);
    const std::vector<Yaml> sources = place->items.empty() ? std::vector{*place} : place->items;
    map.members.erase(place);
    for (const Yaml& source : sources) {
      for (const Yaml& member : source.map()) {
        if (keys.insert(member.key).second) map.members.push_back(member);
      }
    }
  }

  std::string file_;
  std::size_t weight_ = 0;
};

std::string yaml_hint(const std::string& typed, const std::vector<std::string>& known) {
  if (const auto close = closest_word(typed, known)) return fmt::format("Use '{}'", *close);
  return fmt::format("Use one of: {}", fmt::join(known, ", "));
}

}  // namespace

const Yaml* Yaml::find(std::string_view name) const {
  for (const Yaml& member : map()) {
    const bool blank = member.scalar.empty() && member.items.empty() && member.members.empty();
    if (member.key == name && !blank) return &member;
  }
  return nullptr;
}

const std::vector<Yaml>& Yaml::map() const {
  if (!scalar.empty() || !items.empty()) {
    refuse("expected lines of 'key: value', with a space after the colon");
  }
  return members;
}

const std::string& Yaml::text() const {
  if (!items.empty() || !members.empty()) refuse("expected a single value");
  return scalar;
}

bool Yaml::boolean() const {
  bool value = false;
  if (!YAML::convert<bool>::decode(YAML::Node(text()), value)) refuse("expected true or false");
  return value;
}

double Yaml::number(double least, double most) const {
  double value = 0;
  const char* last = text().data() + scalar.size();
  const auto [end, error] = std::from_chars(scalar.data(), last, value);
  if (error != std::errc() || end != last || !(least <= value && value <= most)) {
    refuse(fmt::format("found '{}', expected a number from {} to {}, with no unit",
                       printable_line(scalar), least, most));
  }
  return value;
}

std::chrono::milliseconds Yaml::seconds() const {
  return std::chrono::milliseconds(std::llround(number(0.001, 3600) * 1000));
}

Bytes Yaml::size_in_mebibytes() const { return mebibytes(std::llround(number(1, 1 << 20))); }

std::filesystem::path Yaml::inner_path() const {
  const auto path = std::filesystem::path(text()).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == ".." || path == ".") {
    refuse("expected a path inside the problem's folder. Copy the program there");
  }
  return path.has_filename() ? path : path.parent_path();
}

std::vector<std::string> Yaml::words() const {
  if (items.empty()) {
    std::istringstream stream(text());
    return {std::istream_iterator<std::string>(stream), {}};
  }
  std::vector<std::string> list;
  list.reserve(items.size());
  for (const Yaml& item : items) list.push_back(item.text());
  return list;
}

std::size_t Yaml::one_of(const std::vector<std::string>& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text());
  if (found == choices.end()) {
    refuse(fmt::format("'{}' is unknown. {}", printable_line(scalar), yaml_hint(scalar, choices)));
  }
  return found - choices.begin();
}

void Yaml::allow_only(const std::vector<std::string>& known) const {
  for (const Yaml& member : map()) {
    if (std::count(known.begin(), known.end(), member.key) == 0) {
      member.refuse("no such key. " + yaml_hint(member.key, known));
    }
  }
}

void Yaml::refuse_slips(const std::vector<std::string>& known, Warnings& warnings) const {
  for (const Yaml& member : map()) {
    if (std::count(known.begin(), known.end(), member.key) == 0 &&
        closest_word(member.key, known)) {
      member.refuse("no such key. " + yaml_hint(member.key, known));
    }
  }
  note_unknown(known, warnings);
}

void Yaml::note_unknown(const std::vector<std::string>& known, Warnings& warnings) const {
  for (const Yaml& member : map()) {
    if (std::count(known.begin(), known.end(), member.key) > 0) continue;
    warnings.insert(fmt::format("{}: {} is no key here, and is ignored. {}.", member.place,
                                printable_line(member.key), yaml_hint(member.key, known)));
  }
}

void Yaml::refuse(std::string_view reason) const {
  const std::string subject = key.empty() ? "" : printable_line(key) + ": ";
  throw UsageError(fmt::format("{}: {}{}.", place, subject, reason));
}

Yaml parse_yaml(std::string_view text, const std::filesystem::path& file) {
  try {
    std::vector<YAML::Node> documents;
    for (const YAML::Node& node : YAML::LoadAll(std::string(text))) {
      if (!node.IsNull()) documents.push_back(node);
    }
    if (documents.size() > 1) {
      throw UsageError(
          fmt::format("{}, line {}: a second document starts here. Remove the '---' above it.",
                      shown(file), documents[1].Mark().line + 1));
    }
    const YAML::Node top = documents.empty() ? YAML::Node() : documents.front();
    Yaml document = YamlCopier(shown(file)).copy(top, top.Mark(), 0);
    document.map();
    return document;
  } catch (const YAML::Exception& error) {
    throw UsageError(fmt::format(
        "{}, line {}, column {}: not YAML ({}). Check the indentation, "
        "quotes and brackets.",
        shown(file), error.mark.line + 1, error.mark.column + 1, printable_line(error.msg)));
  }
}

Yaml read_yaml(const std::filesystem::path& file) { return parse_yaml(read_text(file), file); }

std::string yaml_quoted(const std::string& text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << text;
  return emitter.c_str();
}

}  // namespace gauntlet
