#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "runner/process/digest.hpp"
#include "runner/session/context.hpp"

// Hashes that tell whether two requests ask for the same work, for resuming and for merging shards.

namespace gauntlet {

/// Adds a value of a request to `digest`, member by member where it is GAUNTLET_DECIDES.
template <typename Value>
void add_setting(Digest& digest, const Value& value) {
  if constexpr (requires { Value::members(value); }) {
    std::apply([&](const auto&... member) { (add_setting(digest, member), ...); },
               Value::members(value));
  } else if constexpr (requires { value.has_value(); }) {
    digest.add(value ? "given" : "absent");
    if (value) add_setting(digest, *value);
  } else if constexpr (std::is_convertible_v<Value, std::string>) {
    digest.add(std::string(value));
  } else {
    static_assert(std::is_floating_point_v<Value> ||
                  std::has_unique_object_representations_v<Value>);
    digest.add({reinterpret_cast<const char*>(&value), sizeof value});
  }
}

/// Covers the command, the seed, the problem and how it is judged. Not a derived time limit, which
/// differs between machines.
void add_shared_settings(Digest& digest, const Context& context);

/// All that decides a result, apart from the submission, the test set and the shard. `own` are the
/// deciding parts of the command's own request.
std::string job_settings(const Context& context, const auto&... own) {
  Digest digest;
  add_shared_settings(digest, context);
  (add_setting(digest, own), ...);
  return digest.hex();
}

std::string digest_of(const std::vector<TestCase>& cases);

/// What the shards of one job have in common.
std::string job_digest(const std::string& settings, const std::vector<Submission>& submissions);

}  // namespace gauntlet
