"""grade, try, shrink, fuzz and proptest on one submission, as a learner uses them."""

import os
import pty
import shlex
import subprocess
import unittest

from harness import CASES, GauntletTest

RIGHT = CASES / "snake/submissions/accepted/deque.cpp"
WRONG = CASES / "snake/submissions/wrong_answer/start-not-body.cpp"
# The head comes back to (1, 1) in second 4, before the tail has left it.
BITES_START = "9\n4\n1 2\n2 2\n2 1\n7 7\n4\n1 D\n2 D\n3 D\n50 L\n"


class Grade(GauntletTest):
    def test_a_right_program_passes_every_case_and_leaves_no_file(self):
        result = self.submission("grade", "snake", RIGHT)
        self.assertEqual((result["verdict"], result["language"]), ("AC", "cpp"))
        self.assertEqual(len(result["cases"]), len(list(CASES.glob("snake/data/*/*.in"))))
        self.assertTrue(all(case["memory_kib"] > 0 for case in result["cases"]))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_failure_is_shrunk_explained_and_saved(self):
        result = self.submission("grade", "snake", WRONG, status=1)
        found = result["counterexamples"][0]
        self.assertLessEqual(len(found["input"]), len("2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n"))
        self.assertEqual(result["causes"][0]["id"], "start-not-body")
        saved = self.folder / found["saved_as"]
        self.assertEqual(saved.parent, self.folder / "counterexamples/snake")
        self.assertEqual(saved.read_text(), found["input"])
        self.assertEqual(saved.with_suffix(".ans").read_text(), found["expected"])

    def test_the_command_that_the_report_suggests_works(self):
        text = self.gauntlet("grade", "snake", WRONG, "--out", "my finds", status=1).stdout
        self.assertRegex(text, r"\Astart-not-body.cpp: Wrong answer on case \d+ of \d+")
        self.assertNotIn("\x1b", text)
        pasted = subprocess.run(text.split("Watch it: ")[1].splitlines()[0], shell=True,
                                cwd=self.folder, env=self.env, capture_output=True, text=True)
        self.assertIn("With start-not-body", pasted.stdout)

    def test_all_runs_every_case_and_scores(self):
        result = self.submission("grade", "snake", WRONG, "--all", "--no-shrink", "--no-explain",
                                 status=1)
        passed = [case["verdict"] for case in result["cases"]].count("AC")
        self.assertEqual(len(result["cases"]), result["total_cases"])
        self.assertAlmostEqual(result["score"], 100 * passed / result["total_cases"])
        self.assertEqual((result["shrink_runs"], result["causes"]), (0, []))

    def test_a_limit_on_the_command_line_gets_no_allowance(self):
        self.write("tests/1.in", BITES_START)
        self.write("four.py", "print(4)")
        call = ("grade", "snake", "four.py", "--cases", "tests")
        self.assertEqual(self.submission(*call)["limits"]["time_ms"], 3 * 1000 + 2000)
        self.assertEqual(self.submission(*call, "--time-limit", "1.5")["limits"]["time_ms"], 1500)

    def test_compare_and_tolerance_change_what_is_accepted(self):
        self.write("tests/1.in", BITES_START)
        self.write("near.py", "print(4.001, end=' ')")
        call = ("grade", "snake", "near.py", "--cases", "tests", "--no-shrink")
        self.gauntlet(*call, status=1)
        self.gauntlet(*call, "--tolerance", "0.01")
        self.write("near.py", "print(4, end=' ')")
        self.gauntlet(*call)
        self.gauntlet(*call, "--compare", "exact", status=1)

    def test_a_report_may_replace_an_earlier_one_whatever_its_name(self):
        self.write("tests/1.in", BITES_START)
        for _ in range(2):
            self.gauntlet("grade", "snake", RIGHT, "--cases", "tests",
                          "--csv", "a", "--junit", "b", "--html", "c")

    def test_a_folder_can_be_one_program_of_several_files(self):
        self.write("tests/1.in", BITES_START)
        self.write("mine/solution.py", "import parts.answer")
        self.write("mine/parts/answer.py", "print(4)")
        report = self.report("grade", "snake", "mine", "--one-program", "--cases", "tests")
        self.assertEqual((report["class"], len(report["submissions"])), (False, 1))

    def test_stored_answers_are_found_however_their_folder_is_spelled(self):
        self.write("my/tests/in/1.in", BITES_START)
        self.write("my/tests/out/1.out", "5\n")
        for folder in ("my/tests", "my//tests//", "./my/../my/tests/."):
            refusal = self.report("grade", "snake", RIGHT, "--cases", folder, status=3)
            self.assertIn('out/1.out: line 1: expected "5"', refusal["error"])

    def test_a_compile_error_shows_the_compilers_words(self):
        self.write("broken.c", "int main() { return nothing; }")
        text = self.gauntlet("grade", "snake", "broken.c", status=1).stdout
        self.assertRegex(text, r"(?s)Compile error.*broken\.c:1.*nothing")

    def test_a_terminal_gets_colour_and_progress(self):
        terminal, other_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.env["TERM"] = "xterm"
        self.env.pop("NO_COLOR", None)
        process = self.start("grade", "snake", RIGHT, stdout=other_end, stderr=other_end)
        os.close(other_end)
        shown = b""
        while b"sandbox" not in shown:
            shown += os.read(terminal, 4096)
        self.assertEqual(process.wait(), 0)
        self.assertIn(b"Building deque.cpp", shown)
        self.assertIn(b"\x1b[1;32mAccepted", shown)


class OneInput(GauntletTest):
    def test_try_shows_both_outputs_and_standard_error(self):
        self.write("chatty.py", "import sys; print('thinking', file=sys.stderr); print(4)")
        text = self.gauntlet("try", "snake", "chatty.py", stdin=BITES_START).stdout
        self.assertRegex(text, r"Accepted\n\nexpected +4\ngot +4\nstderr +thinking\n")
        self.assertRegex(text, r"time \d+ ms.*memory")

    def test_try_reports_a_failure_without_shrinking_or_saving(self):
        result = self.submission("try", "snake", WRONG, stdin=BITES_START, status=1)
        self.assertEqual((result["tried"]["input"], result["tried"]["expected"]),
                         (BITES_START, "4\n"))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_shrink_gives_a_smaller_input_that_still_fails(self):
        self.write("mine.txt", BITES_START)
        result = self.submission("shrink", "snake", WRONG, "mine.txt", status=1)
        small = result["counterexamples"][0]["input"]
        self.assertLess(len(small), len(BITES_START))
        self.gauntlet("try", "snake", WRONG, stdin=small, status=1)
        self.gauntlet("try", "snake", RIGHT, stdin=small)

    def test_shrink_says_when_the_input_does_not_fail(self):
        self.assertIn("nothing to shrink",
                      self.gauntlet("shrink", "snake", RIGHT, stdin=BITES_START).stdout)


class Fuzz(GauntletTest):
    def test_finding_nothing_is_not_called_proof(self):
        text = self.gauntlet("fuzz", "snake", RIGHT, "--runs", 300).stdout
        self.assertIn("No failure found in 300 runs", text)
        self.assertIn("tail-chase", text)
        self.assertIn("not proof", text)

    def test_a_cut_off_by_the_clock_is_reported(self):
        result = self.submission("fuzz", "snake", RIGHT, "--budget", "0.05")
        self.assertEqual(result["verdict"], "AC")
        self.assertTrue(result["search"]["out_of_time"])

    def test_the_printed_command_repeats_the_find_with_any_number_of_jobs(self):
        first = self.report("fuzz", "snake", WRONG, "--jobs", 2, "--runs", 5000, status=1)
        again = self.report(*shlex.split(first["repeat"])[1:], "--jobs", 1, status=1)
        for field in ("runs", "counterexamples"):
            self.assertEqual(first["submissions"][0][field], again["submissions"][0][field])

    def test_saved_counterexamples_are_replayed_first(self):
        self.write("counterexamples/snake/old.in", BITES_START)
        result = self.submission("fuzz", "snake", WRONG, "--no-shrink", status=1)
        self.assertEqual((result["runs"], result["counterexamples"][0]["input"]), (0, BITES_START))
        result = self.submission("fuzz", "snake", RIGHT, "--runs", 1)
        self.assertGreater(result["search"]["replayed"], 0)

    def test_a_scenario_narrows_the_search(self):
        result = self.submission("fuzz", "snake", RIGHT, "--runs", 30, "--scenario", "near-miss")
        self.assertEqual(result["search"]["scenarios"], {"near-miss": 30})

    def test_undefined_behaviour_behind_a_right_answer_is_only_a_warning(self):
        overflow = "volatile int most = 2147483647; int wrapped = most + 1;\n"
        self.write("risky.cpp", (overflow + RIGHT.read_text()).encode())
        result = self.submission("fuzz", "snake", "risky.cpp", "--sanitize", "--runs", 50)
        self.assertEqual((result["verdict"], result["runs"]), ("AC", 50))
        self.assertEqual([(one["id"], one["line"]) for one in result["causes"]], [("crash", 1)])
        self.assertIn("Undefined behaviour", " ".join(result["warnings"]))


class Proptest(GauntletTest):
    def test_a_right_program_passes_every_property_that_problems_lists(self):
        listed = self.report("problems", "snake")["problems"][0]["properties"]
        result = self.submission("proptest", "snake", RIGHT, "--runs", 40, "--seed", 1)
        self.assertEqual([one["name"] for one in result["properties"] if one["passed"]],
                         [one["name"] for one in listed])

    def test_one_property_can_be_chosen(self):
        self.write("zero.py", "print(0)")
        result = self.submission("proptest", "snake", "zero.py", "--property", "answer-in-range",
                                 "--seed", 1, status=1)
        self.assertEqual([(one["name"], one["passed"]) for one in result["properties"]],
                         [("answer-in-range", False)])


if __name__ == "__main__":
    unittest.main()
