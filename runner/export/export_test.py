"""Exported packages, whose programs are run here as a judge would run them: without gauntlet."""

import io
import random
import runpy
import subprocess
import sys
import unittest
from unittest import mock

from own_problems import DOUBLE, FORMAT, PACKAGE, SQUARE, OwnProblemTest

OWN = {"input.format": "N: 2..3\n", "reference.py": DOUBLE}
FORMATS = [
    "N: 0..4, in: -3..N*2-1\na[N]: -2..(N+1)/2+index sorted\nx: 0.00..1.50, word: {up \"}",
    "N: 1..4\np[N]: permutation\nup[N]: 1..2^N increasing\ndown[N]: 0..min(N, 3) decreasing",
    "T: 1..3\nrepeat T sum(N) <= 5 sum(s) <= 4 distinct(s):\n  N: 1..3, s: string(0..2) of [01]",
    "R: 1..3, C: 2..3\ng: grid(R, C) of [01] once [2]\ns: string(C) of [01] once [2]",
    "N: 1..4\nrepeat N-1 tree(u, v):\n  u: 1..N, v: 1..N",
    "N: 2..4, M: N-1..N*(N-1)/2\nrepeat M simple(u, v) connected(u, v):\n  u: 1..N, v: 1..N",
    "M: 0..3\nrepeat M acyclic(u, v) distinct(u, v) different(u, w):\n  u: 1..3, v: 1..3, w: 1..2",
]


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
                           for validator in package.glob("input_validators/*")])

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

    def test_a_checkers_uncaught_exception_is_no_wrong_answer(self):
        package = self.export(self.problem({"1.in": "3\n", "1.ans": "6\n", "checker.py": "1 / 0"}))
        self.assertEqual(status_of(package / "output_validators/checker/run", "in", "ans",
                                   f"{self.folder}/", stdin="6\n"), 1)

    def test_an_illegal_input_is_refused(self):
        own = self.problem({**PACKAGE, "input.format": "N: 1..2\n"})
        self.assertIn("refuse the input of secret/1", self.complaint("export", own, "--out", "new"))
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
    def validator(self, form):
        own = self.problem({"input.format": form, "reference.sh": "#!/bin/sh\necho 0\n"})
        package = self.folder / f"package{len(list(self.folder.glob('package*')))}"
        self.gauntlet("export", own, "--out", package)
        return package / "input_validators/input_format.py"

    def test_it_takes_only_the_clean_form(self):
        validator = self.validator(FORMAT)
        self.assertEqual(status_of(sys.executable, validator, stdin="7\n"), 42)
        for text in ["", "7", "7 \n", " 7\n", "7\r\n", "7\n\n", "07\n", "+7\n", "7.0\n", "٧\n"]:
            self.assertEqual(status_of(sys.executable, validator, stdin=text), 43, repr(text))

    def test_it_takes_a_decimal_only_with_all_its_places(self):
        validator = self.validator("x: 0.01..9.99\n")
        self.assertEqual([status_of(sys.executable, validator, stdin=f"{number}\n")
                          for number in ["0.50", "0.5", "1"]], [42, 43, 43])

    def test_it_agrees_with_gauntlet_on_inputs_with_a_digit_changed(self):
        choose = random.Random(1)
        for form in FORMATS:
            with self.subTest(form):
                validator = self.validator(form)
                texts = [path.read_text()
                         for path in sorted(validator.parents[1].glob("data/*/*.in"))]
                for text in choose.choices(texts, k=150):
                    at = choose.choice([at for at, mark in enumerate(text) if mark.isdigit()])
                    texts.append(text[:at] + choose.choice("01234") + text[at + 1:])
                paths = [self.write(f"inputs/{number}", text.encode())
                         for number, text in enumerate(texts)]
                report = self.report("validate", "own", "--strict", *paths, status=1)
                self.assertEqual({text: self.accepts(validator, text) for text in texts},
                                 {text: entry["legal"]
                                  for text, entry in zip(texts, report["inputs"])})

    def accepts(self, validator, text):
        """Runs it within this process, which is many times faster."""
        with mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(text.encode())),
                                 stderr=io.StringIO()), self.assertRaises(SystemExit) as end:
            runpy.run_path(str(validator))
        return end.exception.code == 42


if __name__ == "__main__":
    unittest.main()
