#pragma once

#include <functional>
#include <span>
#include <string>

#include "runner/cli/deliver.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

/// `--watch`: asking again each time that the user saves.
class Watch {
 public:
  void add_option(Parser& options);

  /// Delivers what `ask` reports on `request`. When watching, it does so again after each change to
  /// one of `paths`, with the last counterexample first, until it is interrupted.
  ExitStatus deliver(const std::function<Report()>& ask, Request& request,
                     std::span<const std::string> paths, const Delivery& delivery,
                     Console& console) const;

 private:
  bool wanted_ = false;
};

}  // namespace gauntlet
