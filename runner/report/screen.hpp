#pragma once

#include <termios.h>

#include <chrono>
#include <csignal>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "runner/process/descriptor.hpp"

namespace gauntlet {

/// Whether `descriptor` is a terminal that understands escape codes.
bool is_capable_terminal(int descriptor);

/// Whether standard output is a terminal that wants colour.
bool use_colour();

/// The columns of standard output if it is a terminal, or else 80.
int terminal_width();

/// The whole terminal, with keys read as they are pressed. It is put back as it was found when
/// this object goes, and for as long as Ctrl-Z has the program stopped.
class Screen {
 public:
  struct Size {
    int rows = 24;
    int columns = 80;
  };

  /// Null unless standard output is a capable terminal and this program is in its foreground.
  /// Standard input may be anything. The program must have no other thread.
  static std::unique_ptr<Screen> take();

  Screen(Descriptor keyboard, const termios& settings);
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  Size size() const;
  /// Replaces what is shown. Lines that do not fit are cut.
  void show(std::string_view text) const;

  /// The next key: its character, or "left", "right", "up", "down", "home", "end", "page-up",
  /// "page-down" or "escape". Empty when `patience` ran out or the screen needs drawing again.
  /// Throws Interrupted on Ctrl-C, or when the terminal goes away.
  std::string wait_for_key(std::optional<std::chrono::milliseconds> patience);

 private:
  void enter() const;
  void leave() const;
  void obey_signal() const;
  std::string next_typed_key();

  Descriptor keyboard_;
  termios settings_;
  sigset_t signal_mask_{};
  Descriptor signals_;
  std::string typed_;
};

}  // namespace gauntlet
