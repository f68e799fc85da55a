"""A setter's slips, each of which would otherwise give a wrong verdict without a word."""

import unittest

from own_problems import CRASH, DOUBLE, FORMAT, PACKAGE, SPIN, SQUARE, OwnProblemTest

CASE = {"1.in": "3\n", "1.ans": "6\n"}


class SlipTest(OwnProblemTest):
    def setUp(self):
        super().setUp()
        self.made = 0

    def fresh(self, files):
        self.made += 1
        return self.problem(files, f"own{self.made}")

    def graded(self, files, program=DOUBLE, *options, status=0):
        return self.gauntlet("grade", self.fresh(files), self.write("program.py", program),
                             *options, status=status)


class StoredAnswerTest(SlipTest):
    def test_one_that_the_reference_disputes_is_named_whoever_agrees_with_it(self):
        for program in [DOUBLE, SQUARE]:
            done = self.graded({"reference.py": DOUBLE, "1.in": "3\n", "1.ans": "9\n"}, program,
                               status=3)
            self.assertRegex(done.stderr, r"the reference .* disagrees with own\d/1.ans")

    def test_a_large_one_is_checked_too(self):
        files = {"reference.py": DOUBLE, "1.in": "3\n" + "0\n" * 5000, "1.ans": "9\n"}
        self.assertIn("1.ans", self.graded(files, SQUARE, status=3).stderr)
        self.assertIn("1.ans", self.complaint("export", "own1", "--out", "package", status=3))
        self.assertFalse((self.folder / "package").exists())

    def test_one_for_a_built_in_problem_is_checked(self):
        mine = self.problem({"1.in": "2\n0\n1\n1 D\n", "1.ans": "99\n"})
        self.assertIn("disagrees with own/1.ans", self.complaint(
            "grade", "snake", self.write("right.py", "print(3)"), "--cases", mine, status=3))

    def test_a_reference_that_is_too_slow_once_is_not_given_larger_cases(self):
        files = {"reference.py": SPIN, "gauntlet.yaml": "reference_time_limit: 0.1", **CASE,
                 "2.in": "30\n", "2.ans": "60\n"}
        self.assertIn("1.ans is taken on trust, as is each larger case", self.graded(files).stderr)

    def test_it_is_checked_again_when_a_module_of_the_reference_changes(self):
        own = self.problem({**CASE, "reference.py": "import first", "first.py": "import second",
                            "second.py": DOUBLE})
        self.gauntlet("validate", own, stdin="1\n")
        self.write("own/second.py", SQUARE)
        self.assertIn("disagrees", self.complaint("validate", own, stdin="1\n", status=3))

    def test_it_is_compared_as_the_command_line_says(self):
        self.graded({"reference.py": DOUBLE, "1.in": "3\n", "1.ans": "6.01\n"}, DOUBLE,
                    "--tolerance", 0.1)

    def test_it_stands_where_the_reference_gives_none(self):
        done = self.graded({**CASE, "reference.py": CRASH})
        self.assertIn("1.ans is taken on trust", done.stderr)

    def test_a_stand_in_reference_must_pass_the_cases(self):
        own = self.problem({**PACKAGE, "submissions/accepted/a.py": SQUARE})
        self.assertIn("(a.py) disagrees with own/data/secret/1.ans",
                      self.complaint("solve", own, stdin="5\n", status=3))


class StoredInputTest(SlipTest):
    def test_an_illegal_one_is_named_whatever_its_size(self):
        large = "600000\n" + "1 " * 599_999 + "\n"
        for rules in [{"input.format": "N: 1..600000\na[N]: 1..9"},
                      {"validator.py": "assert int(input()) == len(input().split())"}]:
            done = self.graded({**rules, "1.in": large, "1.ans": "1\n"}, status=2)
            self.assertIn("1.in is illegal", done.stderr)

    def test_a_packages_validator_gets_each_case_with_its_own_flags(self):
        files = {**PACKAGE, "data/sample/testdata.yaml": "input_validator_flags: 2",
                 "data/secret/testdata.yaml": "input_validator_flags: 3",
                 "input_validators/just.py":
                     "import sys; sys.exit(42 if input() == sys.argv[1] else 43)"}
        self.graded(files)
        self.assertIn("sample/1.in is illegal",
                      self.graded({**files, "data/sample/1.in": "3\n"}, status=2).stderr)

    def test_a_packages_validator_that_cannot_run_here_is_named_and_stops_no_grading(self):
        for name, text in [("old.py", "raw_input()"), ("other.pas", "begin end.")]:
            done = self.graded({**PACKAGE, f"input_validators/{name}": text})
            self.assertIn("were not validated", done.stderr)

    def test_a_packages_byte_order_mark_is_dropped(self):
        self.graded({**PACKAGE, "data/secret/1.in": b"\xef\xbb\xbf3\n"})


class PassedOverTest(SlipTest):
    def test_a_tidy_folder_or_package_gets_no_warning(self):
        self.assertEqual(self.graded({**CASE, "solution.py": DOUBLE, "1.out": "6\n",
                                      "a.out": b"\x7fELF"}).stderr, "")
        self.assertEqual(self.graded({**PACKAGE, "data/invalid_input/1.in": "x",
                                      "data/sample/1.out": "4\n", "data/secret/1.desc": "odd",
                                      "data/testdata.yaml": "on_reject: break"}).stderr, "")

    def test_each_file_or_key_that_does_not_count_is_named(self):
        for files, warning in [
            ({**CASE, "2.ans": ""}, "2.ans is part of no test case"),
            ({**CASE, "2.txt": "", "out2.txt": "", "out3.txt": ""}, "out2.txt and 1 more"),
            ({**CASE, "check.py": ""}, "name it checker.py"),
            ({**CASE, "input.format": FORMAT, "solution.py": ""}, "name it reference.py"),
            ({**CASE, "input.format.txt": FORMAT}, "Name it input.format"),
            ({**CASE, "gauntlet.yaml": "title: 합".encode("cp949")}, "is not UTF-8"),
            ({**CASE, "problem.yml": ""}, "Name it problem.yaml"),
            ({**CASE, "gauntlet.yml": ""}, "Name it gauntlet.yaml"),
            ({**PACKAGE, "submissions/wrong-answer/a.py": ""}, "Name it wrong_answer"),
            ({**PACKAGE, "data/g1/1.in": "", "data/g1/1.ans": ""}, "data/g1/1.ans and 1 more"),
            ({**PACKAGE, "data/secret/2.ans": ""}, "2.ans is part of no test case"),
            ({**PACKAGE, "data/secret/1.in": None, "data/secret/1.ans": None}, "only samples"),
            ({**PACKAGE, "data/secret/1 (copy).in": "x"}, "1 (copy).in is ignored"),
            ({**PACKAGE, "data/secret/-2.in": "1", "data/secret/-2.ans": "7"}, "-2.in is ignored"),
            ({**PACKAGE, "data/testdata.yml": ""}, "testdata.yml is not read"),
            ({**PACKAGE, "problem.yaml": "time_limit: 1"}, "line 1: time_limit is no key"),
            ({**PACKAGE, "problem.yaml": "output_validator_flags: x"}, "flags is no key"),
            ({**PACKAGE, "data/testdata.yaml": "output_validator_flag: x"},
             "Use 'output_validator_flags'"),
        ]:
            with self.subTest(warning):
                self.assertIn(warning, self.graded(files).stderr)

    def test_programs_and_formats_are_no_test_case(self):
        own = self.problem({**CASE, "input_validator.py": "pass", "input.format": FORMAT,
                            "output_validator.py": "pass", "output.format": "",
                            "gauntlet.yaml": "checker_protocol: testlib"})
        self.assertEqual(list(self.verdicts(own, DOUBLE)), ["1"])

    def test_what_is_being_graded_is_no_source_of_tests(self):
        own = self.problem({**CASE, "class/kim/main.py": DOUBLE, "class/lee/main.py": DOUBLE,
                            "class/lee/mine.in": "1\n", "class/lee/mine.out": "3\n"})
        graded = self.report("grade", own, "own/class")["submissions"]
        self.assertEqual([result["total_cases"] for result in graded], [1, 1])

    def test_a_checker_is_found_in_any_case_and_as_output_validator(self):
        for name in ["Checker.py", "output_validator.py"]:
            self.graded({**CASE, name: "raise SystemExit(1)"}, status=1)

    def test_gauntlet_yaml_changes_only_the_parts_of_a_comparison_that_it_states(self):
        own = self.problem({"problem.yaml": "", "gauntlet.yaml": "tolerance: 1e-3",
                            "data/secret/a/1.in": "", "data/secret/a/1.ans": "YES\n1\n",
                            "data/secret/b/1.in": "", "data/secret/b/1.ans": "YES\n1\n",
                            "data/secret/b/testdata.yaml":
                                "output_validator_flags: case_sensitive"})
        self.gauntlet("export", own, "--out", "package")
        for problem in [own, "package"]:
            self.assertCountEqual(self.verdicts(problem, "print('yes', 1.0001)").values(),
                                  ["AC", "WA"])


class OwnProgramTest(SlipTest):
    def test_a_checker_that_accepts_anything_is_an_error_unless_its_protocol_is_stated(self):
        files = {**CASE, "2.in": "2\n", "2.ans": "4\n", "checker.py": "print('WRONG')"}
        self.assertIn("also accepts junk", self.graded(files, status=3).stdout)
        stated = {**files, "gauntlet.yaml": "checker_protocol: testlib"}
        self.assertEqual(self.graded(stated).stderr.count("also accepts junk"), 1)
        files["checker.py"] = "import sys; int(open(sys.argv[2]).read())"
        self.assertEqual(self.graded(files).stderr, "")

    def test_a_bug_in_a_validator_is_a_judge_error_but_unreadable_text_is_illegal(self):
        for files, reason, status in [
            ({"validator.py": "import os; os.kill(os.getpid(), 11)"}, "SIGSEGV", 3),
            ({"validator.py": "imput()"}, "NameError", 3),
            ({"validator.py": "input()[9]", "input.format": FORMAT}, "IndexError", 3),
            ({"validator.py": "input()[9]"}, "rejects it", 1),
        ]:
            own = self.fresh({"reference.py": DOUBLE, **files})
            self.assertIn(reason, self.complaint("validate", own, stdin="3\n", status=status))

    def test_a_validators_protocol_is_learnt_by_running_it(self):
        for validator in ["assert int(input()) <= 42", "if int(input()) < 43: exit(6 * 7)"]:
            for known in [CASE, {"input.format": FORMAT}]:
                own = self.fresh({**known, "validator.py": validator})
                self.gauntlet("validate", own, stdin="42\n")
                self.gauntlet("validate", own, stdin="43\n", status=1)

    def test_a_tolerance_that_any_number_meets_is_refused(self):
        self.assertIn("1e-6", self.graded({**CASE, "gauntlet.yaml": "tolerance: 1e6"},
                                          status=2).stderr)

    def test_a_silent_reference_is_named(self):
        done = self.gauntlet("solve", self.problem({"reference.py": "pass"}), stdin="3\n")
        self.assertIn("printed nothing", done.stderr)


if __name__ == "__main__":
    unittest.main()
