"""Problems that are interactive or have several passes."""

import unittest

from own_problems import OwnProblemTest

HOST = """
    import sys
    secret = int(open(sys.argv[1]).read())
    for _ in range(7):
        guess = int(input())
        print("correct" if guess == secret else "lower" if guess > secret else "higher")
        if guess == secret:
            sys.exit({accepted})
    print("too many guesses", file=sys.stderr)
    sys.exit({rejected})
    """
TESTLIB = HOST.format(accepted=0, rejected=1)
ICPC = HOST.format(accepted=42, rejected=43)
RIGHT = """
low, high = 1, 100
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == "correct":
        break
    low, high = (low, middle - 1) if reply == "lower" else (middle + 1, high)
"""
SHORT = RIGHT.replace("1, 100", "1, 90")
GAME = {"interactor.py": TESTLIB, "input.format": "secret: 1..100\n"}
PACKAGE = {"problem.yaml": "validation: custom interactive", ".timelimit": "2",
           "output_validators/host.py": ICPC, "data/secret/1.in": "95\n", "data/secret/1.ans": ""}


class InteractiveTest(OwnProblemTest):
    def graded(self, program, files=PACKAGE, name="program.py"):
        return self.submission("grade", self.problem(files), self.write(name, program),
                               "--no-shrink", status=None)

    def test_three_files_are_enough_to_find_and_shrink_a_mistake(self):
        for name, interactor in [("testlib", TESTLIB), ("icpc", ICPC)]:
            with self.subTest(name):
                own = self.problem({**GAME, "interactor.py": interactor}, name)
                self.gauntlet("fuzz", own, self.write("right.py", RIGHT), "--runs", 5)
                (found,) = self.submission("fuzz", own, self.write("short.py", SHORT), "--seed", 1,
                                           "--runs", 100, status=1)["counterexamples"]
                self.assertEqual((found["input"], found["detail"]), ("91\n", "too many guesses"))
                self.assertTrue(found["transcript"].startswith(">45\n<higher\n>68\n"))

    def test_stress_takes_an_interactor(self):
        (found,) = self.submission(
            "stress", self.write("short.py", SHORT), self.write("right.py", RIGHT),
            self.write("sample.txt", "95\n"), "--interactor", self.write("host.py", TESTLIB),
            status=1)["counterexamples"]
        self.assertIn(int(found["input"]), range(91, 96))
        self.assertIn("<higher", found["transcript"])

    def test_the_terminal_shows_the_dialogue(self):
        said = self.complaint("try", self.problem(GAME), self.write("short.py", SHORT),
                              stdin="91\n", status=1)
        self.assertRegex(said, r"program +45\n +judge +higher\n")

    def test_whichever_goes_wrong_first_decides(self):
        for program, verdict in [(RIGHT, "AC"), (SHORT, "WA"), ("while True: print(1)", "WA"),
                                 ("print(1); input(); exit(3)", "RE"), (RIGHT + "exit(3)", "RE")]:
            with self.subTest(program):
                self.assertEqual(self.graded(program)["verdict"], verdict)

    def test_a_deadlock_is_a_timeout_and_blames_flushing_only_where_that_is_so(self):
        unflushed = "import sys; print(50); sys.stdin.readline()"
        in_c = '#include <stdio.h>\nint main() { puts("50"); getchar(); }'
        for name, program, cause in [("a.py", unflushed, "not-flushed"),
                                     ("b.c", in_c, "not-flushed"), ("c.py", "input()", "deadlock")]:
            with self.subTest(name):
                result = self.graded(program, name=name)
                self.assertEqual((result["verdict"], result["causes"][0]["id"]), ("TLE", cause))

    def test_a_broken_interactor_is_a_judge_error_that_names_it(self):
        result = self.graded(RIGHT, {**PACKAGE, "output_validators/host.py": "imput()"})
        self.assertEqual(result["verdict"], "JE")
        self.assertIn("the interactor (host.py)", result["message"])

    def test_a_reference_that_loses_accuses_nobody(self):
        own = self.problem({**GAME, "reference.py": SHORT, "1.in": "95\n", "1.ans": ""})
        self.assertIn("the reference (reference.py) is rejected",
                      self.complaint("grade", own, self.write("right.py", RIGHT), status=3))

    def test_a_checker_judges_what_a_testlib_interactor_reports(self):
        own = self.problem({
            "1.in": "3\n", "reference.py": "print(2 * int(input()))",
            "interactor.py": "import sys; print(open(sys.argv[1]).read().strip()); "
                             "open(sys.argv[2], 'w').write(input())",
            "checker.py": "import sys; exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"})
        self.assertEqual(self.verdicts(own, "print(6)"), {"1": "AC"})
        self.assertEqual(self.verdicts(own, "print(7)"), {"1": "WA"})

    def test_it_is_exported_with_its_interactor(self):
        self.gauntlet("export", self.problem(PACKAGE), "--out", "package")
        self.assertEqual(list(self.verdicts("package", SHORT).values()), ["WA"])


class MultiPassTest(OwnProblemTest):
    FILES = {"problem.yaml": "problem_format_version: 2025-09\ntype: multi-pass",
             "data/secret/1.in": "encode 5\n", "data/secret/1.ans": "",
             "output_validator/check.py": """
        import sys
        step, number = open(sys.argv[1]).read().split()
        said, folder = input(), sys.argv[3]
        if step == "decode":
            sys.exit(42 if said == open(folder + "secret").read() else 43)
        open(folder + "secret", "w").write(number)
        open(folder + "nextpass.in", "w").write(f"decode {said}\\n")
        sys.exit(42)
        """}

    def test_each_pass_gets_what_the_checker_made_of_the_last(self):
        own = self.problem(self.FILES)
        self.assertEqual(self.verdicts(own, "print(-int(input().split()[1]))"), {"secret/1": "AC"})
        wrong = self.write("wrong.py", "print(1 + int(input().split()[1]))")
        (found,) = self.submission("grade", own, wrong, "--no-shrink", status=1)["counterexamples"]
        self.assertEqual(found["transcript"], "<encode 5\n>6\n---\n<decode 6\n>7\n")

    def test_a_pass_too_many_is_a_judge_error(self):
        endless = "import sys; open(sys.argv[3] + 'nextpass.in', 'w'); sys.exit(42)"
        own = self.problem({**self.FILES, "output_validator/check.py": endless})
        self.assertIn("asks for pass 3",
                      self.complaint("grade", own, self.write("a.py", "pass"), status=3))


if __name__ == "__main__":
    unittest.main()
