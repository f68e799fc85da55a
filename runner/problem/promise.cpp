#include "runner/problem/promise.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t max_glob_expansions = 4096;

/// "a.{c,py}" becomes "a.c" and "a.py".
std::vector<std::string> without_braces(std::string_view glob) {
  std::vector<std::string> plain;
  std::vector<std::string> pending{std::string(glob)};
  while (!pending.empty()) {
    const std::string next = std::move(pending.back());
    pending.pop_back();
    const std::size_t close = next.find('}');
    const std::size_t open = close == std::string::npos ? close : next.rfind('{', close);
    if (open == std::string::npos) {
      plain.push_back(next);
      continue;
    }
    for (std::size_t start = open + 1; start <= close;) {
      const std::size_t end = next.find_first_of(",}", start);
      pending.push_back(next.substr(0, open) + boost::trim_copy(next.substr(start, end - start)) +
                        next.substr(close + 1));
      start = end + 1;
    }
    if (plain.size() + pending.size() > max_glob_expansions) {
      throw UsageError(fmt::format("the pattern '{}' stands for more than {} names. Use * instead.",
                                   printable_line(glob), max_glob_expansions));
    }
  }
  return plain;
}

std::string either_verdict(const std::set<PackageVerdict>& verdicts) {
  std::string text;
  for (const PackageVerdict verdict : verdicts) {
    text.append(text.empty() ? "" : " or ").append(code_of(verdict));
  }
  return text;
}

}  // namespace

std::string_view code_of(PackageVerdict verdict) {
  constexpr std::array codes{"AC", "WA", "TLE", "RTE"};
  return codes.at(static_cast<std::size_t>(verdict));
}

bool Promise::covers(std::string_view case_name) const {
  return cases.empty() || matches_glob(cases, case_name);
}

bool Promise::permits(PackageVerdict verdict) const {
  return permitted.empty() || permitted.contains(verdict);
}

bool JurySubmission::bounds_time_limit(std::string_view case_name) const {
  return unchecked.empty() &&
         std::any_of(promises.begin(), promises.end(), [&](const Promise& promise) {
           return promise.used_for_time_limit && promise.covers(case_name) &&
                  !promise.permits(PackageVerdict::time_limit);
         });
}

void PromiseCheck::note(std::string_view case_name, const std::vector<PackageVerdict>& verdicts) {
  for (Promise& promise : promises_) {
    if (!promise.covers(case_name)) continue;
    bool permitted = false;
    for (const PackageVerdict verdict : verdicts) {
      if (promise.required.contains(verdict)) promise.required.clear();
      permitted = permitted || promise.permits(verdict);
    }
    if (permitted || !forbidden_.empty()) continue;
    forbidden_ = fmt::format("{} on {}, where it may only get {}", code_of(verdicts.front()),
                             printable_line(case_name), either_verdict(promise.permitted));
  }
}

std::string PromiseCheck::shortfall() const {
  if (!forbidden_.empty()) return forbidden_;
  for (const Promise& promise : promises_) {
    if (promise.required.empty()) continue;
    return fmt::format("no case {}got {}",
                       promise.cases.empty() ? "" : "of " + printable_line(promise.cases) + " ",
                       either_verdict(promise.required));
  }
  return "";
}

bool PromiseCheck::settled() const {
  return !forbidden_.empty() ||
         std::all_of(promises_.begin(), promises_.end(), [](const Promise& promise) {
           return promise.required.empty() && promise.permitted.empty();
         });
}

bool matches_glob(std::string_view glob, std::string_view path) {
  if (glob.ends_with('/')) glob.remove_suffix(1);
  const std::string name(path);
  for (const std::string& pattern : without_braces(glob)) {
    if (fnmatch(pattern.c_str(), name.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0) return true;
  }
  return false;
}

}  // namespace gauntlet
