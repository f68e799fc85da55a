"""A setter's slips, each of which would otherwise give a wrong verdict without a word."""

import unittest

from own_problems import CRASH, DOUBLE, FORMAT, PACKAGE, SQUARE, OwnProblemTest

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
            self.assertRegex(done.stderr, r"the reference disagrees with own\d/1.ans")

    def test_a_large_one_is_checked_only_before_it_accuses_or_is_exported(self):
        files = {"reference.py": DOUBLE, "1.in": "3\n" + "0\n" * 5000, "1.ans": "9\n"}
        self.graded(files, SQUARE)
        self.assertIn("1.ans", self.graded(files, DOUBLE, status=3).stdout)
        self.assertIn("1.ans", self.complaint("export", "own1", "--out", "package", status=3))
        self.assertFalse((self.folder / "package").exists())

    def test_it_is_compared_as_the_command_line_says(self):
        self.graded({"reference.py": DOUBLE, "1.in": "3\n", "1.ans": "6.01\n"}, DOUBLE,
                    "--tolerance", 0.1)

    def test_it_stands_where_the_reference_gives_none(self):
        done = self.graded({**CASE, "reference.py": CRASH})
        self.assertIn("1.ans is taken on trust", done.stderr)

    def test_a_stand_in_reference_must_pass_the_samples(self):
        own = self.problem({**PACKAGE, "submissions/accepted/a.py": "print(5)"})
        self.assertIn("(a.py) is wrong on sample/1",
                      self.complaint("solve", own, stdin="5\n", status=3))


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
            ({**CASE, "problem.yml": ""}, "Name it problem.yaml"),
            ({**CASE, "gauntlet.yml": ""}, "Name it gauntlet.yaml"),
            ({**PACKAGE, "submissions/wrong-answer/a.py": ""}, "Name it wrong_answer"),
            ({**PACKAGE, "data/g1/1.in": "", "data/g1/1.ans": ""}, "data/g1/1.ans and 1 more"),
            ({**PACKAGE, "data/secret/2.ans": ""}, "2.ans is part of no test case"),
            ({**PACKAGE, "data/secret/1.in": None, "data/secret/1.ans": None}, "only samples"),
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
                            "output_validator.py": "pass", "output.format": ""})
        self.assertEqual(list(self.verdicts(own, DOUBLE)), ["1"])

    def test_a_checker_is_found_in_any_case_and_as_output_validator(self):
        for name in ["Checker.py", "output_validator.py"]:
            self.graded({**CASE, name: "raise SystemExit(1)"}, status=1)

    def test_an_interactor_is_refused(self):
        self.assertIn("is interactive", self.graded({**CASE, "interactor.py": ""}, status=2).stderr)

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
    def test_a_checker_that_accepts_junk_is_named_once(self):
        files = {**CASE, "2.in": "2\n", "2.ans": "4\n", "checker.py": "print('WRONG')"}
        self.assertEqual(self.graded(files).stderr.count("also accepts junk"), 1)
        files["checker.py"] = "import sys; int(open(sys.argv[2]).read())"
        self.assertEqual(self.graded(files).stderr, "")

    def test_a_bug_in_a_validator_is_a_judge_error_but_unreadable_text_is_illegal(self):
        for files, reason, status in [
            ({"validator.py": "imput()"}, "NameError", 3),
            ({"validator.py": "input()[9]", "input.format": FORMAT}, "IndexError", 3),
            ({"validator.py": "input()[9]"}, "rejects it", 1),
        ]:
            own = self.fresh({**CASE, **files})
            self.assertIn(reason, self.complaint("validate", own, stdin="3\n", status=status))

    def test_42_within_a_longer_number_is_no_sign_of_a_protocol(self):
        own = self.problem({**CASE, "validator.py": "assert int(input()) < 4294967296"})
        self.gauntlet("validate", own, stdin="3\n")

    def test_a_silent_reference_is_named(self):
        done = self.gauntlet("solve", self.problem({"reference.py": "pass"}), stdin="3\n")
        self.assertIn("printed nothing", done.stderr)


if __name__ == "__main__":
    unittest.main()
