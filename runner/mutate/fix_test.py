"""`fix` and `audit`, on small programs with one or two known slips."""

import shutil
import subprocess
import unittest

from harness import OUTSIDE_DATA, GauntletTest

FORMAT = "N: 1..8\na[N]: 1..9\n"
# The length of the longest strictly increasing run.
REFERENCE = """\
#include <stdio.h>
int main() {
  int n, a[8], run = 1, best = 1;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 1; i < n; i++) {
    if (a[i - 1] < a[i]) run++;
    else run = 1;
    if (run > best) best = run;
  }
  printf("%d\\n", best);
}
"""
SLIPPED = REFERENCE.replace("a[i - 1] < a[i]", "a[i - 1] <= a[i]")


class Runs(GauntletTest):
    def setUp(self):
        super().setUp()
        self.write("runs/input.format", FORMAT)
        self.write("runs/reference.c", REFERENCE)
        self.write("runs/1.in", "4\n1 2 5 3\n")
        self.write("runs/1.ans", "3\n")

    def fixed(self, name, source, *options):
        path = self.write(name, source)
        before = path.read_bytes()
        result = self.submission("fix", "runs", name, "--budget", 120, *options, status=1)
        self.assertEqual(path.read_bytes(), before)
        return result


class Fix(Runs):
    def assert_mended(self, name, source, line):
        result = self.fixed(name, source)
        self.assertEqual(result["suspects"][0]["line"], line, result["suspects"])
        self.write(name, result["repair"]["source"].encode())
        self.gauntlet("fuzz", "runs", name, "--runs", 50, "--seed", 77, "--no-replay")
        return result["repair"]["patch"]

    def test_a_patch_applies_to_a_file_as_it_was_saved(self):
        right = "// 가장 긴 구간\n" + REFERENCE
        for encoding in ("cp949", "utf-16"):
            with self.subTest(encoding):
                def saved(text):
                    return text.replace("\n", "\r\n").encode(encoding)
                wrong = right.replace("] < a[i]", "] <= a[i]")
                result = self.fixed("my work/a.c", saved(wrong), "--patch", "a.patch")
                self.assertEqual(result["suspects"][0]["line"], 8)
                self.assertGreater(result["repair"]["checked_runs"], 10)
                subprocess.run(["git", "apply", "--whitespace=nowarn", "a.patch"], cwd=self.folder,
                               check=True)
                self.assertEqual((self.folder / "my work/a.c").read_bytes(), saved(right))

    def test_a_patch_never_replaces_another_file(self):
        self.write("a.c", SLIPPED)
        for options in (["--patch", "a.c"], ["--patch", "a.c", "--force"],
                        ["--patch", "runs/1.in"], ["--patch", "new", "--hint"]):
            self.gauntlet("fix", "runs", "a.c", *options, status=2)

    def test_a_hint_names_the_line_and_nowhere_the_change(self):
        self.write("a.c", SLIPPED)
        done = self.gauntlet("fix", "runs", "a.c", "--hint", "--html", "a.html", status=1)
        self.assertIn("line 7", done.stdout)
        self.assertNotRegex(done.stdout + (self.folder / "a.html").read_text(),
                            r"1\] (<|\\u003c) a\[i")

    def test_stress_mends_with_no_problem_folder(self):
        self.write("a.c", SLIPPED)
        self.write("equal.in", "6\n3 3 1 2 9 4\n")
        done = self.gauntlet("stress", "a.c", "runs/reference.c", "runs/1.in", "equal.in",
                             "--fix", status=1)
        self.assertRegex(done.stdout, r"Look at line 7\. (.*\n)+\+ +if \(a\[i - 1\] < a\[i\]\)")

    def test_a_right_program_passes(self):
        self.write("a.c", REFERENCE)
        result = self.submission("fix", "runs", "a.c", "--budget", 3)
        self.assertEqual((result["suspects"], result["repair"]), ([], None))

    def test_two_mistakes_are_mended_one_after_the_other(self):
        noisy = SLIPPED.replace("  printf(", '  printf("debug %d\\n", run);\n  printf(')
        result = self.fixed("a.c", noisy)
        self.assertEqual(result["repair"]["source"], REFERENCE)
        self.assertEqual([suspect["line"] for suspect in result["suspects"][:2]], [7, 11])

    def test_a_hang_is_mended(self):
        self.assert_mended("a.c", REFERENCE.replace("if (run > best) best = run;",
                                                    "while (run >= best) best = run;"), 9)

    def test_python(self):
        patch = self.assert_mended("a.py", """\
            input()
            a = list(map(int, input().split()))
            run, best = 1, 1
            for i in range(1, len(a) - 1):
                if a[i - 1] < a[i]: run += 1
                else:
                    run = 1
                best = max(best, run)
            print(best)
            """, 4)
        self.assertIn("+for i in range(1, len(a)):", patch)

    @unittest.skipUnless(shutil.which("node"), "needs node")
    def test_javascript(self):
        self.assert_mended("a.js", """\
            const a = require("fs").readFileSync(0, "utf8").match(/\\d+/g).map(Number).slice(1)
            let run = 0, best = 0
            a.forEach((x, i) => {
              run = a[i - 1] < x ? run + 1 : 1
              best = Math.min(best, run)
            })
            console.log(String(best))
            """, 5)

    @unittest.skipUnless(shutil.which("javac"), "needs java")
    def test_java(self):
        self.assert_mended("Main.java", """\
            public class Main {
              public static void main(String[] args) {
                java.util.Scanner in = new java.util.Scanner(System.in);
                int n = in.nextInt(), last = 0, run = 0, best = 0, x;
                for (int i = 0; i < n; i++) {
                  x = in.nextInt();
                  run = last <= x ? run + 1 : 1;
                  best = Math.max(best, run);
                  last = x;
                }
                System.out.println(best);
              }
            }
            """, 7)

    @unittest.skipUnless((OUTSIDE_DATA / "blog-solutions").is_dir(), "needs the blog programs")
    def test_a_published_solution_is_pointed_to_the_line_that_opens_a_file(self):
        result = self.submission("fix", "snake", OUTSIDE_DATA / "blog-solutions/snake.cpp",
                                 "--budget", 120, status=1)
        self.assertRegex(result["repair"]["patch"], r"\n-\s*freopen")


class Audit(Runs):
    def test_its_cases_catch_what_the_sample_lets_through(self):
        self.write("slipped.c", SLIPPED)
        report = self.report("audit", "runs", "--out", "more", "--budget", 100, status=1)
        statuses = {mutant["status"] for mutant in report["mutants"] if mutant["line"] == 7
                    and mutant["change"].startswith("`<` becomes `<=`")}
        self.assertEqual(statuses, {"missed"})
        self.assertEqual(report["audit"]["tests"], 1)
        self.assertIn("N = 8", report["audit"]["unreached_bounds"])
        self.assertLessEqual(len(report["audit"]["new_cases"]), 12)
        self.gauntlet("grade", "more", "slipped.c", status=1)
        self.gauntlet("grade", "more", "runs/reference.c")

    def test_a_harmless_change_is_undecided_and_fails_nothing(self):
        self.write("max/input.format", "A: 1..2, B: 1..2\n")
        self.write("max/reference.py", "a, b = input().split()\nprint(a if a > b else b)\n")
        for number, pair in enumerate(("1 1", "1 2", "2 1", "2 2")):
            self.write(f"max/{number}.in", pair + "\n")
        mutants = self.report("audit", "max")["mutants"]
        self.assertEqual({mutant["status"] for mutant in mutants if "`>=`" in mutant["change"]},
                         {"undecided"})
        self.assertIn("caught", {mutant["status"] for mutant in mutants})

    def test_a_solution_that_fails_a_test_is_refused(self):
        self.write("wrong.py", "print(0)")
        self.assertIn("needs right solutions",
                      self.gauntlet("audit", "runs", "wrong.py", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
