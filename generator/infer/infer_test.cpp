#include "generator/infer/infer.hpp"

#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "checker/checker.hpp"
#include "generator/infer/page.hpp"
#include "generator/plain/plain.hpp"

namespace gauntlet {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string guessed(std::vector<std::string> samples, std::string statement = "") {
  return guess_format({std::move(samples), std::move(statement)}).readings.front();
}

bool reads(const std::string& format, std::string_view input) {
  return !validate_input(parse_format(format), {}, input).violation;
}

std::string refusal(FormatEvidence evidence) {
  try {
    return "guessed " + guess_format(std::move(evidence)).readings.front();
  } catch (const CannotGuess& error) {
    return error.what();
  }
}

struct Shape {
  std::vector<std::string> samples;
  std::string legal;    ///< Of another size, but within what the samples show.
  std::string illegal;  ///< Breaks only the layout, or the rule that the samples keep.
};

TEST(Layouts, AreReadFromSamplesAlone) {
  const std::vector<Shape> shapes{
      {{"5\n7 1 9 1 30\n"}, "3\n9 9 2\n", "3\n9 9\n"},
      {{"2\n3\n50 60 50\n4\n90 10 90 30\n"},
       "3\n3\n10 10 10\n3\n20 90 20\n3\n11 12 11\n",
       "2\n3\n10 10 10\n"},
      {{"5\n2 4 1 5 3\n"}, "4\n4 1 3 2\n", "4\n4 1 3 3\n"},
      {{"6\n2 1\n2 3\n4 2\n5 6\n5 1\n"}, "4\n1 2\n3 1\n3 4\n", "4\n1 2\n2 3\n3 1\n"},
      {{"3 5\nS..#.\n.#...\n#..#E\n"}, "3 4\n.S..\n#..#\nE...\n", "3 4\n.S..\n#.S#\nE...\n"},
      {{"9 9\n5 2\n1 7\n9 9\n0 0\n"}, "5 5\n0 0\n", "5 5\n"},
      {{"6\npush 4\npop\npush 9\ntop\npush 4\npop\n"},
       "3\ntop\npush 7\npop\n",
       "3\ntop 4\npush 7\npop\n"},
      {{"4\n1 2 5000\n2 1 3\n1 3 -700\n2 2 2\n"},
       "3\n1 2 999\n1 3 0\n2 1 2\n",
       "3\n1 2 999\n1 3 0\n2 1 999\n"},
      {{"2\n9 6 14\n0 1\n2 0\n2 1\n5 2\n5 3\n5 5\n3 4\n1 4\n7 4\n8 4\n6 4\n7 5\n8 5\n6 5\n9 9 1\n4 "
        "4\n",
        "1\n6 3 5\n0 1\n1 1\n3 1\n5 2\n5 0\n"},
       "2\n9 6 3\n0 1\n2 0\n5 3\n7 5 2\n1 1\n2 3\n",
       "2\n9 6 3\n0 1\n2 0\n5 3\n"},
      {{"12:30\n", "07:05\n"}, "09:15\n", "9-15\n"},
      {{"[4,1,8,1]\n", "[5,5]\n"}, "[1,8,1]\n", "1 8 1\n"},
      {{"a cat sat on the mat\n", "one two three four\n"}, "no more\n", "no\nmore\n"},
      {{"8\n3 5 5 11 20 27 31 40\n"}, "3\n5 5 9\n", "3\n9 5 5\n"},
      {{"3\n0 5 9\n5 0 7\n9 7 0\n", "4\n0 1 2 8\n1 0 4 5\n2 4 0 6\n8 5 6 0\n"},
       "3\n0 1 1\n1 0 2\n1 2 0\n",
       "3\n0 1 1\n2 0 2\n1 2 0\n"}};
  for (const Shape& shape : shapes) {
    const std::string format = guess_format({shape.samples}).reading_around(shape.samples[0]);
    EXPECT_TRUE(reads(format, shape.legal)) << format << shape.legal;
    EXPECT_FALSE(reads(format, shape.illegal)) << format << shape.illegal;
  }
}

TEST(Readings, AllReadTheSamplesAndEachHoldsTheInputsOfTheNarrowest) {
  const std::string sample = "4 3\n20 7 20 15\n1 3\n2 4\n2 2\n";
  const FormatGuess guess = guess_format({{sample}});
  ASSERT_GT(guess.readings.size(), 1U);
  const InputStream narrow =
      plain_generator(parse_format(guess.readings.front()), {}).explore(1, "");
  for (const std::string& reading : guess.readings) {
    EXPECT_TRUE(reads(reading, sample)) << reading;
    for (int turn = 0; turn < 30; ++turn) EXPECT_TRUE(reads(reading, narrow().text)) << reading;
  }
}

TEST(Readings, TheCautiousOneKeepsWhatMayBeChance) {
  const std::vector<Shape> shapes{
      {{"4\n-7 3 9 -2\n"}, "4\n-1 1 2 3\n", "4\n-1 0 2 3\n"},
      {{"6\n0 1 1 0 0 1\n"}, "6\n0 0 0 1 0 0\n", "6\n0 0 0 0 0 0\n"},
      {{"5\n1 2\n1 3\n3 4\n3 5\n"}, "5\n1 2\n2 3\n2 4\n1 5\n", "5\n1 3\n2 3\n2 4\n1 5\n"},
      {{"4 4\n.#..\n#..#\n..#.\n#..#\n"},
       "4 4\n##..\n.#..\n..#.\n#...\n",
       "4 5\n##...\n.#...\n..#..\n#....\n"},
      {{"2\nACGTGCA\n", "12\nACGCTGACAGAT\n"}, "8\nACGTACGT\n", "9\nACGTACGT\n"},
      {{"5\n97 13 53 13 31\n", "4\n89 2 61 2\n"}, "4\n5 5 7 3\n", "4\n5 5 9 3\n"},
      {{"3/7\n", "8/15\n"}, "4/9\n", "6/9\n"},
      {{"5\n-1 30 12 30 7\n"}, "5\n-1 9 9 8 20\n", "5\n9 -1 9 8 20\n"},
      {{"4 60\n30 5 20 5\n", "5 41\n9 1 9 20 2\n"}, "4 50\n20 5 20 5\n", "4 50\n20 5 20 6\n"},
      {{"3\n7 2 3\n1 9 6\n4 8 5\n", "2\n9 3\n1 4\n"}, "2\n2 9\n5 1\n", "2\n9 3\n3 1\n"},
      {{"4\nadd 7\nask\nadd 7\nask\n"},
       "4\nadd 7\nadd 7\nadd 7\nask\n",
       "4\nask\nask\nask\nask\n"}};
  for (const Shape& shape : shapes) {
    const FormatGuess guess = guess_format({shape.samples});
    EXPECT_TRUE(reads(guess.cautious, shape.legal)) << guess.cautious;
    EXPECT_FALSE(reads(guess.cautious, shape.illegal)) << guess.cautious;
    EXPECT_TRUE(reads(guess.readings.front(), shape.illegal)) << guess.readings.front();
  }
  const FormatGuess stated = guess_format({{"4\n-7 3 9 -2\n"}, "1 <= N <= 9, -9 <= a_i <= 9"});
  EXPECT_EQ(stated.cautious, stated.readings.front());
}

TEST(Readings, NameHowAnInputIsUnlikeTheSamples) {
  const FormatGuess guess = guess_format({{"5\n10 20 25 40 45\n"}});
  const std::string input = "5\n40 20 25 10 99\n";
  EXPECT_THAT(guess.departures(input), Contains(HasSubstr("a is above 45")));
  EXPECT_THAT(guess.departures(input), Contains(HasSubstr("a is not in order")));
  EXPECT_THAT(guess.departures("5\n10 11 12 40 45\n"), testing::IsEmpty());
  EXPECT_TRUE(reads(guess.reading_around(input), input));
  EXPECT_FALSE(reads(guess.reading_around(input), "5\n40 20 25 9 99\n"));
}

TEST(Statements, GiveTheSameBoundsHoweverTheyAreWritten) {
  for (const char* statement :
       {"1 ≤ N ≤ 100,000\n-10^9 ≤ A_i ≤ 10^9\n",
        "- $1 \\leq N \\leq 10^{5}$\n- $|A_i| \\le 10^9$\n",
        "1 <= N <= 1e5, -1000000000 <= A[i] <= 1000000000",
        "<h2>Input</h2><p>First <i>N</i> (1&nbsp;&le;&nbsp;<i>N</i> &le; 10<sup>5</sup>), then "
        "<i>A</i><sub>i</sub> (-10<sup>9</sup> &le; <i>A</i><sub>i</sub> &le; 10<sup>9</sup>).</p>",
        "Input\nFirst comes N (1 ≤ N ≤ 105). Then come A1, A2, ..., AN ( - 109 ≤ Ai ≤ 109).\n",
        "First comes N, in the range 1..100,000. Each A_i is in the range [-10^9, 10^9].",
        "The first line holds a positive integer N, which does not exceed 100000. Each A_i is "
        "between -10⁹ and 10⁹.",
        "입력\n첫째 줄에 N이 주어진다. N은 100,000보다 작거나 같은 자연수이다. 둘째 줄에 A_i가 "
        "주어진다. A_i의 절댓값은 10억 이하이다.\n"}) {
    EXPECT_EQ(guessed({"4\n7 -2 7 30\n"}, statement), "N: 1..10^5\nA[N]: -10^9..10^9\n")
        << statement;
  }
}

TEST(Statements, BoundOneFieldByAnother) {
  EXPECT_EQ(
      guessed({"2\n5 2\n2 3\n4 4\n3 2\n1 3\n1 1\n"},
              "Input\nThe first line holds t (1 ≤ t ≤ 100). Each case starts with n and q (1 ≤ n, "
              "q ≤ 500). "
              "Then q lines hold l and r (1 ≤ l ≤ r ≤ n). The sum of n does not exceed 2000.\n"),
      "t: 1..100\nrepeat t sum(n) <= 2000:\n  n: 1..500, q: 1..500\n  repeat q:\n    l: 1..n, r: "
      "l..n\n");
}

TEST(Statements, AreMatchedToFieldsByWhatTheSamplesHold) {
  EXPECT_EQ(
      guessed({"50 3\nabc\n"}, "1 ≤ K ≤ 5\n1 ≤ N ≤ 100\n1 ≤ |S| ≤ 9\nS has lowercase letters."),
      "N: 1..100, K: 1..5\nS: string(K) of [a-z]\n");
}

TEST(Statements, SayWhatEachCountCounts) {
  EXPECT_EQ(
      guessed({"3\n1 2 3\n"},
              "The first line holds N (1 <= N <= 50). The second holds N distinct integers in "
              "increasing order, each between 1 and 1000."),
      "N: 1..50\na[N]: 1..1000 increasing\n");
  EXPECT_THAT(
      guessed({"2 2\n7 5\n5 5\n"},
              "Constraints\n1 ≤ N, M ≤ 9\n1 ≤ x_i, y_i ≤ 9\nInput\nN M\nx_1 y_1\n:\nx_M y_M\n"),
      HasSubstr("repeat M:\n  x: 1..9, y: 1..9"));
}

TEST(Statements, BoundASumOverTheTestCases) {
  const std::string start =
      "The first line has t (1 ≤ t ≤ 9). Each case has n and m (1 ≤ n, m ≤ 500). ";
  for (const auto& [sentence, rules] : std::vector<std::pair<std::string, std::string>>{
           {"The sum of n over all test cases does not exceed 700.", "sum(n) <= 700"},
           {"The sum of $n \\cdot m$ across tests is at most 700.", "sum(n*m) <= 700"},
           {"The sum of n and the sum of m over all cases do not exceed 700.",
            "sum(n) <= 700 sum(m) <= 700"},
           {"모든 테스트 케이스에서 m의 합은 700을 넘지 않는다.", "sum(m) <= 700"}}) {
    EXPECT_THAT(guessed({"3\n5 2\n2 7\n5 2\n"}, start + sentence),
                HasSubstr("repeat t " + rules + ":"))
        << sentence;
  }
}

TEST(Statements, BindARuleInEveryReadingOrWaiveItInAll) {
  struct Case {
    std::string sample, sentence, rule;
    bool binds;
  };
  const std::string list = "5\n3 9 1 7 4\n";
  const std::string graph = "4 4\n1 2\n2 3\n1 3\n3 4\n";
  for (const auto& [sample, sentence, rule, binds] : std::vector<Case>{
           {list, "They are pairwise distinct.", "distinct", true},
           {list, "You can assume that they are distinct.", "distinct", true},
           {list, "They are not necessarily distinct.", "distinct", false},
           {list, "수는 중복되지 않는다.", "distinct", true},
           {list, "수는 중복될 수도 있다.", "distinct", false},
           {"3\n3 5 8\n", "A_1 < A_2 < ... < A_N", "increasing", true},
           {"3\n3 5 8\n", "A_1 ≤ A_2 ≤ ... ≤ A_N", "sorted", true},
           {"3\n3 5 8\n", "A_1 ≤ A_2 ≤ ... ≤ A_N", "increasing", false},
           {graph, "The graph is connected.", "connected", true},
           {graph, "The graph is not necessarily connected.", "connected", false},
           {graph, "There are no self-loops or multiple edges.", "simple", true},
           {list, "They are not necessarily sorted and all are distinct.", "distinct", true},
           {graph, "It is not a tree and may contain self-loops and multiple edges.", "simple",
            false}}) {
    for (const std::string& reading :
         guess_format({{sample}, "1 ≤ N ≤ 99\n" + sentence}).readings) {
      EXPECT_EQ(reading.find(rule) != std::string::npos, binds) << sentence << '\n' << reading;
    }
  }
}

TEST(Statements, TakeAKoreanAdjectiveForTheNameAfterIt) {
  EXPECT_EQ(
      guessed({"5\n4 1 5 4 3\n"},
              "첫째 줄에 자연수 N(N ≤ 99)이, 다음 줄에 N개의 정수 A_i(|A_i| ≤ 9)가 주어진다."),
      "N: 1..99\nA[N]: -9..9\n");
}

TEST(Statements, TellAStringOfDigitsFromANumber) {
  EXPECT_EQ(guessed({"31415\n"}, "S has only digits. 1 ≤ |S| ≤ 1000"),
            "S: string(1..1000) of [0-9] first [1-9]\n");
  EXPECT_EQ(guessed({"31415\n"}, "|S| ≤ 50000"), "S: -50000..50000\n");
  EXPECT_THAT(refusal({{"3\n"}, "s has lowercase letters (1 ≤ |s| ≤ 1000)."}),
              HasSubstr("not its answer"));
}

TEST(Statements, HaveTheirOtherPromisesListed) {
  EXPECT_THAT(
      guess_format({{"7\n"}, "1 ≤ N ≤ 9. It is guaranteed that a path exists. Print it."}).promises,
      testing::ElementsAre("It is guaranteed that a path exists"));
}

TEST(Readings, AroundAnInputReadItEvenWhereAListIsEmpty) {
  const FormatGuess guess = guess_format({{"4 5\n1 2\n2 3\n1 3\n3 4\n2 4\n"}});
  EXPECT_TRUE(reads(guess.reading_around("2 0\n"), "2 0\n"));
  EXPECT_THAT(guess.departures("2 0\n"), Contains(HasSubstr("leave a vertex out")));
}

TEST(Statements, ThatContradictASampleAreRefused) {
  EXPECT_THAT(refusal({{"3\n5 700 5\n"}, "1 ≤ N ≤ 10, 1 ≤ a_i ≤ 100"}),
              HasSubstr("says that a is at most 100, but a sample has 700"));
}

TEST(Statements, GiveALayoutWhereThereIsNoSample) {
  EXPECT_EQ(guessed({}, "1 ≤ N ≤ 1000\n1 ≤ a_i ≤ 50"), "N: 1..1000\na[N]: 1..50\n");
  EXPECT_EQ(guessed({},
                    "The first line holds the number of towns n and the number of roads m (2 ≤ n ≤ "
                    "90, 1 ≤ m ≤ 70). "
                    "Each of the next m lines holds the two towns u and v (1 ≤ u, v ≤ n, u ≠ v) "
                    "that a road joins."),
            "n: 2..90, m: 1..70\nrepeat m:\n  u: 1..n, v: 1..n where u != v\n");
  EXPECT_THAT(refusal({{}, "Add them up."}), HasSubstr("Save a sample input"));
}

TEST(Pages, GiveTheirSamples) {
  const auto samples = infer::read_page(
                           "<h2>예제 입력 1 <button>복사</button></h2><pre>2\n1 &lt;\n</pre>"
                           "<h2>예제 출력 1</h2><pre>7</pre><h2>힌트</h2>")
                           .samples;
  ASSERT_EQ(samples.size(), 1U);
  EXPECT_EQ(samples[0].input, "2\n1 <\n");
  EXPECT_EQ(samples[0].answer, "7\n");
}

TEST(Samples, ThatFitNoOneLayoutAreRefused) {
  EXPECT_THAT(refusal({{"3\n1 2 3\n", "2 2\n.#\n#.\n"}}), HasSubstr("fit no one layout"));
  EXPECT_THAT(refusal({}), HasSubstr("no sample and no statement"));
}

/// Reads `A B`, and then as many numbers as one of the two says.
Reaction sum_counted_by(int which, std::string_view input) {
  std::istringstream stream{std::string(input)};
  std::array<long, 2> head{};
  stream >> head[0] >> head[1];
  long sum = 0;
  for (long item = 0, value = 0; item < head[which] && stream >> value; ++item) sum += value;
  return {.output = std::to_string(sum)};
}

TEST(TheTrustedProgram, TellsCountsFromValues) {
  for (const int which : {0, 1}) {
    const std::string format = guess_format({.samples = {"4 4\n50 20 50 90\n"},
                                             .trusted = std::bind_front(sum_counted_by, which)})
                                   .readings.back();
    EXPECT_EQ(reads(format, "3 5\n50 20 50\n"), which == 0) << format;
    EXPECT_EQ(reads(format, "5 3\n50 20 50\n"), which == 1) << format;
  }
}

/// Reads words as `reads` asks for them, and tells how much of its input it left.
FormatEvidence read_in_pieces(std::string sample,
                              const std::function<void(const std::function<int()>&)>& reads) {
  const auto run = [reads](std::string_view input, const std::vector<std::size_t>& cuts) {
    std::istringstream stream{std::string(input)};
    long sum = 0;
    reads([&] {
      int value = 0;
      stream >> value;
      sum += value;
      return value;
    });
    const auto piece =
        stream ? std::ranges::upper_bound(cuts, static_cast<std::size_t>(stream.tellg()))
               : cuts.end();
    return Reaction{std::to_string(sum), {}, piece == cuts.end() ? 0 : input.size() - *piece};
  };
  return {.samples = {std::move(sample)},
          .trusted = [run](std::string_view input) { return run(input, {}); },
          .trusted_in_pieces = run};
}

TEST(TheTrustedProgram, ShowsTheCountsThatChanceLayoutsHide) {
  const FormatGuess guess =
      guess_format(read_in_pieces("4 2 1\n1 3 10\n2 4 20\n2 3 3\n", [](const auto& next) {
        next();
        for (int words = 3 * next() + 3 * next(); words > 0; --words) next();
      }));
  EXPECT_TRUE(reads(guess.loosest, "9 1 1\n1 3 10\n2 4 20\n")) << guess.loosest;
  EXPECT_FALSE(reads(guess.loosest, "4 1 1\n1 3 10\n2 4 20\n2 3 3\n")) << guess.loosest;
  EXPECT_THAT(guess.notes, testing::IsEmpty());
}

TEST(TheTrustedProgram, KeepsTheSamplesSizeWhereNoLayoutReadsAsItDoes) {
  const FormatGuess guess = guess_format(read_in_pieces("3\n50 20 50\n", [](const auto& next) {
    const int side = next();
    for (int words = side * (side - 1) / 2; words > 0; --words) next();
  }));
  EXPECT_THAT(guess.notes, Contains(HasSubstr("check the layout")));
  for (const std::string& reading : guess.readings)
    EXPECT_FALSE(reads(reading, "4\n50 20 50 20\n")) << reading;
}

TEST(Readings, LeaveRoomWhereTheSamplesAreAllAlike) {
  const Generator generator =
      plain_generator(parse_format(guess_format({{"3 3\n", "4 4\n"}}).cautious), {});
  const InputStream inputs = generator.explore(1, "");
  std::set<std::string> made;
  for (int turn = 0; turn < 60; ++turn) made.insert(inputs().text);
  EXPECT_GT(made.size(), 5U);
}

TEST(ThePrograms, WidenALoneValueToTheirSpecialCases) {
  EXPECT_FALSE(reads(guess_format({{"123\n"}}).readings.back(), "784262\n"));
  EXPECT_TRUE(reads(guess_format({.samples = {"123\n"}, .largest_case = 784262}).readings.back(),
                    "784262\n"));
}

TEST(TheValidator, GivesTheBoundsThatTheSamplesDoNotShow) {
  for (const char* truth : {"N: 1..2*10^5, A: 0..50\na[N]: -10^9..10^9\n",
                            "N: 2..3000, A: 1..10^18\na[N]: 0..10^6\n"}) {
    const auto is_legal = [format = parse_format(truth)](std::string_view input) {
      return !validate_input(format, {}, input).violation;
    };
    const FormatGuess guess =
        guess_format({.samples = {"5 9\n70 12 70 31 8\n", "3 40\n95 4 4\n", "4 2\n9 80 1 9\n"},
                      .is_legal = is_legal});
    EXPECT_EQ(guess.as_validated(), truth);
  }
  EXPECT_FALSE(guess_format({{"1\n"}}).as_validated);
}

TEST(TheTrustedProgram, KeepsARuleWithoutWhichItCrashes) {
  const auto needs_even = [](std::string_view input) {
    return std::stoi(std::string(input)) % 2 == 0 ? Reaction{"fine"} : Reaction{};
  };
  const std::vector<std::string> samples{"6\n50 20 50 90 11 31\n"};
  EXPECT_THAT(guessed(samples), Not(HasSubstr("% 2")));
  for (const std::string& reading :
       guess_format({.samples = samples, .trusted = needs_even}).readings) {
    EXPECT_THAT(reading, HasSubstr("N % 2 == 0"));
  }
}

}  // namespace
}  // namespace gauntlet
