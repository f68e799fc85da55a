"""ICPC packages: their data, limits and flags, what is refused, and their own submissions."""

import unittest

from own_problems import CRASH, DOUBLE, PACKAGE, SPIN, SQUARE, OwnProblemTest

NEW = "problem_format_version: 2025-09\nname: Double\n"


class DataTest(OwnProblemTest):
    def test_samples_come_first_then_groups_in_the_order_of_their_names(self):
        names = ["secret/10", "secret/2", "secret/a", "secret/a-b/c/1", "secret/b"]
        files = {f"data/{name}.{kind}": "0\n" for name in names for kind in ["in", "ans"]}
        own = self.problem({**PACKAGE, **files, "data/invalid_input/1.in": "x"})
        self.assertEqual(list(self.verdicts(own, DOUBLE)), ["sample/1", "secret/1", *names])

    def test_flags_are_inherited_and_change_the_comparison(self):
        groups = {"a": "", "b": "case_sensitive", "c": "space_change_sensitive",
                  "d": "float_absolute_tolerance 0.05", "e": "float_relative_tolerance 0.05"}
        files = {"problem.yaml": ""}
        for group, flags in groups.items():
            files[f"data/secret/{group}/testdata.yaml"] = f"output_validator_flags: {flags}"
            files[f"data/secret/{group}/deep/1.in"] = ""
            files[f"data/secret/{group}/deep/1.ans"] = "Yes 10\n"
        own = self.problem(files)
        for output, accepted in [("YES 10", "acde"), ("Yes  10", "abde"), ("Yes 10.1", "e")]:
            with self.subTest(output):
                verdicts = self.verdicts(own, f"print({output!r})")
                self.assertEqual("".join(name[7] for name in verdicts if verdicts[name] == "AC"),
                                 accepted)

    def test_a_case_has_its_own_flags_in_2025_09(self):
        own = self.problem({
            **PACKAGE, "problem.yaml": NEW + "constants: {eps: 0.5}",
            "data/test_group.yaml": "output_validator_args: [float_tolerance, '{{eps}}']",
            "data/secret/1.yaml": "output_validator_args: []"})
        self.assertEqual(self.verdicts(own, "print(2 * int(input()) + 0.1)"),
                         {"sample/1": "AC", "secret/1": "WA"})

    def test_one_cases_flags_do_not_reach_a_new_input(self):
        own = self.problem({**PACKAGE, "problem.yaml": NEW, "reference.py": DOUBLE,
                            "data/secret/1.yaml": "output_validator_args: [float_tolerance, '9']"})
        self.gauntlet("try", own, self.write("wrong.py", SQUARE), stdin="3\n", status=1)

    def test_a_merge_key_is_obeyed(self):
        own = self.problem({**PACKAGE, "data/testdata.yaml":
                            "<<: [{output_validator_flags: float_tolerance 0.1}]"})
        self.assertEqual(set(self.verdicts(own, "print(2 * int(input()) + 0.01)").values()), {"AC"})

    def test_a_case_gives_a_submission_its_arguments_and_files(self):
        own = self.problem({**PACKAGE, "problem.yaml": NEW, "data/sample/1.in": None,
                            "data/secret/test_group.yaml": "args: [deep/two words]",
                            "data/secret/1.files/deep/two words": "6\n"})
        self.assertEqual(self.verdicts(own, "import sys; print(open(sys.argv[1]).read())"),
                         {"secret/1": "AC"})

    def test_included_files_join_each_submission_with_their_constants(self):
        own = self.problem({**PACKAGE, "problem.yaml": NEW + "constants: {factor: 2}",
                            "include/python3/given.py": "FACTOR = {{factor}}",
                            "include/default/given.py": "FACTOR = 9"})
        program = "import given; print(given.FACTOR * int(input()))"
        self.assertEqual(set(self.verdicts(own, program).values()), {"AC"})


class LimitTest(OwnProblemTest):
    def limits(self, files):
        own = self.problem({**PACKAGE, ".timelimit": None, **files})
        limits = self.submission("grade", own, self.write("right.py", DOUBLE))["limits"]
        return limits["time_ms"], limits["memory_kib"] // 1024

    def test_limits_come_from_each_file_in_turn_with_no_allowance(self):
        self.assertEqual(self.limits({}), (10_000, 2048))
        self.assertEqual(self.limits({".timelimit": "3\n"}), (3000, 2048))
        self.assertEqual(self.limits({"domjudge-problem.ini": "timelimit='2.5'"}), (2500, 2048))
        self.assertEqual(self.limits({"problem.yaml": NEW + "limits: {time_limit: 4, memory: 99}"}),
                         (4000, 99))
        self.assertEqual(self.limits({"gauntlet.yaml": "time_limit: 6"}), (6000, 2048))

    def test_each_other_limit_that_a_package_states_is_enforced(self):
        slow = {"output_validator/spin.py": SPIN}
        for number, (setting, files, program, verdict) in enumerate([
            ("limits: {code: 1}", {}, DOUBLE + "#" * 1024, "CE"),
            ("languages: [cpp]", {}, DOUBLE, "CE"),
            ("limits: {output: 1}", {}, "import os; os.write(2, b'x' * 2 ** 21)\n" + DOUBLE, "OLE"),
            ("limits: {validation_time: 0.1}", slow, DOUBLE, "JE"),
        ]):
            with self.subTest(setting):
                own = self.problem({**PACKAGE, **files, "problem.yaml": NEW + setting}, str(number))
                result = self.submission("grade", own, self.write("a.py", program), status=None)
                self.assertEqual(result["verdict"], verdict)

    def test_a_time_limit_is_derived_from_the_slowest_accepted_run(self):
        slow = "import time\nwhile time.process_time() < 0.51: pass\n" + DOUBLE
        files = {"submissions/accepted/quick.py": DOUBLE, "submissions/accepted/slow.py": slow,
                 "submissions/accepted/other.pas": "begin end.", "data/sample/1.in": None,
                 "submissions/time_limit_exceeded/spin.py": SPIN,
                 "problem.yaml": "limits: {time_multiplier: 2}"}
        self.assertEqual(self.limits(files)[0], 2000)


class RefusalTest(OwnProblemTest):
    def test_what_would_be_misjudged_is_refused_by_name(self):
        for number, (files, name) in enumerate([
            ({"problem.yaml": NEW + "type: pass-fail interactive"}, "needs one output validator"),
            ({"problem.yaml": "name: a\n---\ntype: interactive"}, "a second document"),
            ({"problem.yaml": "name: !include other.yaml"}, "!include"),
            ({"problem.yaml": NEW + "type: submit-answer"}, "output-only"),
            ({"problem.yaml": "problem_format_version: 2031-01"}, "'2031-01' is unknown"),
            ({"problem.yaml": "validation: custom"}, "holds no program"),
            ({"problem.yaml": "validator_flag: x"}, "Use 'validator_flags'"),
            ({"problem.yaml": "validator_flags: float_tolerence 1"}, "Use 'float_tolerance'"),
            ({"problem.yaml": "validator_flags: float_tolerance"}, "expected a number"),
            ({"output_validators/check.py": "pass"}, "Write 'validation: custom'"),
            ({"domjudge-problem.ini": "special_run = x"}, "special_run"),
            ({"static_validator/check.py": ""}, "(static_validator)"),
            ({"data/testdata.yaml": "grading: custom"}, "(grading)"),
            ({"data/testdata.yaml": "grader_flags: accept_if_any_accepted"}, "fail some cases"),
            ({"data/secret/2.in": "1\n"}, "2.in has no answer"),
        ]):
            with self.subTest(name):
                own = self.problem({**PACKAGE, **files}, f"own{number}")
                self.assertIn(name, self.complaint("grade", own, self.write("right.py", DOUBLE)))

    def test_a_link_may_point_into_the_package_but_not_out_of_it(self):
        own = self.problem({**PACKAGE, "data/secret/2.in": "3\n"})
        link = self.folder / "own/data/secret/2.ans"
        link.symlink_to("1.ans")
        self.assertEqual(self.verdicts(own, DOUBLE)["secret/2"], "AC")
        link.unlink()
        link.symlink_to(self.write("canary", "private"))
        self.assertIn("leaves the package", self.complaint("grade", own, "program.py"))


class PromiseTest(OwnProblemTest):
    def promises(self, submissions, files=(), status=0):
        """How each submission broke its promise; an empty string if it did not."""
        own = self.problem({**PACKAGE, ".timelimit": "0.4", **dict(files),
                            **{f"submissions/{name}": text for name, text in submissions.items()}})
        self.last = self.report("grade", own, status=status)
        return {result["name"]: result["promise"]["message"] for result in self.last["submissions"]}

    def test_each_folders_promise_is_kept(self):
        submissions = {"accepted/a.py": DOUBLE, "wrong_answer/b.py": SQUARE,
                       "run_time_error/c.py": CRASH, "time_limit_exceeded/d.py": SPIN,
                       "time_limit_exceeded/e.py": "while True: print('x' * 10 ** 6)"}
        self.assertEqual(self.promises(submissions), dict.fromkeys(submissions, ""))

    def test_a_broken_promise_fails_and_says_how(self):
        self.assertEqual(
            self.promises({"accepted/a.py": SQUARE, "accepted/b.py": "(",
                           "wrong_answer/c.py": DOUBLE,
                           "wrong_answer/d.py": "print(1 // (int(input()) - 3))"}, status=1),
            {"accepted/a.py": "WA on secret/1, where it may only get AC",
             "accepted/b.py": "it does not compile",
             "wrong_answer/c.py": "no case got WA",
             "wrong_answer/d.py": "RTE on secret/1, where it may only get AC or WA"})
        self.assertIn("0 promises kept, 4 broken", self.complaint("grade", "own", status=1))

    def test_only_legacy_lets_a_crashing_submission_be_wrong_too(self):
        submissions = {"run_time_error/a.py": "print(1 // (int(input()) - 3))"}
        self.promises(submissions)
        self.promises(submissions, {"problem.yaml": NEW}, status=1)

    def test_submissions_yaml_adds_promises_and_constants_are_filled_in(self):
        self.assertEqual(
            self.promises({"accepted/a.py": "print({{factor}} * int(input()))",
                           "partly/b.py": SQUARE, "rejected/c.py": CRASH, "submissions.yaml": """
                partly: {secret: {required: [WA]}}
                '{partly,rejected}/*.py': {sample: {permitted: [AC]}}
                """}, {"problem.yaml": NEW + "constants: {factor: 2}"}, status=1),
            {"accepted/a.py": "", "partly/b.py": "",
             "rejected/c.py": "RTE on sample/1, where it may only get AC"})

    def test_gauntlet_yaml_names_an_exact_verdict(self):
        self.assertEqual(
            self.promises({"run_time_error/a.py": CRASH},
                          {"gauntlet.yaml": "verdicts: {run_time_error/a.py: MLE}"}, status=1),
            {"run_time_error/a.py": "gauntlet.yaml promises MLE"})

    def test_what_cannot_be_checked_is_listed_as_skipped(self):
        skipped = {"accepted/b.pas": "begin end.", "other/d.py": DOUBLE,
                   "accepted/c.py": "#!/usr/bin/env python2\nprint 4\n"}
        self.assertEqual(self.promises({"accepted/a.py": DOUBLE, **skipped}), {"accepted/a.py": ""})
        self.assertCountEqual([entry["name"] for entry in self.last["skipped"]], skipped)

    def test_with_nothing_to_check_it_is_a_wrong_call(self):
        self.assertIn("name a submission", self.complaint("grade", self.problem(PACKAGE)))

    def test_an_accepted_submission_stands_in_for_the_reference(self):
        own = self.problem({**PACKAGE, "submissions/accepted/a.py": DOUBLE})
        self.assertEqual(self.gauntlet("solve", own, stdin="5\n").stdout, "10\n")


if __name__ == "__main__":
    unittest.main()
