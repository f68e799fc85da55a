#include "runner/cli/watch.hpp"

#include <poll.h>

#include <filesystem>
#include <map>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

// Times are polled, as inotify hears nothing from a network folder or from Windows' side of WSL.
constexpr int milliseconds_between_looks = 150;
constexpr std::size_t most_watched_files = 5000;

using WriteTimes = std::map<std::filesystem::path, std::filesystem::file_time_type>;

WriteTimes write_times(std::span<const std::string> paths) {
  namespace fs = std::filesystem;
  WriteTimes times;
  std::error_code gone;
  for (const std::string& path : paths) {
    if (fs::is_regular_file(path, gone)) times[path] = fs::last_write_time(path, gone);
    for (fs::recursive_directory_iterator below(path, gone), end;
         below != end && times.size() < most_watched_files; below.increment(gone)) {
      if (below->path().filename().string().starts_with('.')) {
        below.disable_recursion_pending();  // An editor's swap file, or .git.
      } else if (below->is_regular_file(gone)) {
        times[below->path()] = below->last_write_time(gone);
      }
    }
  }
  return times;
}

/// Waits until the files differ from `known` and have stopped changing. False if interrupted.
bool wait_for_save(std::span<const std::string> paths, const WriteTimes& known) {
  pollfd stop{interrupt_descriptor(), POLLIN, 0};
  for (WriteTimes last = known; !interrupted(); ::poll(&stop, 1, milliseconds_between_looks)) {
    WriteTimes now = write_times(paths);
    if (now != known && now == last) return true;
    last = std::move(now);
  }
  return false;
}

}  // namespace

void Watch::add_option(Parser& options) {
  options.flag({"watch", "", "run again on each save, with the last counterexample first"},
               wanted_);
}

ExitStatus Watch::deliver(const std::function<Report()>& ask, Request& request,
                          std::span<const std::string> paths, const Delivery& delivery,
                          Console& console) const {
  if (!wanted_) return delivery.deliver(ask(), request.problem, console);
  for (bool first = true;; first = false) {
    const WriteTimes submitted = write_times(request.submissions);
    try {
      delivery.check();
      Report report = ask();
      if (!report.is_class && !report.submissions.empty()) {
        const std::vector<Counterexample>& found = report.submissions[0].counterexamples;
        if (!found.empty() && !found[0].truncated) request.first = found[0];
      }
      delivery.deliver(std::move(report), request.problem, console);
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      if (first) throw;
      console.warn(error.what());  // The next save may mend it.
    }
    // What the run itself wrote is no save, but a change to a submitted file while it ran is.
    WriteTimes known = write_times(paths);
    for (const std::string& path : request.submissions) {
      if (submitted.contains(path)) known[path] = submitted.at(path);
    }
    if (!interrupted()) console.warn("waiting for a save; Ctrl-C stops");
    if (!wait_for_save(paths, known)) return ExitStatus::interrupted;
  }
}

}  // namespace gauntlet
