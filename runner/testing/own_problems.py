"""What the tests of a user's own problems share: a tiny problem, which is to double a number."""

from __future__ import annotations

import os
from typing import Mapping

from harness import GauntletTest

FORMAT = "N: 1..100\n"
DOUBLE = "print(2 * int(input()))\n"
SQUARE = "print(int(input()) ** 2)\n"  # Right for 2 alone.
CRASH = "raise SystemExit(7)\n"
SPIN = "while True: pass\n"
PACKAGE = {
    "problem.yaml": "",
    ".timelimit": "5\n",
    "data/sample/1.in": "2\n",
    "data/sample/1.ans": "4\n",
    "data/secret/1.in": "3\n",
    "data/secret/1.ans": "6\n",
}


class OwnProblemTest(GauntletTest):
    def setUp(self) -> None:
        super().setUp()
        # These tests start Python thousands of times, and the system's own starts soonest.
        self.env["PATH"] = os.defpath + os.pathsep + self.env.get("PATH", "")

    def problem(self, files: Mapping[str, str | bytes | None], name: str = "own") -> str:
        """Writes a folder, less the files whose content is None. Returns its name."""
        for path, content in files.items():
            if content is not None:
                self.write(f"{name}/{path}", content)
        return name

    def verdicts(self, problem: str, program: str, *options: str) -> dict[str, str]:
        """What a Python program gets on each case, in the order of the cases."""
        source = self.write("program.py", program)
        result = self.submission("grade", problem, source, "--all", "--no-shrink", *options,
                                 status=None)
        return {case["name"]: case["verdict"] for case in result["cases"]}

    def complaint(self, *words: object, status: int = 2, stdin: str = "") -> str:
        """All that a command prints as it fails."""
        done = self.gauntlet(*words, status=status, stdin=stdin)
        return done.stdout + done.stderr
