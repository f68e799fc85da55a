#pragma once

#include <string_view>

namespace gauntlet {

/// Hears what happens on the way to a result. Any thread may call it. By itself it ignores all.
class Listener {
 public:
  virtual ~Listener() = default;

  /// Something doubtful that does not stop the work.
  virtual void warn(std::string_view /*message*/) {}
  /// A detail of how the work is done, for those who ask.
  virtual void note(std::string_view /*message*/) {}
  /// A failure of the judge, such as a write, that must not cost the results in hand.
  virtual void fail(std::string_view /*message*/) {}

  /// What begins now.
  virtual void begin(std::string_view /*step*/) {}
  /// False when the last step began too recently for anyone to have read it.
  virtual bool wants_update() { return false; }
  void update(std::string_view step) {
    if (wants_update()) begin(step);
  }
};

}  // namespace gauntlet
