#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gauntlet {

struct SubmissionRules;

/// The only verdicts that the package format knows.
enum class PackageVerdict : std::uint8_t { accepted, wrong_answer, time_limit, run_time_error };

/// "AC", "WA", "TLE" or "RTE".
std::string_view code_of(PackageVerdict verdict);

/// What a package says that one of its submissions will get.
struct Promise {
  std::string cases;                   ///< A glob of the cases that it covers. Empty for all.
  std::set<PackageVerdict> permitted;  ///< Every case gets one of these. Empty for any.
  std::set<PackageVerdict> required;   ///< Some case gets one of these. Empty for any.
  bool used_for_time_limit = true;

  bool covers(std::string_view case_name) const;
  bool permits(PackageVerdict verdict) const;
};

/// The points that a package says one of its submissions will get.
struct ScorePromise {
  std::string groups;  ///< A glob of the groups that it covers. Empty for the whole.
  double least = 0;
  double most = 0;
};

/// One of a package's own submissions.
struct JurySubmission {
  std::string name;  ///< Its path below `submissions/`.
  std::filesystem::path path;
  std::optional<std::string> language;
  std::string entry;                             ///< The file to start in, if that is stated.
  std::shared_ptr<const SubmissionRules> rules;  ///< Null for none.
  std::vector<Promise> promises;
  /// The code of the verdict on its first failing case, when gauntlet.yaml names one.
  std::optional<std::string> exact;
  std::string unchecked;  ///< Why no promise can be checked, when that is so.
  bool accepted = false;  ///< Promised to be right on every case.
  std::vector<ScorePromise> scores;
  bool partial = false;  ///< Promised to be accepted as a whole, with less than the best score.

  /// Whether a derived time limit must leave room for its run on this case.
  bool bounds_time_limit(std::string_view case_name) const;
};

/// Holds promises against the verdicts of one case after another.
class PromiseCheck {
 public:
  explicit PromiseCheck(std::vector<Promise> promises) : promises_(std::move(promises)) {}

  /// `verdicts` are those that a judge could give the run, the likeliest first. Any may do.
  void note(std::string_view case_name, const std::vector<PackageVerdict>& verdicts);
  /// How the verdicts so far fall short, in a clause that is safe to print. Empty if they do not.
  std::string shortfall() const;
  /// Whether no further case can change the outcome.
  bool settled() const;

 private:
  std::vector<Promise> promises_;  ///< One that is met requires nothing more.
  std::string forbidden_;
};

/// Whether `path` or a folder above it matches `glob`, which may use `*` and `{a,b}`.
bool matches_glob(std::string_view glob, std::string_view path);

}  // namespace gauntlet
