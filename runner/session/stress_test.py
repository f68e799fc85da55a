"""`stress` and `infer`: two programs and a sample, with nothing to write."""

import json
import shutil
import unittest

from harness import ROOT, GauntletTest

EXAMPLE = ROOT / "docs" / "example"
READ = "n = int(input())\na = list(map(int, input().split()))\n"


class Example(GauntletTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True)

    def test_the_readme_example_prints_its_guess_and_a_smallest_input(self):
        out = self.gauntlet("stress", "mine.cpp", "brute.py", "sample.txt", "--statement",
                            "task.txt", "--seed", "1", "--save", "stones", status=1).stdout
        self.assertIn("guessed from 1 sample and the statement", out)
        self.assertIn("    N: 1..1000\n    a[N]: 1..1000\n", out)
        self.assertIn("    2\n    1 1\n", out)
        again = self.submission("fuzz", "stones", "mine.cpp", "--no-explain", status=1)
        self.assertEqual(again["counterexamples"][0]["input"], "2\n1 1\n")
        self.assertIn("there already", self.gauntlet(
            "stress", "mine.cpp", "brute.py", "sample.txt", "--save", "stones", status=2).stderr)

    def test_infer_prints_the_format_and_nothing_else(self):
        words = "infer", "sample.txt", "--statement", "task.txt"
        wanted = "N: 1..1000\na[N]: 1..1000\n"
        self.assertEqual(self.gauntlet(*words).stdout, wanted)
        guessed = self.report(*words, "--program", "brute.py")["format"]
        self.assertEqual((guessed["text"], guessed["source"]), (wanted, "guessed"))


class Stress(GauntletTest):
    def setUp(self):
        super().setUp()
        self.write("right.py", READ + "print(max(a))\n")
        self.write("wrong.py", READ + "print(max(a[1:] or a))\n")
        self.write("1.in", "5\n20 70 20 90 40\n")

    def stress(self, *words, status=1):
        return self.report("stress", *words, "--seed", "1", "--no-explain", "--runs", "460",
                           status=status)

    def found(self, *words):
        return self.stress(*words)["submissions"][0]["counterexamples"][0]

    def test_a_find_stays_within_the_samples_if_it_can(self):
        report = self.stress("wrong.py", "right.py", "1.in")
        self.assertEqual(report["format"]["source"], "guessed")
        self.assertEqual(report["submissions"][0]["counterexamples"][0]["input"], "3\n21 20 20\n")

    def test_the_saved_format_holds_a_find_that_is_unlike_the_samples(self):
        self.write("few.py", READ + "print(max(a) if n > 2 else 0)\n")
        self.stress("few.py", "right.py", "1.in", "--save", "kept")
        self.submission("fuzz", "kept", "few.py", "--seed", "1", "--no-explain", status=1)

    def test_the_search_goes_past_the_guess_only_where_the_trusted_program_has_code(self):
        self.write("digits.py", "n = int(input())\nk = 0\nwhile n:\n    n //= 10\n    k += 1\n"
                                "print(k)\n")
        self.write("plain.py", "print(len(input()))\n")
        self.write("special.py", "k = len(n := input())\nif n == '0': k = 1\nprint(k)\n")
        self.write("2.in", "345\n")
        words = "2.in", "--seed", "1", "--no-explain", "--no-replay", "--runs", "2400"
        self.gauntlet("stress", "digits.py", "plain.py", *words, status=0)
        found = self.submission("stress", "digits.py", "special.py", *words, status=1)
        self.assertEqual(found["counterexamples"][0]["input"], "0\n")
        self.assertIn("for such inputs, on line 2", found["counterexamples"][0]["note"])

    def test_a_saved_folder_with_a_slow_brute_force_serves_fix_and_audit(self):
        self.write("slow.py", READ + "while n > 40: pass\nprint(max(a))\n")
        self.write("task.txt", "1 <= N <= 1000, 1 <= a_i <= 99")
        self.stress("wrong.py", "slow.py", "1.in", "--statement", "task.txt", "--save", "kept")
        self.assertTrue(self.submission("fix", "kept", "wrong.py", "--budget", "4", "--hint",
                                        status=1)["suspects"])
        audit = self.report("audit", "kept", "right.py", "--budget", "6", "--out", "more",
                            status=None)["audit"]
        self.assertEqual(audit["tests"], 1)
        self.assertTrue((self.folder / "more" / "001-audit.in").exists())

    def test_how_far_a_program_reads_tells_a_count_from_a_value_whatever_it_prints(self):
        self.write("4.in", "4\n7 3 9 3\n")
        for rounds, is_count in (("n", True), ("4", False)):
            self.write("quiet.c", f"""#include <stdio.h>
int main() {{ int n, a; scanf("%d", &n); for (int i = 0; i < {rounds}; i++) scanf("%d", &a); }}""")
            guessed = self.gauntlet("infer", "4.in", "--program", "quiet.c").stdout
            self.assertEqual("[N]" in guessed, is_count, guessed)

    def test_a_stray_line_on_a_sample_is_explained(self):
        self.write("chatty.py", READ + "print('debug', n)\nprint(max(a))\n")
        out = self.gauntlet("stress", "chatty.py", "right.py", "1.in", status=1).stdout
        self.assertIn("on the sample 1.in", out)

    def test_an_answer_from_memory_that_was_never_set_accuses_no_one(self):
        program = """#include <stdio.h>
int main() {{
  int n, a, least = 100, place{};
  scanf("%d", &n);
  for (int i = 0; i < n; i++) if (scanf("%d", &a), a < least) least = a, place = i;
  printf("%d\\n", *(volatile int*)&place);
}}"""
        self.write("trusted.c", program.format(""))
        self.write("mine.c", program.format(" = 77"))
        self.stress("mine.c", "trusted.c", "1.in", status=0)
        self.write("trusted.c", program.format(" = 0"))
        self.assertEqual(self.found("mine.c", "trusted.c", "1.in")["actual"], "77\n")

    def test_a_find_beyond_the_samples_says_how(self):
        self.write("lone.py", READ + "print(max(a) if n > 1 else 0)\n")
        found = self.found("lone.py", "right.py", "1.in")
        self.assertRegex(found["input"], r"^1\n\d+\n$")
        self.assertIn("N is below 5, the least in any sample", found["note"])

    def test_a_find_that_the_statement_rules_out_is_not_replayed(self):
        self.write("lone.py", READ + "print(max(a) if n > 1 else 0)\n")
        self.found("lone.py", "right.py", "1.in")
        self.write("task.txt", "2 <= N <= 9, 1 <= a_i <= 99")
        self.stress("lone.py", "right.py", "1.in", "--statement", "task.txt", status=0)

    def test_a_program_that_leans_on_a_rule_of_the_samples_is_not_accused(self):
        self.write("2.in", "8\n3 5 5 11 20 27 31 40\n")
        self.write("last.py", READ + "print(a[-1])\n")
        guessed = self.stress("last.py", "right.py", "2.in", status=0)["format"]
        self.assertIn("sorted", guessed["text"])

    def test_inputs_on_which_the_trusted_program_crashes_are_dropped(self):
        self.write("second.py", READ + "print(sorted(a)[-2])\n")
        self.write("careless.py", READ + "a.remove(max(a))\nprint(max(a))\n")
        self.stress("careless.py", "second.py", "1.in", status=0)

    def test_with_a_validator_the_find_is_legal(self):
        self.write("valid.py", READ + "exit(0 if n >= 4 and min(a) >= 15 else 1)\n")
        found = self.found("wrong.py", "right.py", "1.in", "--validator", "valid.py")
        self.assertEqual((found["input"], found["note"]), ("4\n16 15 15 15\n", ""))

    def test_a_given_format_is_used_as_it_stands(self):
        self.write("given.txt", "N: 2..9\na[N]: 7..8\n")
        report = self.stress("wrong.py", "right.py", "--format", "given.txt")
        self.assertEqual(report["format"]["source"], "given")
        self.assertEqual(report["submissions"][0]["counterexamples"][0]["input"], "2\n8 7\n")

    def test_a_generators_find_is_shrunk(self):
        self.write("gen.py", """\
            import random, sys
            random.seed(sys.argv[1])
            n = random.randint(10, 30)
            print(n)
            print(*(random.randint(1, 50) for _ in range(n)))
            """)
        self.assertEqual(self.found("wrong.py", "right.py", "--generator", "gen.py")["input"],
                         "3\n2 1 1\n")

    def test_samples_come_as_oj_and_cph_save_them(self):
        self.write("test/sample-1.in", "3\r\n9 5 9\r\n")
        self.write("test/sample-1.out", "8\n")
        self.write(".cph/.a.cpp_1f.prob",
                   json.dumps({"tests": [{"input": "2\n4 6", "output": "5"}]}))
        for samples in ["test"], [".cph"], ["test/sample-1.in", "test/sample-1.out"]:
            (result,) = self.stress("wrong.py", "right.py", *samples, status=3)["submissions"]
            self.assertIn("the trusted program right.py fails the sample", result["message"])

    def test_the_same_items_in_another_order_come_with_a_checker_that_works(self):
        self.write("up.py", READ + "print(*sorted(a))\n")
        self.write("down.py", READ + "print(*sorted(a)[::-1])\n")
        note = self.found("up.py", "down.py", "1.in")["note"]
        self.assertIn("Both outputs may be right", note)
        self.write("any_order.py", note.split("that file:\n")[1])
        self.stress("up.py", "down.py", "1.in", "--checker", "any_order.py", status=0)

    def test_a_folder_of_tests_is_searched_with_no_format(self):
        self.write("max/reference.py", READ + "print(max(a))\n")
        self.write("max/tests/1.in", "5\n20 70 20 90 40\n")
        self.gauntlet("grade", "max", "wrong.py")
        found = self.submission("fuzz", "max", "wrong.py", "--no-explain", status=1)
        self.assertEqual(found["counterexamples"][0]["input"], "3\n21 20 20\n")

    def test_bad_input_says_what_to_give_next(self):
        self.write("task.txt", "1 <= N <= 4, 1 <= a_i <= 100")
        self.write("grid.in", "2 2\n.#\n#.\n")
        for words, said in (
                (["stress", "wrong.py", "right.py"], "no sample and no statement"),
                (["stress", "wrong.py", "1.in"], "1.in is no program"),
                (["infer", "1.in", "--statement", "task.txt"],
                 "N is at most 4, but a sample has 5"),
                (["infer", "1.in", "grid.in"], "fit no one layout")):
            self.assertIn(said, self.gauntlet(*words, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
