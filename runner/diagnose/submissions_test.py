"""Every program in cases/ gets its promised verdict, and the right cause or none."""

import concurrent.futures
import re
import subprocess
import sys
import unittest

from harness import CASES, GauntletTest

GENERAL_CAUSES = {"debug-output", "reads-a-file", "misspelled-output"}


def promised_verdicts(problem):
    settings = (CASES / problem / "gauntlet.yaml").read_text()
    return dict(re.findall(r"^  (\S+/\S+): (\w+)$", settings, re.MULTILINE))


class Submissions(GauntletTest):
    def mistakes_of(self, problem):
        (listed,) = [one for one in self.report("problems")["problems"] if one["name"] == problem]
        return {mistake["name"] for mistake in listed["mistakes"]}

    def check_package(self, problem):
        """A program is named after its cause, unless that is in no catalogue."""
        folder = CASES / problem / "submissions"
        promised = promised_verdicts(problem)
        self.assertCountEqual([folder / name for name in promised], folder.glob("*/*"))
        known = self.mistakes_of(problem) | GENERAL_CAUSES

        def grade(name):
            return self.submission("grade", problem, folder / name, "--no-shrink", "--jobs", 1,
                                   "--seed", 1, status=0 if promised[name] == "AC" else 1)

        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            gradings = {name: pool.submit(grade, name) for name in promised}
        for name, grading in gradings.items():
            with self.subTest(name):
                result = grading.result()
                self.assertEqual(result["verdict"], promised[name])
                expected = [(folder / name).stem] if (folder / name).stem in known else []
                if promised[name] == "RE":
                    expected.append("crash")
                    self.assertIsNotNone(result["causes"][-1]["line"])
                named = [cause["id"] for cause in result["causes"]]
                if promised[name] == "TLE" and named:
                    # These loop for ever, which shows only if the first failing case is tiny.
                    expected.append("endless-loop")
                self.assertEqual(named, expected)

    def test_robots_programs_get_their_verdicts_and_causes(self):
        self.check_package("robots")

    def test_vacuum_programs_get_their_verdicts_and_causes(self):
        self.check_package("vacuum")

    def test_snake_programs_get_their_verdicts_and_causes(self):
        self.check_package("snake")

    def test_each_package_s_own_validator_agrees_with_gauntlet(self):
        inputs = {
            "robots": ["2 1/2 1/1 1 E/2 1 N/1 F 100", "2 1/2 1/1 1 E/1 1 N/1 F 1",
                       "2 1/1 1/1 2 E/1 F 1", "2 1/1 1/1 1 E/2 F 1", "2 1/1 1/1 1 E/1 F 1/"],
            "vacuum": ["3 3/1 1 3/1 1 1/1 0 1/1 1 1", "3 3/1 1 0/1 1 1/1 0 0/1 1 1",
                       "3 3/1 1 0/1 1 1/1 1 1/1 1 1", "3 3/1 1 0/1 1 1/1 0 1"],
            "snake": ["2/1/1 2/2/1 D/10000 L", "2/1/1 1/1/1 D", "2/2/1 2/1 2/1/1 D",
                      "2/0/2/1 D/1 L", "2/0/1/1  D"]}
        for problem, texts in inputs.items():
            validator = CASES / problem / "input_validators" / "validate.py"
            for text in texts:
                with self.subTest(text):
                    legal = text == texts[0]
                    path = self.write("input", text.replace("/", "\n") + "\n")
                    self.gauntlet("validate", problem, path, "--strict", status=0 if legal else 1)
                    done = subprocess.run([sys.executable, validator], input=path.read_bytes(),
                                          capture_output=True)
                    self.assertEqual(done.returncode, 42 if legal else 43)


if __name__ == "__main__":
    unittest.main()
