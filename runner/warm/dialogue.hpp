#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runner/toolchain/program.hpp"

namespace gauntlet {

/// What one side printed, with nothing from the other in between.
struct Utterance {
  bool from_partner = false;
  std::string text;
};

/// How a program and its partner, such as an interactor, ended. The runs have no `output`.
struct Dialogue {
  Run program;
  Run partner;
  /// Neither side sees its input end with the other until this is noted, so a side that ends
  /// because the other did is never first.
  bool partner_ended_first = false;
  /// Each waited for the other. The program was then ended as idle, and so is first.
  bool deadlocked = false;
  std::vector<Utterance> transcript;
};

struct DialogueRequest {
  RunRequest program;  ///< Its `input` is not used, nor is the partner's.
  RunRequest partner;
  /// How much of the start to keep. Keeping any makes each exchange take about twice as long.
  Bytes transcript;
  /// Asked when the partner has ended first. If it says yes, the program is ended, as idle.
  std::function<bool(const Run& partner)> is_decisive;
};

/// Two programs, each in a box of its own, of which each reads what the other prints. A side may go
/// on printing after the other has ended, and waiting for the other is not being idle. The runs are
/// cold. For one thread at a time.
class DialogueLauncher {
 public:
  DialogueLauncher(const Sandbox& sandbox, const Program& program, const Limits& limits,
                   const Program& partner, const Limits& partner_limits);
  ~DialogueLauncher();

  Dialogue run(const DialogueRequest& request);

 private:
  struct Side;
  class Exchange;
  std::unique_ptr<Side> program_;
  std::unique_ptr<Side> partner_;
};

}  // namespace gauntlet
