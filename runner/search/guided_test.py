"""What the programs do steers a search, and `worst` finds what makes them slow."""

import shlex
import shutil
import unittest

from own_problems import OwnProblemTest

ARRAY = "N: 1..100000\na[N]: 1..10^9\n"
SUM = """
    #include <stdio.h>
    int a[ROOM];
    int main(void) {
      int n;
      long long sum = 0;
      scanf("%d", &n);
      for (int i = 1; i <= n; ++i) scanf("%d", &a[i]), sum += a[i];
      if (FAULT)
        ++sum;
      printf("%lld\\n", sum);
    }
"""
JAVA_SUM = """\
    public class Main { public static void main(String[] words) {
      java.util.Scanner in = new java.util.Scanner(System.in);
      java.util.List<Long> all = new java.util.ArrayList<Long>();
      for (int n = in.nextInt(); all.size() < n;) all.add(in.nextLong());
      long total = all.stream().mapToLong(x -> x).sum();
      if (FAULT)
        total++;
      System.out.println(total);
    } }
"""
SCRIPT_SUM = """\
    #!/usr/bin/env node
    const lines = []
    require("readline").createInterface(process.stdin).on("line", (line) => lines.push(line))
      .on("close", () => {
        let total = lines[1].split(" ").reduce((sum, word) => sum + Number(word), 0)
        if (FAULT)
          total++
        console.log(total)
      })
"""
COUNT_RUNS = """
    #include <stdio.h>
    int a[100001];
    int main(void) {
      int n, moves = 0;
      scanf("%d", &n);
      for (int i = 0; i < n; ++i) {
        scanf("%d", &a[i]);
        for (volatile int j = i; j > 0 && a[j - 1] + 1 == a[j]; --j) ++moves;
      }
      printf("%d\\n", moves);
    }
"""


def summing(fault="0", room="100001"):
    return SUM.replace("FAULT", fault).replace("ROOM", room)


class GuidedTest(OwnProblemTest):
    def setUp(self):
        super().setUp()
        self.problem({"input.format": "N: 1..50\na[N]: 1..10^9\n", "reference.c": summing()})
        self.write("chain.c", summing("n > 2 && a[1] * 3LL == 370370367 && a[3] - a[2] == 8675309"))

    def fuzz(self, source, *options, status=1):
        return self.submission("fuzz", "own", source, "--no-explain", *options, status=status)

    def test_a_chain_of_comparisons_in_c_falls_alike_for_any_jobs_and_by_the_printed_command(self):
        report = self.report("fuzz", "own", "chain.c", "--seed", "1", "--runs", "30000", "--jobs",
                             "3", "--no-explain", "--no-shrink", status=1)
        first = report["submissions"][0]["counterexamples"][0]
        self.assertEqual(first["input"].split()[1], "123456789")
        again = self.submission(*shlex.split(report["repeat"])[1:], "--jobs", "1", status=1)
        self.assertEqual(again["counterexamples"][0], first)

    def test_a_computed_value_in_python_falls(self):
        self.write("exact.py", """
            input()
            total = sum(map(int, input().split()))
            print(total + (total % 1000003 == 31337 * 3))
        """)
        found = self.fuzz("exact.py", "--seed", "1", "--runs", "5000", "--no-shrink")
        self.assertEqual(int(found["counterexamples"][0]["expected"]) % 1000003, 94011)

    @unittest.skipUnless(shutil.which("javac") and shutil.which("node"), "needs java and node")
    def test_java_and_javascript_are_observed_too(self):
        sources = {"Main.java": JAVA_SUM, "sum.js": SCRIPT_SUM}
        for name, text in sources.items():
            with self.subTest(name):
                self.write(name, text.replace("FAULT", "total % 1000003 == 31337 * 3"))
                found = self.fuzz(name, "--seed", "1", "--runs", "5000", "--no-shrink",
                                  "--no-replay")
                self.assertEqual(int(found["counterexamples"][0]["expected"]) % 1000003, 94011)
                self.write(name, text.replace("FAULT", "total < 0"))
                passed = self.fuzz(name, "--seed", "1", "--runs", "200", status=0)
                self.assertEqual(passed["search"]["lines_not_run"], [7])

    def test_a_search_without_a_seed_goes_on_from_the_last_and_still_prints_a_true_command(self):
        self.fuzz("chain.c", "--seed", "1", "--runs", "30000", "--no-shrink", "--out", "first")
        self.write("part.c", summing("n > 2 && a[1] * 3LL == 370370367"))
        report = self.report("fuzz", "own", "part.c", "--runs", "1000", "--no-explain", status=1)
        self.assertFalse(report["submissions"][0]["search"]["repeatable"])
        self.gauntlet(*shlex.split(report["repeat"])[1:], status=1)

    def test_a_passing_search_names_a_hidden_overrun_and_the_lines_that_never_ran(self):
        self.write("tight.c", summing("n < 0", room="50"))
        result = self.fuzz("tight.c", "--seed", "1", "--runs", "300", status=0)
        self.assertEqual([cause["line"] for cause in result["causes"]], [8])
        self.assertIn("hides behind a right answer", result["warnings"][0])
        self.assertEqual(result["search"]["lines_not_run"], [10])

    def test_lines_that_never_ran_are_named_in_python_too(self):
        self.write("dead.py", """\
            if int(input()) > 50:
                print("too many")
            print(sum(map(int, input().split())))
        """)
        done = self.gauntlet("fuzz", "own", "dead.py", "--seed", "1", "--runs", "200")
        self.assertIn("Line 2 never ran", done.stdout)


class WorstTest(OwnProblemTest):
    def worst(self, source, *options, status):
        self.problem({"input.format": ARRAY, "reference.c": summing()})
        return self.submission("worst", "own", source, "--seed", "1", "--runs", "200",
                               *options, status=status)

    def test_a_rare_quadratic_shape_breaks_the_limit_and_its_line_is_named(self):
        result = self.worst(self.write("runs.c", COUNT_RUNS), "--time-limit", "0.5", status=1)
        self.assertEqual(result["verdict"], "TLE")
        self.assertEqual((result["worst"]["growth"], result["worst"]["line"]), ("about N^2", 9))
        self.gauntlet("validate", "own", result["worst"]["saved_as"])

    def test_a_crash_on_a_small_input_is_not_passed_over(self):
        source = self.write("small.c", summing("n > 1 && n < 99 && (__builtin_abort(), 1)"))
        self.assertEqual(self.worst(source, status=1)["verdict"], "RE")

    def test_a_linear_program_passes(self):
        result = self.worst(self.write("sum.c", summing()), status=0)
        self.assertEqual((result["verdict"], result["worst"]["growth"]), ("AC", "about N"))

    def test_a_program_that_eats_memory_on_one_repeated_value_is_stopped_at_its_limit(self):
        source = self.write("copies.py", """
            input()
            seen, kept = {}, []
            for word in input().split():
                seen.setdefault(word, []).append(0)
                kept.append(seen[word].copy())
        """)
        result = self.worst(source, "--memory", "--memory-limit", "64", status=1)
        self.assertEqual(result["verdict"], "MLE")


if __name__ == "__main__":
    unittest.main()
