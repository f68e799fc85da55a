"""Polygon packages, whose problem.xml alone says what the tests and programs are."""

import unittest

from own_problems import DOUBLE, SQUARE, OwnProblemTest

XML = """<problem><judging input-file='' output-file=''>
  <!-- <interactor/> -->
  <testset name="tests">
    <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
    <input-path-pattern>tests/%02d</input-path-pattern>
    <answer-path-pattern>tests/%02d.a</answer-path-pattern>
    <tests><test method="manual"/><test method="generated" cmd="gen 1 2"/></tests>
  </testset></judging>
  <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
  <assets>
    <checker><source type="python.3" path="files/a&amp;b.py"/></checker>
    <validators><validator><source path="files/val.py"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/right.py"/></solution>
      <solution tag="wrong-answer"><source path="solutions/square.py"/></solution>
    </solutions>
  </assets></problem>"""
POLYGON = {
    "problem.xml": XML, "tests/01": "2\r\n", "tests/01.a": "4\r\n",
    "statements/example.01": "1\n", "statements/example.01.a": "7\n",
    "files/gen.py": "import sys; print(sum(map(int, sys.argv[1:])))",
    "files/val.py": "assert int(input()) < 10",
    "files/a&b.py": "import sys; exit(abs(int(open(sys.argv[2]).read())) != "
                    "int(open(sys.argv[3]).read()))",
    "solutions/right.py": DOUBLE, "solutions/square.py": SQUARE,
    "gauntlet.yaml": "language_allowances: no"}


class PolygonTest(OwnProblemTest):
    def test_the_listed_tests_are_run_and_missing_ones_generated(self):
        self.assertEqual(self.verdicts(self.problem(POLYGON), SQUARE),
                         {"tests/01": "AC", "tests/02": "WA"})

    def test_its_limits_checker_and_validator_are_used(self):
        own = self.problem(POLYGON)
        negative = self.write("negative.py", "print(-2 * int(input()))")
        limits = self.submission("grade", own, negative)["limits"]
        self.assertEqual((limits["time_ms"], limits["memory_kib"]), (1500, 65536))
        self.gauntlet("validate", own, stdin="10\n", status=1)

    def test_each_solution_is_held_to_its_tag(self):
        self.assertIn("2 promises kept", self.gauntlet("grade", self.problem(POLYGON)).stdout)

    def test_what_is_broken_or_missing_is_named(self):
        for old, new, reason in [("</assets>", "", "not XML"), ("gen 1 2", "", "tests/02"),
                                 ("files/val.py", "../val.py", "inside the problem's folder"),
                                 ("input-file=''", "input-file='in.txt'", "named file")]:
            with self.subTest(reason):
                own = self.problem({**POLYGON, "problem.xml": XML.replace(old, new)})
                self.assertIn(reason, self.complaint("grade", own))


if __name__ == "__main__":
    unittest.main()
