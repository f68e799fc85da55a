#pragma once

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "reference/text/phrases.hpp"
#include "runner/classroom/roster.hpp"
#include "runner/judge/judge.hpp"
#include "runner/process/errors.hpp"
#include "runner/search/search.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// What sets one command's Context apart.
struct Purpose {
  std::string command;
  bool fresh_seed = false;  ///< Whether a call with no seed and no shard gets a new one.
  /// Makes the problem, where the request does not name one.
  std::function<Problem(const Toolchain&, const Warn&)> make_problem;
};

/// A request's problem, and the tools to judge it as the request says. The request and the listener
/// must outlive it. Once it is made, any thread may use it.
class Context {
 public:
  Context(Purpose purpose, const Request& request, Listener& listener);

  const std::string& command() const { return purpose_.command; }
  const Request& request() const { return request_; }
  Listener& listener() const { return listener_; }
  /// With the request's comparison and tolerance applied.
  const Problem& problem() const { return problem_; }
  /// For a search under a guessed format, which changes as it goes. No other thread may be running.
  void replace_problem(Problem problem) { problem_ = std::move(problem); }
  /// Chooses the sandbox on first use, so a command that runs nothing needs none.
  const Toolchain& toolchain() const;

  int jobs() const;
  std::uint64_t seed() const { return seed_; }
  std::filesystem::path counterexample_folder() const;
  /// UsageError for a scenario that the problem lacks.
  SearchOptions search_options(const Searching& searching) const;

  /// The submissions in these files, folders and zips. Says what it passed over.
  Roster roster(const std::vector<std::string>& paths) const;
  Build build(const std::filesystem::path& submission) const;
  /// Where the problem states no time limit, the first call times its accepted submissions.
  Limits problem_limits() const;
  /// The program under the problem's limits with its language's allowance, or the request's.
  Contestant contestant(const Program& program) const;

  std::string read_input(const InputName& input) const;
  /// The clean text of an input. Throws IllegalInput.
  std::string legal_input(const InputName& input) const;
  /// UsageError, saying what to add, unless the problem can do this.
  void require_reference() const;
  void require_generator() const;

  /// A report on this request that has no submissions yet.
  Report new_report() const;

 private:
  Problem load() const;

  Purpose purpose_;
  const Request& request_;
  Listener& listener_;
  std::uint64_t seed_;
  mutable std::mutex toolchain_mutex_;
  mutable std::optional<Toolchain> toolchain_;
  Problem problem_;
  mutable std::atomic<bool> has_class_ = false;  ///< Whether a roster had several people.
  mutable std::mutex limits_mutex_;
  mutable std::optional<Limits> problem_limits_;
};

/// The one of `items` whose `name` was typed. UsageError, with a suggestion, if there is none.
template <typename Item>
const Item& item_named(std::string_view what, std::string_view typed,
                       const std::vector<Item>& items, std::string Item::*name = &Item::name) {
  std::vector<std::string> known;
  for (const Item& item : items) {
    if (item.*name == typed) return item;
    known.push_back(item.*name);
  }
  throw UsageError(unknown_word(what, typed, known));
}

}  // namespace gauntlet
