#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "checker/extra_output.hpp"
#include "runner/diagnose/file_input.hpp"
#include "runner/diagnose/known_mistakes.hpp"
#include "runner/diagnose/plain_causes.hpp"

namespace gauntlet {
namespace {

/// The output for an input that is one number, or nothing for a crash.
using Behaviour = std::function<std::optional<std::string>(int input)>;

class Behaving : public Launcher {
 public:
  explicit Behaving(Behaviour behaviour) : behaviour_(std::move(behaviour)) {}
  Run run(const RunRequest& asked) override {
    const std::optional<std::string> output = behaviour_(std::stoi(asked.input.text()));
    return {.code = output ? 0 : 1, .output = Content(output.value_or(""))};
  }

 private:
  Behaviour behaviour_;
};

/// A program on a problem whose inputs are 1, 2, 3 and so on.
struct Counting {
  Counting(const Behaviour& right, const Behaviour& program) {
    problem.reference.solve = [=](std::string_view in) {
      return *right(std::stoi(std::string(in)));
    };
    problem.generator.explore = [](std::uint64_t, std::string_view) -> InputStream {
      return [last = 0]() mutable { return GeneratedInput{std::to_string(++last)}; };
    };
    contestant.start_cold = [=](const Limits&) { return std::make_unique<Behaving>(program); };
  }

  Judgement on(int input) const { return Judge(problem, contestant).judge(std::to_string(input)); }

  Problem problem;
  Contestant contestant;
};

/// Doubles its input, but is one too high where `slips` holds.
Behaviour doubling(bool (*slips)(int)) {
  return [=](int n) { return std::to_string(2 * n + (slips(n) ? 1 : 0)); };
}
const Behaviour doubles_rightly = doubling([](int) { return false; });
const Behaviour slips_on_tens = doubling([](int n) { return n % 10 == 0; });
const Behaviour slips_on_fives = doubling([](int n) { return n % 5 == 0; });

std::string mistake_named(const Behaviour& program,
                          const std::map<std::string, Behaviour>& catalogue) {
  Counting trial(doubles_rightly, program);
  for (const auto& entry : catalogue) {
    const auto predict = [&](std::string_view in) {
      return entry.second(std::stoi(std::string(in)));
    };
    trial.problem.checker.mistakes.push_back({.id = entry.first, .variations = {{predict}}});
  }
  const Mistake* named = MistakeMatcher(trial.problem, trial.contestant, 1).identify(trial.on(10));
  return named ? named->id : "none";
}

TEST(MistakeMatcher, FurtherInputsTellApartMistakesThatAgreeOnTheCounterexample) {
  const std::map<std::string, Behaviour> both{{"fives", slips_on_fives}, {"tens", slips_on_tens}};
  EXPECT_EQ(mistake_named(slips_on_tens, both), "tens");
  EXPECT_EQ(mistake_named(slips_on_fives, both), "fives");
}

TEST(MistakeMatcher, AProgramThatIsWrongMoreOftenOrLessOftenThanAMistakeIsNotNamed) {
  EXPECT_EQ(mistake_named(slips_on_fives, {{"tens", slips_on_tens}}), "none");
  EXPECT_EQ(mistake_named(slips_on_tens, {{"fives", slips_on_fives}}), "none");
}

TEST(MistakeMatcher, MistakesThatNoInputTellsApartAreNotNamed) {
  EXPECT_EQ(mistake_named(slips_on_tens, {{"one", slips_on_tens}, {"twin", slips_on_tens}}),
            "none");
}

TEST(MistakeMatcher, TheCounterexampleAloneIsNotEnough) {
  const Behaviour slips_once = doubling([](int n) { return n == 10; });
  EXPECT_EQ(mistake_named(slips_once, {{"once", slips_once}}), "none");
}

TEST(MistakeMatcher, ACrashOnAProbeDoesNotCountAgainstAMistake) {
  const Behaviour fragile = [](int n) { return n % 3 == 0 ? std::nullopt : slips_on_tens(n); };
  EXPECT_EQ(mistake_named(fragile, {{"tens", slips_on_tens}}), "tens");
}

TEST(MistakeMatcher, AMistakeExplainsACrashOnlyWhereItPredictsOne) {
  const Behaviour crashes = [](int n) { return n == 10 ? std::nullopt : slips_on_tens(n); };
  EXPECT_EQ(mistake_named(crashes, {{"tens", slips_on_tens}}), "none");
  EXPECT_EQ(mistake_named(crashes, {{"crashing", crashes}}), "crashing");
}

std::string_view part_kept(const Behaviour& right, const Behaviour& program) {
  const Counting trial(right, program);
  const AnswerPart* part =
      find_answer_part(OtherRuns(trial.problem, trial.contestant, 1).attempts(), {});
  return part ? part->keeps : "none";
}

/// Fills in {0} with the input and {1} with its double.
Behaviour printing(const std::string& pattern) {
  return [=](int n) { return fmt::format(fmt::runtime(pattern), n, 2 * n); };
}

TEST(ExtraOutput, TheAnswerIsFoundAfterBeforeAmidAndBesideOtherText) {
  EXPECT_EQ(part_kept(printing("{1}"), printing("{0}\n{1}")), "the end of the output");
  EXPECT_EQ(part_kept(printing("{1}"), printing("{1}\ntook {0} ms")), "the start of the output");
  EXPECT_EQ(part_kept(printing("{0}\n{1}"), printing("{0}\nhere\n{1}")),
            "the lines that look like an answer");
  EXPECT_EQ(part_kept(printing("{1}"), printing("Answer: {1}")), "the output without its prompts");
}

TEST(ExtraOutput, OneItemTooManyInAListIsNoDebugOutput) {
  const auto listing_from = [](int first) -> Behaviour {
    return [=](int n) {
      std::string list;
      for (int item = first; item <= n; ++item) list += fmt::format("{}\n", item);
      return list;
    };
  };
  EXPECT_EQ(part_kept(listing_from(1), listing_from(0)), "none");
}

TEST(ExtraOutput, ALastLineThatIsRightByChanceIsNoDebugOutput) {
  EXPECT_EQ(part_kept(printing("{1}"), printing("{0}\n4")), "none");
}

TEST(ExtraOutput, TextThatIsNoAnswerIsDebugOutputEvenBesideAWrongAnswer) {
  EXPECT_EQ(part_kept(printing("{1}"), printing("DEBUG\n{0}")), "the end of the output");
  EXPECT_EQ(part_kept(printing("{1}"), printing("{0}\n{0} {0}")), "the start of the output");
  EXPECT_EQ(part_kept(printing("{1}"), printing("no idea\nat all")), "none");
}

TEST(ExtraOutput, ASecondAnswerIsNoDebugOutput) {
  const Behaviour parity = [](int n) { return n % 2 == 0 ? "YES" : "NO"; };
  EXPECT_EQ(part_kept(parity, [](int n) { return n % 2 == 0 ? "YES\nNO" : "NO"; }), "none");
  EXPECT_EQ(part_kept(printing("Got {1}"), printing("Got {0}\nGot {1}")), "none");
  EXPECT_EQ(part_kept(printing("{1}"), printing("{1}\n{0}")), "none");
}

TEST(ExtraOutput, NothingIsSiftedDownToAnEmptyAnswer) {
  EXPECT_EQ(part_kept(printing(""), printing("{1}")), "none");
  EXPECT_EQ(part_kept(printing("\n"), printing("twice is {1}")), "none");
}

std::string plain_cause_of(const Behaviour& right, const Behaviour& program) {
  const Counting trial(right, program);
  OtherRuns others(trial.problem, trial.contestant, 1);
  return find_plain_cause(trial.problem, {}, trial.on(5), others).value_or(Cause{"none"}).id;
}

TEST(PlainCauses, OnlyIdleZerosAfterAPointAreAMatterOfFormat) {
  EXPECT_EQ(plain_cause_of(printing("{0} {1}"), printing("{0} {1}.0")), "number-format");
  EXPECT_EQ(plain_cause_of(printing("{0}.50"), printing("{0}.5")), "number-format");
  for (const char* wrong : {"{1}0", "1.0", "{1}.01", "{1}.0 0"}) {
    EXPECT_EQ(plain_cause_of(printing("{1}"), printing(wrong)), "none") << wrong;
  }
}

TEST(PlainCauses, AProgramThatPrintsOnOtherInputsIsNotSilent) {
  EXPECT_EQ(plain_cause_of(printing("{1}"), printing("\n")), "no-output");
  EXPECT_EQ(plain_cause_of(printing("{1}"), [](int n) { return n == 5 ? "" : "2"; }), "none");
}

TEST(PlainCauses, AnExitStatusIsNotTheCauseWhenTheAnswerIsMissing) {
  EXPECT_EQ(plain_cause_of(printing("{1}"), [](int) { return std::nullopt; }), "none");
}

TEST(PlainCauses, ATimeoutIsAnEndlessLoopOnlyWhereTheWorkIsKnownToBeSlight) {
  Counting trial(doubles_rightly, doubles_rightly);
  trial.problem.checker.validate = [](std::string_view) { return Validation{}; };
  OtherRuns others(trial.problem, trial.contestant, 1);
  const auto named = [&](const char* input, Ending ending, int milliseconds) {
    const Judgement timeout{Verdict::time_limit, "", {"", Content(input)}, {.ending = ending}};
    const Limits limits{.time = std::chrono::milliseconds(milliseconds)};
    return find_plain_cause(trial.problem, limits, timeout, others).has_value();
  };
  EXPECT_FALSE(named("5", Ending::time_limit, 1000));
  trial.problem.reference.trace = [](std::string_view steps) {
    Trace trace;
    trace.frames.resize(std::stoi(std::string(steps)));
    return trace;
  };
  EXPECT_TRUE(named("5", Ending::time_limit, 1000));
  EXPECT_FALSE(named("5000", Ending::time_limit, 1000));
  EXPECT_FALSE(named("5", Ending::idle, 1000));
  EXPECT_FALSE(named("5", Ending::time_limit, 10));
}

std::string misspelling_in(const Behaviour& right, const Behaviour& program) {
  const Counting trial(right, program);
  OtherRuns others(trial.problem, trial.contestant, 1);
  return find_misspelling(trial.problem, trial.on(1), others)
      .value_or(Cause{.message = "none"})
      .message;
}

TEST(Spelling, ASlipInFixedTextIsQuotedBesideTheRightText) {
  EXPECT_THAT(
      misspelling_in(printing("Case {0}: {1}"), printing("case {0}: {1}")),
      testing::HasSubstr(
          R"(capitals: the program prints "case 1: 2", and the judge wants exactly "Case 1: 2")"));
  for (const char* slip :
       {"{0} crashed into the wall", "{0} crashes into wall", "{0} crashes into the wall."}) {
    EXPECT_THAT(misspelling_in(printing("{0} crashes into the wall"), printing(slip)),
                testing::HasSubstr("spelling"));
  }
}

TEST(Spelling, AWrongNumberOrSignIsNoMisspelling) {
  EXPECT_EQ(misspelling_in(printing("Case {0}: {1}"), printing("case {0}: {0}")), "none");
  EXPECT_EQ(misspelling_in(printing("Case {0}: {1}"), printing("Case {0}: -{1}")), "none");
}

TEST(Spelling, TheWrongOneOfTwoSimilarAnswersIsNoMisspelling) {
  const Behaviour right = [](int n) { return n % 2 == 0 ? "possible" : "impossible"; };
  EXPECT_EQ(misspelling_in(right, printing("possible")), "none");
}

TEST(Spelling, AComputedWordThatIsNearlyRightIsNoMisspelling) {
  const Behaviour right = [](int n) { return std::string(n + 5, 'a'); };
  const Behaviour program = [](int n) { return std::string(n + 4, 'a') + 'b'; };
  EXPECT_EQ(misspelling_in(right, program), "none");
}

TEST(FileInput, TheLineThatOpensAFileIsFoundInEachLanguage) {
  EXPECT_EQ(line_opening_a_file("\nfreopen (\"a//b.in\", \"r\", stdin);", c_syntax), 2);
  EXPECT_EQ(line_opening_a_file("#include <fstream>\nifstream cin(\"in\");", c_syntax), 2);
  EXPECT_EQ(line_opening_a_file("import sys\nsys.stdin = open('in.txt')", python_syntax), 2);
  EXPECT_EQ(line_opening_a_file("import java.io.FileInputStream;\n"
                                "System.setIn(new FileInputStream(\"in\"));",
                                java_syntax),
            2);
  EXPECT_EQ(line_opening_a_file("fs.readFileSync('./input.txt')", javascript_syntax), 1);
}

TEST(FileInput, CommentsGuardedLinesWritingAndStandardInputDoNotCount) {
  EXPECT_EQ(line_opening_a_file("// freopen(\"a\", \"r\", stdin);\n"
                                "/*\n freopen(\"b\", \"r\", stdin); */\n"
                                "#ifndef ONLINE_JUDGE\nfreopen(\"c\", \"r\", stdin);\n#endif\n"
                                "freopen(\"d\", \"w\", stdout);\n"
                                "fopen(\"e\", \"w\");\n"
                                "fopen(\"f\", \"r\");\n",
                                c_syntax),
            9);
  EXPECT_EQ(line_opening_a_file("# open('a')\nopen(0).read()", python_syntax), std::nullopt);
  EXPECT_EQ(line_opening_a_file("fs.readFileSync('/dev/stdin')", javascript_syntax), std::nullopt);
}

}  // namespace
}  // namespace gauntlet
