#pragma once

#include "reference/format/format.hpp"
#include "reference/format/scanner.hpp"

namespace gauntlet {

/// An expression, with what the parser knows of it.
struct Operand {
  Expression expression;
  int places = 0;  ///< Its value is held multiplied by ten to this power.
  Wide least = 0;  ///< It is never less than this, nor more than `most`.
  Wide most = 0;
  bool is_condition = false;
};

/// Reads arithmetic over the fields that a point of a format can see.
class ExpressionParser {
 public:
  ExpressionParser(Scanner& scanner, const Format& format, SequenceId scope)
      : scanner_(scanner), format_(format), scope_(scope), start_(scanner.position()) {}

  Operand parse();
  /// An expression that has no decimal places.
  Operand parse_whole();
  /// Comparisons, joined by `and`, `or` and `not`.
  Expression parse_condition();
  /// `operand` with more decimal places.
  Operand rescaled(Operand operand, int places) const;

 private:
  Operand either();
  Operand both();
  Operand comparison();
  Operand compared(std::string_view sign, Operand left, Operand right) const;
  Operand word_test(FieldId field);
  Operand as_condition(Operand operand) const;
  Operand sum();
  Operand product();
  Operand signed_power();
  Operand atom();
  Operand number();
  Operand named();
  Operand call(std::string_view name);
  Operand length_of_string();
  void check_visible(std::size_t start, const Field& field, SequenceId home) const;
  Operand combined(Expression::Kind operation, Operand left, Operand right) const;
  void count_a_part();
  Operand checked(Operand operand) const;

  Scanner& scanner_;
  const Format& format_;
  SequenceId scope_;
  std::size_t start_;
  int parts_ = 0;
};

/// Takes the name of a field, or fails with the nearest one.
FieldId take_field(Scanner& scanner, const Format& format);

}  // namespace gauntlet
