#include "runner/search/engine.hpp"

#include <stdexcept>
#include <vector>

#include <gmock/gmock.h>

#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

/// Each input is a digest of all that its source had heard when it was made.
std::vector<std::string> inputs_of_a_listener(std::size_t batch, int jobs) {
  std::uint64_t heard = 0;
  std::uint64_t made = 0;
  const auto source =
      source_from([&] { return trial_of("", std::to_string(Random(heard + ++made).next())); },
                  batch, [&](const Trial& trial) { heard = heard * 31 + trial.detail.back(); });
  const auto echo = [](Trial& trial, const Oracle&) { trial.detail = trial.test.input.text(); };
  std::vector<std::string> inputs;
  const Objective note = [&](const Trial& trial) {
    inputs.push_back(trial.detail);
    return Progression::go_on;
  };
  run_search({*source, [&] { return evaluator_from(echo); }, no_oracle(), note},
             {.runs = 3000, .jobs = jobs});
  return inputs;
}

/// Inputs count up from 0. The program fails on `failing`, and the evaluator throws on `fatal`.
SearchEnd count_up(int inputs, std::uint64_t failing, std::uint64_t fatal, SearchBounds bounds) {
  const auto source = source_from([&]() -> std::optional<Trial> {
    if (inputs-- == 0) return std::nullopt;
    return trial_of("", "");
  });
  const auto judge = [&](Trial& trial, const Oracle&) {
    if (trial.index == fatal) throw std::domain_error("fatal");
    if (trial.index == failing) trial.verdict = Verdict::wrong_answer;
  };
  bounds.jobs = 4;
  return run_search({*source, [&] { return evaluator_from(judge); }, no_oracle(), first_failure},
                    bounds);
}

TEST(Engine, ASourceThatListensGivesTheSameInputsWhateverTheJobs) {
  const std::vector<std::string> alone = inputs_of_a_listener(16, 1);
  EXPECT_EQ(alone.size(), 3000);
  EXPECT_EQ(alone, inputs_of_a_listener(16, 5));
  EXPECT_NE(alone, inputs_of_a_listener(0, 1));
}

TEST(Engine, ASourceHearsOfEveryBatchButTheLatest) {
  for (const auto& [batch, expected] : {std::pair{1, std::vector{0, 1, 2, 3, 4, 5, 6}},
                                        std::pair{2, std::vector{0, 0, 0, 0, 2, 2, 4}}}) {
    int heard = 0;
    std::vector<int> heard_before;
    const auto next = [&] {
      heard_before.push_back(heard);
      return trial_of("", "");
    };
    const auto idle = [] { return evaluator_from([](Trial&, const Oracle&) {}); };
    run_search({*source_from(next, batch, [&](const Trial&) { ++heard; }), idle, no_oracle(),
                first_failure},
               {.runs = 7, .jobs = 3});
    EXPECT_EQ(heard_before, expected);
  }
}

TEST(Engine, SaysWhyItEnded) {
  EXPECT_EQ(count_up(900, 500, 999, {}), SearchEnd::stopped);
  EXPECT_EQ(count_up(900, 500, 999, {.runs = 500}), SearchEnd::out_of_runs);
  EXPECT_EQ(count_up(500, 500, 999, {}), SearchEnd::out_of_inputs);
  EXPECT_EQ(count_up(900, 500, 999, {.budget = std::chrono::seconds(0)}), SearchEnd::out_of_time);
  EXPECT_EQ(count_up(900, 0, 999, {.budget = std::chrono::seconds(0)}), SearchEnd::stopped);
}

TEST(Engine, AnErrorCountsOnlyIfItComesBeforeTheFind) {
  EXPECT_EQ(count_up(900, 500, 501, {}), SearchEnd::stopped);
  EXPECT_THROW(count_up(900, 500, 499, {}), std::domain_error);
}

}  // namespace
}  // namespace gauntlet
