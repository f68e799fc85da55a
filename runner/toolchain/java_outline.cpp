#include "runner/toolchain/java_outline.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace gauntlet {
namespace {

bool in_java_name(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c > 127;
}

/// The length of the comment or literal that `rest` starts with, or 0.
std::size_t java_filler_length(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  for (const std::string_view quote : {R"(""")", "\"", "'"}) {
    if (!rest.starts_with(quote)) continue;
    std::size_t at = quote.size();
    while (at < rest.size() && !rest.substr(at).starts_with(quote)) at += rest[at] == '\\' ? 2 : 1;
    return std::min(at + quote.size(), rest.size());
  }
  return 0;
}

/// Names and punctuation marks, without comments or literals.
std::vector<std::string_view> java_tokens(std::string_view rest) {
  std::vector<std::string_view> tokens;
  while (!rest.empty()) {
    std::size_t length = java_filler_length(rest);
    if (length == 0) {
      length = std::find_if_not(rest.begin(), rest.end(), in_java_name) - rest.begin();
      length = std::max<std::size_t>(length, 1);
      if (std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
        tokens.push_back(rest.substr(0, length));
      }
    }
    rest.remove_prefix(length);
  }
  return tokens;
}

class JavaOutliner {
 public:
  explicit JavaOutliner(std::string_view source) : tokens_(java_tokens(source)) {}

  JavaOutline read() {
    for (; at_ < tokens_.size(); ++at_) {
      if (ahead(0) == "package" && scopes_.empty()) read_package();
      if (ahead(0) == "public" && scopes_.empty()) is_public_ = true;
      if (declares_type()) read_type_name();
      if (ahead(0) == "void" && ahead(1) == "main" && ahead(2) == "(") read_main();
      if (ahead(0) == "{") scopes_.push_back(std::exchange(declared_, ""));
      if (ahead(0) == "}" && !scopes_.empty()) scopes_.pop_back();
    }
    return outline_;
  }

 private:
  std::string_view ahead(std::size_t steps) const {
    return at_ + steps < tokens_.size() ? tokens_[at_ + steps] : "";
  }

  bool declares_type() const {
    if (ahead(1).empty() || !in_java_name(ahead(1)[0])) return false;
    if (ahead(0) == "record") return ahead(2) == "(" || ahead(2) == "<";
    return ahead(0) == "class" || ahead(0) == "interface" || ahead(0) == "enum";
  }

  void read_package() {
    for (++at_; !ahead(0).empty() && ahead(0) != ";"; ++at_) package_ += ahead(0);
    package_ += '.';
  }

  void read_type_name() {
    declared_ = ahead(1);
    if (std::exchange(is_public_, false) && !outline_.public_class) {
      outline_.public_class = declared_;
    }
  }

  void read_main() {
    // Since Java 21 `main` may stand outside any class, which then takes the file's name.
    std::string name = scopes_.empty() ? "Main" : "";
    for (const std::string_view scope : scopes_) {
      if (scope.empty()) return;
      name.append(name.empty() ? "" : "$").append(scope);
    }
    outline_.main_classes.push_back(package_ + name);
  }

  std::vector<std::string_view> tokens_;
  std::size_t at_ = 0;
  std::string package_;
  bool is_public_ = false;
  std::string_view declared_;             ///< The type whose body opens next.
  std::vector<std::string_view> scopes_;  ///< For each open brace, its type's name if it has one.
  JavaOutline outline_;
};

}  // namespace

JavaOutline outline_java(std::string_view source) { return JavaOutliner(source).read(); }

}  // namespace gauntlet
