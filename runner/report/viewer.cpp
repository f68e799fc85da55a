#include "runner/report/viewer.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "runner/report/board.hpp"
#include "runner/report/story.hpp"

namespace gauntlet {
namespace {

constexpr std::array steps_a_second{1, 3, 10, 30, 100, 1000};
constexpr int most_drawings_a_second = 30;
/// The title, the keys, the legend, the caption, and what surrounds a board.
constexpr int lines_around_board = 12;

class Viewer {
 public:
  Viewer(std::string_view title, const Playback& playback, std::size_t frame)
      : title_(title),
        playback_(playback),
        notable_(notable_frames(playback)),
        parting_(parting_frame(playback)),
        last_(last_frame(playback)),
        frame_(frame) {
    constexpr std::size_t longest_play_in_seconds = 120;
    while (last_ > steps_a_second.at(speed_) * longest_play_in_seconds && faster()) continue;
  }

  std::string picture(Screen::Size size) const {
    const BoardStyle style{use_colour(), size.columns - 1, size.rows - lines_around_board};
    return fmt::format(
        "{}: step {} of {}{}{}\n"
        "left/right step   up/down events   space {}   +/- speed\n"
        "g/G start/end   123g step 123   {}q quit\n{}\n{}",
        title_, frame_, last_, parting_ == frame_ ? ", where the runs part" : "",
        !number_.empty() ? "   go to " + number_
        : playing_       ? fmt::format("   playing, {} a second", steps_a_second.at(speed_))
                         : "",
        playing_ ? "pause" : "play", parting_ ? "p where they part   " : "",
        draw_legend(playback_, style), draw_frame(playback_, frame_, style));
  }

  /// How long until `tick` is due. Nothing while paused.
  std::optional<std::chrono::milliseconds> pause() const {
    if (!playing_) return std::nullopt;
    return std::chrono::milliseconds(1000 * stride() / steps_a_second.at(speed_));
  }

  void tick() {
    if (!playing_) return;
    frame_ = std::min(frame_ + stride(), last_);
    playing_ = frame_ < last_;
  }

  void press(const std::string& key) {
    if (key.size() == 1 && key[0] >= '0' && key[0] <= '9') {
      if (number_.size() < 9) number_ += key;
      return;
    }
    if (key == " ") {
      playing_ = !playing_;
      if (playing_ && frame_ == last_) frame_ = 0;
    } else if (key == "+" || key == "=") {
      faster();
    } else if (key == "-") {
      speed_ -= speed_ > 0 ? 1 : 0;
    } else if (const auto frame = target_of(key)) {
      frame_ = std::min(*frame, last_);
      playing_ = false;
    }
    number_.clear();
  }

 private:
  bool faster() { return speed_ + 1 < steps_a_second.size() && ++speed_ > 0; }

  int stride() const { return std::max(steps_a_second.at(speed_) / most_drawings_a_second, 1); }

  std::optional<std::size_t> target_of(const std::string& key) const {
    const std::size_t page = last_ / 10 + 1;
    if (!number_.empty() && (key == "g" || key == "G" || key == "\n")) return std::stoul(number_);
    if (key == "right" || key == "l" || key == "\n") return frame_ + 1;
    if (key == "left" || key == "h") return frame_ - std::min<std::size_t>(frame_, 1);
    if (key == "page-down") return frame_ + page;
    if (key == "page-up") return frame_ - std::min(frame_, page);
    if (key == "home" || key == "g") return 0;
    if (key == "end" || key == "G") return last_;
    if (key == "p") return parting_;
    if ((key == "down" || key == "j") && frame_ < last_) {
      return *std::upper_bound(notable_.begin(), notable_.end(), frame_);
    }
    if ((key == "up" || key == "k") && frame_ > 0) {
      return *std::prev(std::lower_bound(notable_.begin(), notable_.end(), frame_));
    }
    return std::nullopt;
  }

  std::string_view title_;
  const Playback& playback_;
  std::vector<std::size_t> notable_;
  std::optional<std::size_t> parting_;
  std::size_t last_;
  std::size_t frame_;
  std::size_t speed_ = 1;
  bool playing_ = false;
  std::string number_;  ///< The digits typed so far.
};

}  // namespace

void view_playback(Screen& screen, std::string_view title, const Playback& playback,
                   std::size_t frame) {
  Viewer viewer(title, playback, frame);
  while (true) {
    screen.show(viewer.picture(screen.size()));
    const std::string key = screen.wait_for_key(viewer.pause());
    if (key == "q" || key == "escape" || key == "\x04") return;
    if (key.empty()) {
      viewer.tick();
    } else {
      viewer.press(key);
    }
  }
}

}  // namespace gauntlet
