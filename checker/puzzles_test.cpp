#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include <gmock/gmock.h>

#include "checker/robots/checker.hpp"
#include "checker/snake/checker.hpp"
#include "checker/vacuum/checker.hpp"
#include "reference/robots/robots.hpp"
#include "reference/snake/snake.hpp"
#include "reference/testing.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet {
namespace {

struct Puzzle {
  std::string name;
  Reference reference;
  Checker checker;

  std::vector<std::filesystem::path> files_in(const std::string& folder) const {
    const auto root = std::filesystem::path(GAUNTLET_SOURCE_DIR) / "cases" / name / folder;
    return {std::filesystem::recursive_directory_iterator(root), {}};
  }

  std::vector<std::string> stored_inputs() const {
    std::vector<std::string> inputs;
    for (const std::filesystem::path& file : files_in("data")) {
      if (file.extension() != ".in") continue;
      inputs.push_back((std::ostringstream() << std::ifstream(file).rdbuf()).str());
    }
    return inputs;
  }

  std::vector<std::string> stored_inputs_and_counterparts() const {
    std::vector<std::string> inputs = stored_inputs();
    for (const Mistake& mistake : checker.mistakes) {
      for (const Variation& variation : mistake.variations) {
        if (!variation.counterpart) continue;
        for (const std::string& one : stored_inputs()) inputs.push_back(variation.counterpart(one));
      }
    }
    return inputs;
  }
};

std::vector<Puzzle> puzzles() {
  return {{"robots", robots::reference(), robots::checker()},
          {"vacuum", vacuum::reference(), vacuum::checker()},
          {"snake", snake::reference(), snake::checker()}};
}

TEST(Mistakes, EachPredictsTheOutputThatItsMisreadingLeadsTo) {
  struct Example {
    std::string input;
    std::string right;
    std::string mistaken;
  };
  const std::string wall = "Robot 1 crashes into the wall";
  const std::string hit = "Robot 1 crashes into robot 2";
  const std::map<std::string, Example> examples{
      {"axes-swapped", {"1 2/1 1/1 1 N/1 F 1", "OK", wall}},
      {"moved-robot-id", {"3 1/2 2/1 1 E/3 1 W/2 F 1/1 F 1", hit, "Robot 1 crashes into robot 1"}},
      {"turn-erases-robot", {"2 1/2 2/1 1 E/2 1 N/2 L 1/1 F 1", hit, "OK"}},
      {"wall-before-robot", {"1 2/2 1/1 2 S/1 1 N/1 F 3", hit, wall}},
      {"start-is-wall", {"3 5/1 2 0/1 1 1 1 1/1 0 0 0 1/1 1 1 1 1", "3", "2"}},
      {"backs-through-walls", {"5 3/3 1 2/1 1 1/1 0 1/1 1 1/1 0 1/1 1 1", "1", "2"}},
      {"start-not-body", {"2/3/1 2/2 2/2 1/3/1 D/2 D/3 D", "4", "5"}},
      {"apple-stays", {"2/2/1 2/2 2/5/1 D/2 D/3 D/4 D/5 D", "7", "6"}},
      {"clock-capped", {"2/0/4/1 D/2 D/3 D/4 D", "6", "4"}}};
  std::size_t tried = 0;
  for (const Puzzle& puzzle : puzzles()) {
    for (const Mistake& mistake : puzzle.checker.mistakes) {
      if (!examples.contains(mistake.id)) continue;
      const auto& [input, right, mistaken] = examples.at(mistake.id);
      EXPECT_EQ(puzzle.reference.solve(unfolded(input)), right + '\n') << mistake.id;
      EXPECT_EQ(mistake.variations.front().predict(unfolded(input)), mistaken + '\n') << mistake.id;
      ++tried;
    }
  }
  EXPECT_EQ(tried, examples.size());
}

TEST(Mistakes, EachHasAnIdOfItsOwnAndAProgramThatMakesIt) {
  for (const Puzzle& puzzle : puzzles()) {
    std::set<std::string> programs;
    for (const auto& file : puzzle.files_in("submissions")) programs.insert(file.stem());
    EXPECT_GE(puzzle.checker.mistakes.size(), 12) << puzzle.name;
    for (const Mistake& mistake : puzzle.checker.mistakes) {
      EXPECT_EQ(programs.erase(mistake.id), 1) << mistake.id;
    }
  }
}

TEST(Mistakes, TheTestSetTellsEachVariationFromTheReferenceAndFromEveryOtherMistake) {
  using Outputs = std::vector<std::optional<std::string>>;
  for (const Puzzle& puzzle : puzzles()) {
    const std::vector<std::string> inputs = puzzle.stored_inputs_and_counterparts();
    const auto outputs_of = [&](const auto& program) {
      Outputs outputs(inputs.size());
      std::transform(inputs.begin(), inputs.end(), outputs.begin(), program);
      return outputs;
    };
    std::map<Outputs, std::string> owners{{outputs_of(puzzle.reference.solve), "the reference"}};
    for (const Mistake& mistake : puzzle.checker.mistakes) {
      for (const Variation& variation : mistake.variations) {
        const auto owner = owners.emplace(outputs_of(variation.predict), mistake.id).first;
        EXPECT_EQ(owner->second, mistake.id);
      }
    }
  }
}

TEST(Mistakes, AMistakenTraceEndsInThePredictionAndPartsFromTheRightOneWhenThatIsWrong) {
  for (const Puzzle& puzzle : puzzles()) {
    for (const std::string& input : puzzle.stored_inputs()) {
      if (input.size() > 200) continue;
      const Trace right = puzzle.reference.trace(input);
      for (const Mistake& mistake : puzzle.checker.mistakes) {
        for (const Variation& variation : mistake.variations) {
          const Trace mistaken = variation.trace(input);
          const std::optional<std::string> output = variation.predict(input);
          if (!output) continue;
          ASSERT_EQ(mistaken.answer + '\n', output) << mistake.id << '\n' << input;
          ASSERT_TRUE(mistaken.answer == right.answer || parting_frame(right, mistaken));
        }
      }
    }
  }
}

std::string refusal_of(const Checker& checker, const std::string& input) {
  const std::optional<Violation> violation = checker.validate(unfolded(input)).violation;
  return violation ? describe(*violation) : "legal";
}

TEST(Rules, ARoomNeedsAWallAllRoundAndFloorUnderTheRobot) {
  const Checker checker = vacuum::checker();
  EXPECT_EQ(refusal_of(checker, "3 3/1 1 0/1 1 1/1 0 1/1 1 1"), "legal");
  EXPECT_THAT(refusal_of(checker, "3 3/1 1 0/1 1 1/1 0 0/1 1 1"),
              testing::StartsWith("line 4: cell (1, 2) is 0"));
  EXPECT_THAT(refusal_of(checker, "3 3/0 1 0/1 1 1/1 0 1/1 1 1"),
              testing::StartsWith("line 2: r and c name the wall at (0, 1)"));
}

TEST(Rules, NoAppleLiesWhereTheSnakeStarts) {
  EXPECT_THAT(refusal_of(snake::checker(), "2/2/1 2/1 1/1/1 D"),
              testing::StartsWith("line 4: row and col are 1 1"));
}

TEST(Ranges, EveryRightAnswerIsInRange) {
  for (const Puzzle& puzzle : puzzles()) {
    for (const std::string& input : puzzle.stored_inputs()) {
      EXPECT_EQ(puzzle.checker.out_of_range(input, puzzle.reference.solve(input)), std::nullopt);
    }
  }
}

TEST(Ranges, AnOutputThatNoRunCouldGiveIsOutOfRange) {
  const auto refused = [](const Checker& checker, const char* input, const char* output) {
    return checker.out_of_range(unfolded(input), output).has_value();
  };
  const char* two_robots = "2 1/2 1/1 1 E/2 1 N/1 F 1";
  EXPECT_FALSE(refused(robots::checker(), two_robots, "Robot 1 crashes into the wall"));
  for (const char* output : {"Robot 2 crashes into the wall", "Robot 1 crashes into robot 1",
                             "Robot 1 crashes into robot 3", "ok"}) {
    EXPECT_TRUE(refused(robots::checker(), two_robots, output)) << output;
  }
  for (const char* output : {"0", "2", "1 1", "1x", ""}) {
    EXPECT_TRUE(refused(vacuum::checker(), "3 3/1 1 0/1 1 1/1 0 1/1 1 1", output)) << output;
  }
  EXPECT_TRUE(refused(snake::checker(), "2/0/1/1 D", "1"));
  EXPECT_TRUE(refused(snake::checker(), "2/0/1/1 D", "4"));
}

}  // namespace
}  // namespace gauntlet
