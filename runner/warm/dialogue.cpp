#include "runner/warm/dialogue.hpp"

#include <fcntl.h>
#include <poll.h>

#include <climits>

#include "runner/process/interrupt.hpp"
#include "runner/sandbox/box.hpp"

namespace gauntlet {
namespace {

constexpr std::chrono::milliseconds time_between_checks(50);
/// How many checks in a row must find both sides in the same wait.
constexpr int checks_for_deadlock = 4;

}  // namespace

/// Carries what one side prints to the other: through one pipe, or through two and a transcript.
/// We hold every end, so no side gets SIGPIPE, nor the end of its input before we allow it.
class DialogueLine {
 public:
  explicit DialogueLine(bool overheard) {
    if (overheard) onward_.emplace();
  }

  int speaker_end() const { return spoken_.writer.get(); }
  int listener_end() const { return (onward_ ? *onward_ : spoken_).reader.get(); }

  void speaker_has_ended() { spoken_.writer = {}; }
  void listener_has_ended() {
    listening_ = false;
    held_.clear();
  }

  /// Lets the listener's input end if the speaker has closed its output and lives on.
  void pass_on_closing() {
    if (!spoken_.writer) return;
    spoken_.writer = {};
    pollfd event{spoken_.reader.get()};
    if (::poll(&event, 1, 0) > 0) return;
    spoken_.writer = Descriptor(
        checked(::open(path_of(event.fd).c_str(), O_WRONLY | O_CLOEXEC), "open a pipe again"));
  }

  /// What to wait for before calling `move`.
  pollfd event() const {
    if (!held_.empty()) return {onward_->writer.get(), POLLOUT};
    return {!exhausted_ && (onward_ || !listening_) ? spoken_.reader.get() : -1, POLLIN};
  }

  /// Moves some bytes along, and returns those that are new.
  std::string move() {
    if (!held_.empty()) {
      const std::size_t size = std::min<std::size_t>(held_.size(), PIPE_BUF);
      held_.erase(0, checked(::write(onward_->writer.get(), held_.data(), size), "write a pipe"));
      return {};
    }
    std::array<char, kibibytes(64).count> piece;
    std::string heard(
        piece.data(),
        checked(::read(spoken_.reader.get(), piece.data(), piece.size()), "read a pipe"));
    exhausted_ = heard.empty();
    if (exhausted_ && onward_) onward_->writer = {};
    if (listening_) held_ = heard;
    return heard;
  }

 private:
  Pipe spoken_;
  std::optional<Pipe> onward_;
  std::string held_;
  bool listening_ = true;
  bool exhausted_ = false;
};

struct DialogueLauncher::Side {
  Side(const Sandbox& sandbox, const Program& its_program, const Limits& its_limits)
      : program(its_program), limits(its_limits), box(sandbox, program.policy) {}

  Program program;
  Limits limits;
  SupervisedBox box;
};

/// One dialogue. Side 0 is the program, and side 1 its partner.
class DialogueLauncher::Exchange {
 public:
  Exchange(Side& program, Side& partner, const DialogueRequest& request)
      : request_(request),
        room_(request.transcript.count),
        speakers_{{{program, request.program, dialogue_.program, DialogueLine(room_ > 0)},
                   {partner, request.partner, dialogue_.partner, DialogueLine(room_ > 0)}}} {
    for (const int index : {1, 0}) {
      auto& [side, asked, run, line, ended] = speakers_[index];
      side.box.start(command_for(side.program, side.limits), asked, side.limits,
                     {speakers_[1 - index].line.listener_end(), line.speaker_end()}, true);
    }
  }

  Dialogue finish() && {
    auto next_check = std::chrono::steady_clock::now() + time_between_checks;
    while (!speakers_[0].ended || !speakers_[1].ended) {
      attend();
      if (std::chrono::steady_clock::now() < next_check) continue;
      check_for_deadlock();
      next_check = std::chrono::steady_clock::now() + time_between_checks;
    }
    for (const int index : {0, 1}) {
      while (room_ > 0 && speakers_[index].line.event().fd >= 0) overhear(index);
    }
    return std::move(dialogue_);
  }

 private:
  struct Speaker {
    Side& side;
    const RunRequest& asked;
    Run& run;
    DialogueLine line;
    bool ended = false;
  };

  void attend() {
    constexpr std::size_t each = 3;
    std::array<pollfd, 2 * each + 1> events{};
    for (const int index : {0, 1}) {
      auto& [side, asked, run, line, ended] = speakers_[index];
      events[each * index] = line.event();
      events[each * index + 1] = {side.box.errors_descriptor(), POLLIN};
      events[each * index + 2] = {ended ? -1 : side.box.supervisor().descriptor(), POLLIN};
    }
    events.back() = {interrupt_descriptor(), POLLIN};
    checked(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), time_between_checks.count())),
            "wait for a program");
    throw_if_interrupted();
    for (const int index : {0, 1}) {
      if (events[each * index].revents != 0) overhear(index);
      if (events[each * index + 1].revents != 0) speakers_[index].side.box.read_errors();
    }
    // If both have ended, neither waited for the other's end, and the partner's word has priority.
    for (const int index : {1, 0}) {
      if (events[each * index + 2].revents != 0) note_end(index);
    }
  }

  void overhear(int index) {
    std::string heard = speakers_[index].line.move();
    heard.resize(std::min(heard.size(), room_));
    if (heard.empty()) return;
    room_ -= heard.size();
    std::vector<Utterance>& transcript = dialogue_.transcript;
    if (transcript.empty() || transcript.back().from_partner != (index == 1)) {
      transcript.push_back({.from_partner = index == 1});
    }
    transcript.back().text += heard;
  }

  void note_end(int index) {
    auto& [side, asked, run, line, ended] = speakers_[index];
    Speaker& other = speakers_[1 - index];
    run = with_true_ending(side.program.dialect(), side.box.finish(asked, side.limits));
    ended = true;
    if (index == 1 && !other.ended) {
      dialogue_.partner_ended_first = true;
      if (request_.is_decisive && request_.is_decisive(run)) stop(other);
    }
    line.speaker_has_ended();
    other.line.listener_has_ended();
  }

  void check_for_deadlock() {
    std::array<std::uint64_t, 2> waits{};
    for (const int index : {0, 1}) {
      if (speakers_[index].ended) return;
      waits[index] = speakers_[index].side.box.supervisor().ask(supervisor::Order::report_wait);
    }
    const bool stands_still = waits == last_waits_ && waits[0] != 0 && waits[1] != 0;
    last_waits_ = waits;
    still_checks_ = stands_still ? still_checks_ + 1 : 0;
    if (still_checks_ == 1) {
      for (Speaker& speaker : speakers_) speaker.line.pass_on_closing();
    } else if (still_checks_ == checks_for_deadlock) {
      dialogue_.deadlocked = true;
      stop(speakers_[0]);
    }
  }

  static void stop(Speaker& speaker) {
    speaker.side.box.supervisor().tell(supervisor::Order::stop);
  }

  const DialogueRequest& request_;
  std::size_t room_;
  Dialogue dialogue_;
  std::array<Speaker, 2> speakers_;
  std::array<std::uint64_t, 2> last_waits_{};
  int still_checks_ = 0;
};

DialogueLauncher::DialogueLauncher(const Sandbox& sandbox, const Program& program,
                                   const Limits& limits, const Program& partner,
                                   const Limits& partner_limits)
    : program_(std::make_unique<Side>(sandbox, program, limits)),
      partner_(std::make_unique<Side>(sandbox, partner, partner_limits)) {}

DialogueLauncher::~DialogueLauncher() = default;

Dialogue DialogueLauncher::run(const DialogueRequest& request) {
  return Exchange(*program_, *partner_, request).finish();
}

}  // namespace gauntlet
