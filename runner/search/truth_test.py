"""A search keeps to its budget and says what it really tried."""

import pathlib
import unittest

from own_problems import DOUBLE, OwnProblemTest


class BudgetTest(OwnProblemTest):
    def shortfall(self, files):
        problem = self.problem({"input.format": "N: 1..10^9\n", "reference.py": DOUBLE, **files})
        result = self.submission("fuzz", problem, self.write("right.py", DOUBLE),
                                 "--budget", "0.1", "--jobs", "1", status=3)
        self.assertTrue(result["search"]["out_of_time"])
        return result["message"]

    def test_a_generator_that_never_ends_is_cut_off_and_named(self):
        message = self.shortfall({"generator.py": "import time; time.sleep(999)"})
        self.assertIn("making and validating inputs", message)

    def test_a_validator_that_rejects_everything_slowly_is_cut_off_and_named(self):
        message = self.shortfall({"validator.py": "import time; time.sleep(0.1); assert False"})
        self.assertIn("validat", message)


class GenerateTest(OwnProblemTest):
    def inputs(self):
        return [path.read_text() for path in pathlib.Path(self.folder, "out").glob("*.in")]

    def test_the_cases_of_one_scenario_all_differ(self):
        self.gauntlet("generate", "snake", "--scenario", "immediate-wall", "--count", "50",
                      "--out", "out")
        self.assertEqual(len(set(self.inputs())), 50)

    def test_it_says_when_there_are_not_so_many_inputs(self):
        problem = self.problem({"input.format": "N: 1..3\n", "reference.py": DOUBLE})
        done = self.gauntlet("generate", problem, "--count", "5", "--out", "out")
        self.assertIn("2 of the 5 cases repeat", done.stderr)


if __name__ == "__main__":
    unittest.main()
