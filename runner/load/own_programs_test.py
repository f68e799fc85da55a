"""A user's generator, input validator and checker."""

import unittest

from own_problems import CRASH, DOUBLE, FORMAT, PACKAGE, SQUARE, OwnProblemTest

BY_SEED = "import sys; print(10 + int(sys.argv[1]) % 10)"
ONLY_EVEN = "assert int(input()) % 2 == 0, 'N is odd'"
# Both accept the answer with either sign.
TESTLIB_CHECKER = """
    import sys
    given, output, answer = (open(path).read() for path in sys.argv[1:4])
    sys.exit(0 if abs(int(output)) == int(answer) == 2 * int(given) else "not the double")
    """
ICPC_CHECKER = """
    import sys
    given, answer = (open(path).read() for path in sys.argv[1:3])
    if abs(int(input())) == int(answer) == 2 * int(given):
        sys.exit(42)
    open(sys.argv[3] + "judgemessage.txt", "w").write("not the double\\x1b[31m")
    sys.exit(43)
    """
NEGATIVE = "print(-2 * int(input()))"
CASE = {"1.in": "3\n", "1.ans": "6\n"}


class GeneratorTest(OwnProblemTest):
    def fuzz(self, files, status):
        own = self.problem({"reference.py": DOUBLE, **files})
        return self.submission("fuzz", own, self.write("wrong.py", SQUARE), "--seed", 1,
                               "--runs", 5, status=status)

    def test_without_a_format_a_failure_is_shrunk_within_what_the_generator_makes(self):
        (found,) = self.fuzz({"generator.py": BY_SEED}, status=1)["counterexamples"]
        self.assertEqual(found["input"], "10\n")
        self.assertEqual((self.folder / found["saved_as"]).read_text(), found["input"])

    def test_with_a_format_its_failure_is_shrunk(self):
        result = self.fuzz({"generator.py": BY_SEED, "input.format": FORMAT}, status=1)
        (found,) = result["counterexamples"]
        self.assertEqual((found["origin"], found["input"]), ("generator", "1\n"))

    def test_one_seed_gives_the_same_inputs_and_sizes_rise(self):
        own = self.problem({"reference.py": "print(input())", "generator.py": """
            import os, sys
            print(os.environ["GAUNTLET_SIZE"], sys.argv[1])
            """})

        def made(folder, seed):
            self.gauntlet("generate", own, "--out", folder, "--count", 3, "--seed", seed)
            return [path.read_text() for path in sorted((self.folder / folder).glob("*.in"))]

        first = made("a", 1)
        self.assertEqual(first, made("b", 1))
        self.assertNotEqual(first, made("c", 2))
        self.assertLess(int(first[0].split()[0]), int(first[-1].split()[0]))

    def test_a_set_of_strings_comes_out_alike_each_time_and_other_chance_is_named(self):
        own = self.problem({"reference.py": "print(input())",
                            "generator.py": "print(*{str(n) for n in range(30)})"})
        for folder in "ab":
            self.gauntlet("generate", own, "--out", folder, "--count", 1)
        self.assertEqual(len({path.read_text() for path in self.folder.glob("[ab]/*.in")}), 1)
        self.write("own/generator.py", "import random; print(random.random())")
        self.assertIn("different inputs from one seed",
                      self.gauntlet("generate", own, "--out", "c", "--count", 1).stderr)

    def test_a_crash_or_an_illegal_input_is_a_judge_error_with_the_seed(self):
        for program, reason in [(CRASH, "status 7"), ("print(101)", "made an illegal input")]:
            with self.subTest(reason):
                result = self.fuzz({"generator.py": program, "input.format": FORMAT}, status=3)
                self.assertRegex(result["message"], rf"(?s){reason}.*Its seed was \d+")


class InputValidatorTest(OwnProblemTest):
    def test_shrinking_keeps_the_validators_rule(self):
        own = self.problem({"input.format": FORMAT, "reference.py": DOUBLE,
                            "validator.py": ONLY_EVEN})
        result = self.submission("shrink", own, self.write("wrong.py", SQUARE),
                                 self.write("input", "8\n"), status=1)
        self.assertEqual(result["counterexamples"][0]["input"], "4\n")

    def test_either_protocol_is_recognised_and_its_reason_shown(self):
        icpc = "import sys; odd = int(input()) % 2; print('N is odd' * odd); sys.exit(42 + odd)"
        for name, program in [("testlib", ONLY_EVEN), ("icpc", icpc)]:
            with self.subTest(name):
                own = self.problem({"1.in": "4\n", "validator.py": program}, name)
                self.gauntlet("validate", own, self.write("even", "2\r\n"))
                self.assertIn("N is odd",
                              self.complaint("validate", own, self.write("odd", "3"), status=1))

    def test_in_a_package_only_42_accepts_and_flags_are_passed(self):
        own = self.problem({**PACKAGE, "data/testdata.yaml": "input_validator_flags: --most 5",
                            "input_validators/most.py": """
            import sys
            sys.exit(42 if int(input()) <= int(sys.argv[2]) else 0)
            """})
        self.gauntlet("validate", own, self.write("five", "5\n"))
        self.assertIn("only 42 accepts",
                      self.complaint("validate", own, self.write("six", "6\n"), status=1))

    def test_with_only_samples_a_new_input_gets_their_flags(self):
        own = self.problem({**PACKAGE, "data/secret/1.in": None, "data/secret/1.ans": None,
                            "data/sample/testdata.yaml": "input_validator_flags: n=9",
                            "input_validators/a.py": "import sys; exit(40 + len(sys.argv))"})
        self.gauntlet("validate", own, stdin="5\n")

    def test_a_checktestdata_script_is_run_and_one_for_viva_is_named(self):
        own = self.problem({**PACKAGE, "input_validators/bounds.ctd": "INT(1, 9) NEWLINE EOF",
                            "input_validators/other.viva": ""})
        self.assertIn("other.viva", self.gauntlet("validate", own, stdin="9\n").stderr)
        self.assertIn("line 1: expected a whole number in 1..9, but found '10'",
                      self.complaint("validate", own, stdin="10\n", status=1))

    def test_fuzzing_a_group_keeps_to_that_groups_validator(self):
        files = {"problem.yaml": "", ".timelimit": "5", "input.format": FORMAT,
                 "reference.py": DOUBLE, "input_validators/most.py":
                     "import sys; sys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)"}
        for group, most in [("easy", 50), ("hard", 100)]:
            files.update({f"data/secret/{group}/testdata.yaml": f"input_validator_flags: {most}",
                          f"data/secret/{group}/1.in": "3\n", f"data/secret/{group}/1.ans": "6\n"})
        capped = self.write("capped.py", "print(2 * min(int(input()), 50))")
        words = ["fuzz", self.problem(files), capped, "--runs", 20, "--seed", 1, "--group"]
        self.gauntlet(*words, "hard", status=1)
        self.gauntlet(*words, "easy")
        self.assertIn("secret/easy", self.complaint(*words, "secret/eazy"))


class CheckerTest(OwnProblemTest):
    def graded(self, files, program, status):
        return self.submission("grade", self.problem(files), self.write("program.py", program),
                               "--no-shrink", status=status)

    def test_either_protocol_decides_and_its_message_is_shown_safely(self):
        for checker in [TESTLIB_CHECKER, ICPC_CHECKER]:
            with self.subTest(checker):
                files = {**CASE, "checker.py": checker}
                self.graded(files, NEGATIVE, status=0)
                (case,) = self.graded(files, SQUARE, status=1)["cases"]
                self.assertEqual(case["verdict"], "WA")
                self.assertRegex(case["detail"], "^not the double[^\x1b]*$")

    def test_a_checker_is_understood_by_what_it_does_and_not_by_its_text(self):
        opening = "import sys  # 42\nfiles = [open(path).read() for path in sys.argv[1:4]]\n"
        wrong = "print('Traceback (most recent call last)')"
        for number, (name, ending) in enumerate([
            ("checker.py", "sys.exit(0 if files[1] == files[2] else 'found ' + files[1])"),
            ("checker.py", "assert files[1] == files[2], 'not the double'"),
            ("checker.py", "if files[1] != files[2]: sys.stderr.write('partially correct (0)')"),
            ("check/checker.py", "print(1.0 if int(files[1]) == 6 and files[2] == '6\\n' else 0)"),
        ]):
            with self.subTest(ending):
                own = self.problem({**CASE, name: opening + ending}, f"own{number}")
                self.assertEqual([self.verdicts(own, DOUBLE), self.verdicts(own, wrong)],
                                 [{"1": "AC"}, {"1": "WA"}])

    def test_legacy_flags_may_name_the_checker_that_gets_them(self):
        files = {**PACKAGE, "problem.yaml": "validation: custom",
                 "data/testdata.yaml": "output_validator_flags: {name: one, flags: a b}",
                 "output_validators/other.py": "exit(43)",
                 "output_validators/one.py":
                     "import sys; sys.exit(42 if sys.argv[4:] == ['a', 'b'] else 43)"}
        self.graded(files, DOUBLE, status=0)

    def test_a_checker_that_fails_is_a_judge_error_and_no_wrong_answer(self):
        for checker, settings, reason in [
            ("raise SystemExit(3)", "", "status 3"),
            ("int('x')", "", "ValueError"),
            ("pass", "checker_protocol: icpc", "checker_protocol: testlib"),
            ("raise SystemExit(6 * 7)", "checker_protocol: testlib", "checker_protocol: icpc"),
        ]:
            with self.subTest(reason):
                files = {**CASE, "checker.py": checker, "gauntlet.yaml": settings}
                self.assertIn(reason, self.graded(files, DOUBLE, status=3)["message"])

    def test_a_checker_that_rejects_the_reference_accuses_nobody(self):
        files = {"1.in": "3\n", "reference.py": SQUARE, "checker.py": TESTLIB_CHECKER}
        result = self.graded(files, DOUBLE, status=3)
        self.assertIn("rejects the expected answer itself", result["message"])

    def test_all_of_a_legacy_packages_checkers_must_accept(self):
        files = {**PACKAGE, "problem.yaml": "validation: custom\nvalidator_flags: a",
                 "data/secret/testdata.yaml": "output_validator_flags: b c",
                 "output_validators/first/check.py": ICPC_CHECKER,
                 "output_validators/second.py": """
            import sys
            sys.exit(42 if sys.argv[4:] == ["a", "b", "c"] else 43)
            """}
        self.assertEqual(self.verdicts(self.problem(files), NEGATIVE),
                         {"sample/1": "WA", "secret/1": "AC"})

    def test_a_checker_may_be_built_by_its_own_script(self):
        files = {**PACKAGE, "problem.yaml": "problem_format_version: 2025-09",
                 "output_validator/build": "#!/bin/sh\ncp draft run && chmod +x run\n",
                 "output_validator/draft": '#!/bin/sh\nread n\nexit $((n == -4 ? 42 : 43))\n'}
        self.assertEqual(self.verdicts(self.problem(files), NEGATIVE),
                         {"sample/1": "AC", "secret/1": "WA"})

    def test_every_program_of_a_problem_is_confined(self):
        canary = self.write("canary", "secret")
        self.folder.chmod(0o755)
        prying = f"try: open({str(canary)!r}); raise SystemExit(9)\nexcept OSError: pass\n"
        own = self.problem({"generator.py": prying + "print(2)", "validator.py": prying,
                            "reference.py": prying + DOUBLE, "checker.py": prying,
                            "gauntlet.yaml": "{checker_protocol: testlib, "
                                             "input_validator_protocol: testlib}"})
        words = ["fuzz", own, self.write("right.py", DOUBLE), "--runs", 1]
        self.gauntlet(*words)
        self.gauntlet(*words, "--sandbox", "none", status=3)


if __name__ == "__main__":
    unittest.main()
