#pragma once

#include <optional>

#include "checker/checker.hpp"
#include "generator/generator.hpp"
#include "generator/plain/scenarios.hpp"

namespace gauntlet {

/// Makes legal documents. It keeps to a scenario as long as that seems to work, and then tries
/// other patterns and sizes. Under a rule that chance seldom meets, it changes an earlier document.
class LegalMaker {
 public:
  struct Made {
    Document document;
    const StyledScenario& scenario;  ///< The one that it really belongs to.
  };
  /// Thrown when a control says to stop.
  struct Stopped {};

  LegalMaker(FormatPtr format, Rule rule);

  /// Throws NoLegalInput. `control` may be null.
  Made make(const StyledScenario& scenario, Size size, Random& random,
            DrawControl* control = nullptr);
  GeneratedInput make_input(const StyledScenario& scenario, Size size, Random& random,
                            DrawControl* control = nullptr);

 private:
  std::optional<Document> attempt(const StyledScenario& scenario, Size size, Random& random);
  Document built(const Style& style, Random& random);
  /// A mutation, unless that would pass the cap on counts.
  Document changed(const Document& document, Random& random) const;
  /// For a document that fits the format.
  bool accept(const Document& document);
  void stop_if_told() const;

  FormatPtr format_;
  Rule rule_;
  DrawControl* control_ = nullptr;  ///< Of the call under way.
  std::int64_t values_built_ = 0;
  Violation last_;
  std::optional<Document> earlier_;
};

}  // namespace gauntlet
