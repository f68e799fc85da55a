#include "runner/session/regrade.hpp"

#include <cmath>

#include <fmt/format.h>

#include "runner/diagnose/diagnose.hpp"
#include "runner/result/score.hpp"
#include "runner/session/job.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t case_hash_digits = 24;

void add_scoring(Digest& digest, Scoring scoring) {
  const auto add = [&]<typename Member>(const char* /*key*/, const Member& member) {
    if constexpr (std::is_same_v<Member, std::vector<Scoring>>) {
      for (const Scoring& part : member) add_scoring(digest, part);
    } else if constexpr (std::is_same_v<Member, std::vector<std::string>>) {
      for (const std::string& name : member) digest.add(name);
    } else {
      add_setting(digest, member);
    }
  };
  scoring.fields(add);
}

}  // namespace

Regrader::Regrader(const GradeRequest& request, const Context& context, const TestSet& set,
                   bool explains, Shard cases)
    : context_(context), set_(set), explains_(explains), shard_(cases), state_(*request.state) {
  const Toolchain& toolchain = context.toolchain();
  grounds_.judging = job_settings(context, std::string(name_of(toolchain.sandbox().level())),
                                  context.problem_limits().time.count(), toolchain.fingerprint());
  Digest marking;
  add_setting(marking, request.grading);
  add_setting(marking, explains);
  if (set.scoring) add_scoring(marking, *set.scoring);
  for (const TestCase& test : set.cases) {
    marking.add(test.name);
    grounds_.cases[test.name] = digest_of({test}).substr(0, case_hash_digits);
  }
  grounds_.marking = marking.hex();
  if (state_.may_hold_version_one()) version_one_.emplace(request, context, set.cases);
}

std::string Regrader::key_of(const Submission& submission) const {
  const std::string& id = submission.student_id;
  return fmt::format("{}/{} {}", shard_.index, shard_.count,
                     id.empty() ? submission.name : "id/" + id);
}

Grounds Regrader::grounds_of(const Submission& submission) const {
  Grounds grounds = grounds_;
  grounds.files = content_digest(submission);
  return grounds;
}

std::optional<SubmissionResult> Regrader::from_version_one(const Submission& submission) const {
  if (!version_one_) return std::nullopt;
  auto result = state_.find_version_one(version_one_->of(submission, explains_, shard_));
  if (!result) return result;
  result->unmarked_cases = set_.unmarked;
  if (result->score) add_score(set_.scoring, *result);
  return result;
}

SubmissionResult Regrader::result_for(const Submission& submission, const Grade& grade) {
  const Grounds now = grounds_of(submission);
  std::optional<Record> last = state_.find(key_of(submission));
  std::optional<SubmissionResult> result = last ? std::nullopt : from_version_one(submission);
  const bool is_same = last && last->grounds == now && last->reruns.empty();
  if (is_same) result = last->result;
  if (result) {
    ++reused_results_;
    restore_playbacks(context_.problem(), *result);
  } else {
    const KnownCases known = [&](const TestCase& test) {
      const CaseResult* found = last ? last->known(test.name, now) : nullptr;
      if (found != nullptr) ++reused_cases_;
      return found;
    };
    const bool still_holds =
        last && last->grounds.files == now.files && last->grounds.judging == now.judging;
    result = grade(known, still_holds ? &last->result : nullptr);
  }
  if (!is_same) save(submission, {*result, now});
  if (!last || !result->finished) return std::move(*result);

  const SubmissionResult& before = last->result;
  result->previous_score = before.score;
  const bool moved = before.score && result->score ? std::abs(*before.score - *result->score) > 1e-6
                                                   : before.verdict != result->verdict;
  if (moved) result->change = last->change_to(now, *result);
  return std::move(*result);
}

void Regrader::note_rerun(const Submission& submission, const SubmissionResult& rerun) {
  std::optional<Record> record = state_.find(key_of(submission));
  if (!record || rerun.cases.empty() || !rerun.finished) return;
  const CaseResult& test = rerun.cases.front();
  const CaseResult* before = record->known(test.name, grounds_of(submission));
  if (before == nullptr || before->verdict == test.verdict) return;
  record->reruns.insert(record->reruns.begin(), test);
  save(submission, *record);
}

void Regrader::save(const Submission& submission, const Record& record) {
  try {
    state_.save(key_of(submission), record);
  } catch (const JudgeError& error) {
    if (!save_failed_.exchange(true)) context_.listener().fail(error.what());
  }
}

void Regrader::tell_savings(std::size_t submissions) const {
  if (reused_results_ + reused_cases_ == 0) return;
  context_.listener().warn(fmt::format(
      "reused {} of {} results from --state{}", reused_results_.load(), submissions,
      reused_cases_ == 0 ? ""
                         : fmt::format(", and {} of the others", counted(reused_cases_, "run"))));
}

}  // namespace gauntlet
