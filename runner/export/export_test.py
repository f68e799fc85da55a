"""Exported packages, whose programs are run here as a judge would run them: without gauntlet."""

import subprocess
import sys
import unittest

from own_problems import DOUBLE, PACKAGE, SQUARE, OwnProblemTest

OWN = {"input.format": "N: 2..3\n", "reference.py": DOUBLE}


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def status_of(*command, stdin):
    return subprocess.run(command, input=stdin.encode(), capture_output=True).returncode


class ExportTest(OwnProblemTest):
    def export(self, problem):
        self.exported = self.report("export", problem, "--out", "package")
        return self.folder / "package"

    def test_a_built_in_problem_goes_with_its_counterexamples(self):
        self.write("counterexamples/snake/found.in", "77\n0\n1\n4321 L\n")
        package = self.export("snake")
        (answer,) = package.glob("data/secret/counterexample-*.ans")
        self.assertEqual(answer.read_text(), "77\n")
        self.assertEqual((package / ".timelimit").read_text(), "1\n")
        self.assertIn("memory: 128\n", (package / "problem.yaml").read_text())
        self.assertIn("\\problemname{Snake}",
                      (package / "problem_statement/problem.en.tex").read_text())
        for part in ["data/sample/*.in", "submissions/accepted/*", "submissions/wrong_answer/*"]:
            self.assertTrue(list(package.glob(part)), part)
        self.assertEqual(list(package.glob("submissions/*/*.js")), [])
        self.assertIn(".js", " ".join(self.exported["notes"]))
        apple_on_start = "2\n1\n1 1\n1\n1 L\n"
        self.assertIn(43, [status_of(sys.executable, validator, stdin=apple_on_start)
                           for validator in package.glob("input_validators/*.py")])

    def test_an_own_problem_is_judged_alike_from_its_package(self):
        own = self.problem({**OWN, "tests/한 글.in": "2\n", "submissions/wrong_answer/a b.py": SQUARE,
                            "gauntlet.yaml": "title: 'Twice: 100% & \"more\"'\ntolerance: 0.01"})
        package = self.export(own)
        for name in files_in(package).keys() - {".timelimit"}:
            self.assertRegex(name, r"^(?a:\w[\w.-]*/?)+$")
        self.assertIn(r'\problemname{Twice: 100\% \& "more"}',
                      (package / "problem_statement/problem.en.tex").read_text())
        self.assertIn('100% & "more": 2 promises kept', self.gauntlet("grade", package).stdout)
        near = self.verdicts(package, "print(2.001 * int(input()))")
        self.assertEqual(set(near.values()), {"AC"})

    def test_a_newer_package_keeps_the_flags_of_each_case(self):
        own = self.problem({**PACKAGE, "problem.yaml": "problem_format_version: 2025-09",
                            "data/secret/2.in": "4\n", "data/secret/2.ans": "8\n",
                            "data/secret/1.yaml": "output_validator_args: [float_tolerance, '1']"})
        verdicts = self.verdicts(self.export(own), SQUARE)
        self.assertEqual(verdicts, {"sample/001": "AC", "secret/003": "WA",
                                    "secret/group1/002": "AC"})
        self.assertIn("right solution", " ".join(self.exported["notes"]))

    def test_testlib_programs_are_made_to_follow_the_icpc_protocol(self):
        package = self.export(self.problem({
            **OWN, "validator.py": "import rules\nassert int(input()) <= rules.MOST",
            "rules.py": "MOST = 3", "same.h": "#define SAME(a, b) (abs(a) == (b))\n",
            "checker.c": """
            #include <stdio.h>
            #include <stdlib.h>
            #include "same.h"
            int main(int count, char** words) {
              int output, answer;
              if (fscanf(fopen(words[2], "r"), "%d", &output) != 1) return 2;
              if (fscanf(fopen(words[3], "r"), "%d", &answer) != 1) return 3;
              return SAME(output, answer) ? 0 : 1;
            }"""}))
        validator = package / "input_validators/validator/run"
        self.assertEqual([status_of(validator, stdin=text) for text in ["3\n", "4\n"]], [42, 43])
        checker = package / "output_validators/checker"
        subprocess.run(checker / "build", check=True)
        call = [checker / "run", self.write("1.in", "3\n"), self.write("1.ans", "6\n"),
                f"{self.folder}/"]
        self.assertEqual([status_of(*call, stdin=text) for text in ["-6", "7", "x"]], [42, 43, 43])
        self.assertIn("validation: custom\n", (package / "problem.yaml").read_text())

    def test_a_checkers_failed_assertion_is_a_wrong_answer(self):
        package = self.export(self.problem({"1.in": "3\n", "1.ans": "6\n",
                                            "checker.py": "assert False"}))
        self.assertEqual(status_of(package / "output_validators/checker/run", "in", "ans",
                                   f"{self.folder}/", stdin="6\n"), 43)

    def test_a_checkers_uncaught_exception_is_no_wrong_answer(self):
        package = self.export(self.problem({"1.in": "3\n", "1.ans": "6\n", "checker.py": "1 / 0"}))
        self.assertEqual(status_of(package / "output_validators/checker/run", "in", "ans",
                                   f"{self.folder}/", stdin="6\n"), 1)

    def test_an_illegal_input_is_refused(self):
        own = self.problem({**PACKAGE, "input.format": "N: 1..2\n"})
        self.assertIn("secret/1.in is illegal", self.complaint("export", own, "--out", "new"))
        self.assertFalse((self.folder / "new").exists())

    def test_a_reference_that_is_too_slow_for_the_limit_is_named(self):
        slow = "import time\nwhile time.process_time() < 0.3: pass\n" + DOUBLE
        self.export(self.problem({"1.in": "3\n", "reference.py": slow,
                                  "gauntlet.yaml": "time_limit: 0.1"}))
        self.assertIn("will not accept the reference", " ".join(self.exported["notes"]))

    def test_exporting_again_adds_counterexamples_and_overwrites_nothing(self):
        own = self.problem({"1.in": "1\n", "reference.py": DOUBLE})
        package = self.export(own)
        before = files_in(package)
        self.write("counterexamples/own/known.in", "1\n")
        self.write("counterexamples/own/new.in", "50\n")
        after = files_in(self.export(own))
        self.assertCountEqual([after[name] for name in after.keys() - before], [b"50\n", b"100\n"])

        self.write("counterexamples/own/newer.in", "60\n")
        for name, reason in [("problem.yaml", "is in the way"), ("notes", "no part of this")]:
            self.write(f"package/{name}", "mine")
            before = files_in(package)
            self.assertIn(reason, self.complaint("export", own, "--out", package))
            self.assertEqual(files_in(package), before)


class StandaloneValidatorTest(OwnProblemTest):
    def test_it_builds_alone_and_takes_only_the_clean_inputs_of_its_format(self):
        form = '\ufeffN: 1..4\r\nrepeat 1..N until "0" sum(x) <= 12.5:\r\n  x: 0.1..9.9, "m"\r\n'
        own = self.problem({"input.format": form.encode(), "reference.sh": "#!/bin/sh\necho 0\n"})
        self.gauntlet("export", own, "--out", "package")
        validator = self.folder / "package/input_validators/input_format"
        subprocess.run(validator / "build", check=True)
        inputs = list(self.folder.glob("package/data/*/*.in"))
        self.assertGreater(len(inputs), 10)
        for path in inputs:
            self.assertEqual(status_of(validator / "run", stdin=path.read_text()), 42)
        for text in ["", "1\n0.5 m\n0", "1\n0.5 m \n0\n", "1\r\n0.5 m\n0\n", "1\n0.5 m\n0\n\n",
                     "01\n0.5 m\n0\n", "1\n.5 m\n0\n", "1\n0.5 m\n", "1\n0.5 m\n0.5 m\n0\n"]:
            self.assertEqual(status_of(validator / "run", stdin=text), 43, repr(text))
        refusal = subprocess.run(validator / "run", input="2\n9.9 m\n9.9 m\n0\n", text=True,
                                 capture_output=True)
        self.assertIn("line 2: the values of x add up to 19.8", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
